/* tests/sim/subhunt/tournament/pool.h: tournaments for unit tests, which start no process. All of
 * it lives until the test ends. */
#pragma once

#include "sim/subhunt/tournament/standings.h"

/* One entrant for each letter of `kinds`: p is a built-in player, c a command and e an entry.
 * They are called "a", "b", "c" and so on. */
Settings *pool_settings(const char *kinds, GameOrder order, int64_t games_per_pair);

Standings *pool_standings(const Settings *settings);

/* The next game between the two, which `winner` wins in three turns or by that forfeit. */
Game pool_game(const Standings *standings, int winner, int loser, ForfeitCause forfeit);

/* Adds `count` such games. */
void pool_play(Standings *standings, int winner, int loser, ForfeitCause forfeit, int count);
