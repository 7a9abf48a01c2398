/* sim/subhunt/tournament/report/ladder.h: which of level1 to level9 each other entrant plays like.
 */
#pragma once

#include "sim/subhunt/tournament/report/ranking.h"

/* Sets `has_ladder` and each `plays_like`, once the ratings are fitted. */
void ladder_compare(Ranking *ranking);
