/* bulls/optimal/forecast.h: guesses how much work a proof has left. Nothing that is proven rests on
 * it.
 *
 * Each branch has a weight, which follows what branches of its size and ceiling have been measured
 * to cost. The work so far, over the weight that it has dealt with, prices the weight that is left.
 */
#pragma once

#include "bulls/optimal/subproblems.h"

/* Of a proof that the branch has no plan below the ceiling. */
double forecast_weight(const Openings *openings, const OpeningBranch *branch, int ceiling);

/* As bulls/split/budget.h counts it. NAN until the proof has gone far enough to tell. */
double forecast_work_left(const SubproblemList *list);
