/* sim/subhunt/tournament/report/examples.h: picks the games that an entrant's page shows. Which
 * games count, and who its worst foe is, is known only at the end, so the stored games are read
 * once more. */
#pragma once

#include "sim/subhunt/tournament/report/ranking.h"
#include "sim/subhunt/tournament/store/reader.h"

/* Fills in the `examples` of each record, with their moves. */
bool examples_pick(Ranking *ranking, const RunFiles *files, Error *error);
