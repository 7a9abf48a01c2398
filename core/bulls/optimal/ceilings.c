#include "bulls/optimal/ceilings.h"

/* One branch that needs the last guess rules the opening out, and the largest is the likeliest. */
static Ceilings ask_for_none(const Opening *opening)
{
    Ceilings ceilings = {0};
    for (int i = opening->count - 1; i >= 0; i--) {
        if (opening->branches[i].total > 0) {
            ceilings.of[i] = 1;
            break;
        }
    }
    return ceilings;
}

/* An opening that trails the best need not be solved: its branches may together fall short of their
 * totals by as much as it trails. The large ones get most of that, since they cost the most. A part
 * is held back, so that a better plan for one branch does not send the proof back to the others. */
static Ceilings share_the_lead(const Opening *opening, int lead)
{
    const double held_back = 0.15;
    const double each = (1 - held_back) * lead / (double)opening_squares(opening);
    Ceilings ceilings = {0};
    for (int i = 0; i < opening->count; i++) {
        const OpeningBranch *branch = &opening->branches[i];
        ceilings.of[i] = branch->total - (int)(each * branch->set.count * branch->set.count);
    }
    return ceilings;
}

/* Most branches need the last guess for no secret, so each gives up the same part of its total.
 * A branch without a plan may well rule the opening out by itself. */
static Ceilings scale_to_best(const Opening *opening, int total, int best)
{
    Ceilings ceilings = {0};
    for (int i = opening->count - 1; i >= 0; i--) {
        const int64_t own = opening->branches[i].total;
        if (own == SEARCH_IMPOSSIBLE) {
            ceilings.of[i] = best;
            break;
        }
        ceilings.of[i] = total == SEARCH_IMPOSSIBLE ? 0 : (int)((own * best + total - 1) / total);
    }
    return ceilings;
}

static Ceilings for_proof(Objective objective, const Opening *opening, OpeningSums sums, int best)
{
    const int lead = sums.total == SEARCH_IMPOSSIBLE ? 0 : sums.total - best;
    Ceilings ceilings = objective == OBJECTIVE_TOTAL ? share_the_lead(opening, lead)
                                                     : scale_to_best(opening, sums.total, best);
    for (int i = 0; i < opening->count && best != SEARCH_IMPOSSIBLE; i++) {
        const int enough = best - (sums.lower_bound - opening->branches[i].lower_bound);
        ceilings.of[i] = MIN(ceilings.of[i], enough);
    }
    return ceilings;
}

/* A proof of the worst case first shows that the last guess is needed at all, which is far easier
 * than to show for how many secrets. */
Ceilings ceilings_find(const Openings *openings, OpeningSums least, const Opening *opening,
                       int width)
{
    const bool proving = width == SEARCH_EVERY_GUESS;
    const OpeningSums sums = opening_sums(openings, opening);
    const bool none_or_some = openings->goal.objective == OBJECTIVE_WORST &&
                              (openings_exceed_limit(openings) || (proving && !least.lower_bound));
    Ceilings ceilings = {0};
    if (sums.lower_bound >= (none_or_some ? MIN(least.total, 1) : least.total)) {
        return ceilings;
    }
    if (none_or_some) {
        return ask_for_none(opening);
    }
    if (proving) {
        return for_proof(openings->goal.objective, opening, sums, least.total);
    }
    for (int i = 0; i < opening->count && !opening->given_up; i++) {
        ceilings.of[i] = opening->branches[i].total;
    }
    return ceilings;
}

/* After width w, an opening may trail the best total by one part in 8 w. The secrets that need the
 * last guess are few, and their number jumps about, so there it may trail by eight parts in w. */
static bool trails_too_far(Objective objective, int total, int best, int width)
{
    enum { TOTAL_PARTS = 8, WORST_PARTS = 8 };
    if (objective == OBJECTIVE_WORST) {
        return width >= WORST_PARTS && total - best > (int64_t)WORST_PARTS * best / width;
    }
    return total != SEARCH_IMPOSSIBLE && total - best > best / (TOTAL_PARTS * width);
}

void ceilings_thin_out(Openings *openings, int width)
{
    const int best = openings_least(openings).total;
    for (int i = 0; i < openings->count; i++) {
        Opening *opening = &openings->items[i];
        opening->given_up |= trails_too_far(openings->goal.objective,
                                            opening_sums(openings, opening).total, best, width);
    }
}
