#include "bulls/optimal/forecast.h"

#include "bulls/optimal/ceilings.h"

#include <math.h>

/* Work grows with a power of a set's size that rises itself: it is about 2 at 200 candidates, and 4
 * at 1,000. It falls steeply as the ceiling drops from the set's total towards what counting gives.
 */
double forecast_weight(const Openings *openings, const OpeningBranch *branch, int ceiling)
{
    enum { BY_SIZE = 36, BY_CEILING = 10 };
    const double by_size = exp(pow(log(branch->set.count), 3) / BY_SIZE);
    if (openings->goal.objective == OBJECTIVE_WORST) {
        return by_size * MIN(ceiling, branch->set.count);
    }
    if (branch->total == SEARCH_IMPOSSIBLE || ceiling >= branch->total) {
        return by_size;
    }
    const double gap = MAX(ceiling - branch->counted, 0);
    return by_size * pow(gap / MAX(branch->total - branch->counted, 1), BY_CEILING);
}

static double share_of_set(const Subproblem *open);

/* The parts are raised from the smallest up, and each takes about twice as long as the one before.
 * Few tries need a second pass. */
static double share_of_try(const Subproblem *child)
{
    const TryProgress *progress = &child->progress;
    if (child->kind == TASK_RECORD || progress->step > progress->count) {
        return 1;
    }
    if (progress->step == 0) {
        return 0;
    }
    const double share = ldexp(1, progress->step - progress->count);
    const bool handed_over = child->is_open || child->kind == TASK_LIST;
    return handed_over ? share * (1 + share_of_set(child)) / 2 : share;
}

/* The most promising guesses come first, and are the hardest to refute: the first quarter of a list
 * takes about three quarters of its work. */
static double share_of_set(const Subproblem *open)
{
    if (!open->is_open) {
        return 0;
    }
    double tried = (double)open->next - open->children;
    for (const Subproblem *each = open; each; each = TAILQ_NEXT(each, link)) {
        tried += each->parent == open ? share_of_try(each) : 0;
    }
    const double left = 1 - MIN(tried, sqrt(tried)) / sqrt((double)MAX(open->ranking.count, 1));
    return 1 - left * left;
}

static double weight_left(const Openings *openings)
{
    const OpeningSums least = openings_least(openings);
    double weight = 0;
    for (int k = 0; k < openings->count; k++) {
        const Opening *opening = &openings->items[k];
        const Ceilings ceilings = ceilings_find(openings, least, opening, SEARCH_EVERY_GUESS);
        for (int i = 0; i < opening->count; i++) {
            const OpeningBranch *branch = &opening->branches[i];
            if (branch->lower_bound < ceilings.of[i]) {
                weight += forecast_weight(openings, branch, ceilings.of[i]);
            }
        }
    }
    return weight;
}

double forecast_work_left(const SubproblemList *list)
{
    const Openings *openings = list->openings;
    double begun = 0;
    for (const Subproblem *each = TAILQ_FIRST(&list->all); each; each = TAILQ_NEXT(each, link)) {
        if (!each->parent && each->width == SEARCH_EVERY_GUESS) {
            const OpeningBranch *branch = &openings->items[each->opening].branches[each->branch];
            begun += share_of_set(each) * forecast_weight(openings, branch, each->best.total);
        }
    }
    const double done = list->proof.weight + begun;
    return done > 0 ? MAX(weight_left(openings) - begun, 0) / done * (double)list->proof.work : NAN;
}
