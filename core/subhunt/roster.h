/* subhunt/roster.h: the built-in players. Each is one file in players/ and one row in roster.c. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "subhunt/player.h"

extern const Player player_random;
extern const Player player_classic;
extern const Player player_tracker;
extern const Player player_ace;

size_t roster_count(void);
const Player *roster_at(size_t index);

/* In any letter case. On NULL the error lists the players, and does not repeat `name`. */
const Player *roster_find(Span name, Error *error);
