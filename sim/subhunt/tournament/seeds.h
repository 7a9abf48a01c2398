/* sim/subhunt/tournament/seeds.h: where each game's chance comes from.
 *
 * Game k is seeded by a one-way function of k and a seed. Without entries that is the seed which
 * the report shows. But an entry that knew the seed could play its foe along with the referee, and
 * it can test any guess against the `seed=` that it is sent. So games with entries have secret
 * seeds of 64 bits, and each of those serves only entries that were frozen before it existed. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

/* For a new tournament with entries: mixes the shown seed with the hashes of all entries. The same
 * entries then repeat a run, and no student knows what the others handed in. */
bool seeds_mix_with_entries(Settings *settings, Error *error);

/* For --extend with entries: draws a seed for the games from `first_index` on. */
bool seeds_draw(Settings *settings, int64_t first_index, Error *error);

/* For --resume: the latest seed serves the games from `first_index` on, even if so many stored
 * games were lost that an earlier one would be due. */
bool seeds_keep_latest(Settings *settings, int64_t first_index, Error *error);

/* Games are indexed from 0. People see them numbered from 1. */
void seeds_start_match(const Settings *settings, int64_t index, Match *match);
