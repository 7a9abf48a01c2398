/* apps/subhunt/watch.h: subhunt --watch, in which two computer players fight. */
#pragma once

#include "os/option.h"
#include "subhunt/player.h"

typedef struct {
    const Player *players[SEAT_COUNT]; /* NULL unless --watch was given */
} Pairing;

Option watch_option(Pairing *pairing);

/* Shows matches on the full screen. With `plain`, or without a terminal, it tells one in lines. */
bool watch_matches(const Pairing *pairing, SubhuntRules rules, uint64_t seed, bool plain,
                   Error *error);
