/* bulls/optimal/ceilings.h: what a round asks of each branch of the openings. */
#pragma once

#include "bulls/optimal/opening.h"

/* For each branch of one opening: the round must find a plan with a total below this, or show that
 * there is none. A branch whose lower bound has reached it needs no work. */
typedef struct {
    int of[KERNEL_MAX_PARTS];
} Ceilings;

/* `least` is from openings_least. In a proof the ceilings change with the totals, and once every
 * branch has reached its own, the goal is settled. */
Ceilings ceilings_find(const Openings *openings, OpeningSums least, const Opening *opening,
                       int width);

/* After a finished round: gives up widening the openings that wider rounds are unlikely to save. */
void ceilings_thin_out(Openings *openings, int width);
