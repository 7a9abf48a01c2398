/* subhunt/roster.h: the built-in players: the basic ones, each a file in players/ and a row in
 * roster.c, and after them the ladder of levels. Both go from the weakest to the strongest. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "subhunt/player.h"

enum { ROSTER_BASIC_COUNT = 5, LEVEL_COUNT = 9 };

extern const Player player_random;
extern const Player player_classic;
extern const Player player_tracker;
extern const Player player_ace;
extern const Player player_admiral;
extern const Player player_levels[LEVEL_COUNT];

size_t roster_count(void);
const Player *roster_at(size_t index);

/* The same players in one order, from the easiest to the hardest. */
const Player *roster_rung(size_t rung);

/* Appends "random, classic, tracker, ace, admiral or level1 to level9". */
void roster_append_names(char *out, size_t size);

/* In any letter case. On NULL the error lists the players, and does not repeat `name`. */
const Player *roster_find(Span name, Error *error);
