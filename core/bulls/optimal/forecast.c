#include "bulls/optimal/forecast.h"

#include "bulls/optimal/ceilings.h"

#include <math.h>

/* Work grows with about the fourth power of a set's size. It falls steeply as the ceiling drops
 * from the set's total towards what counting gives for nothing. */
double forecast_weight(const Openings *openings, const OpeningBranch *branch, int ceiling)
{
    enum { BY_SIZE = 4, BY_CEILING = 20 };
    const double by_size = pow(branch->set.count, BY_SIZE);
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

/* The parts come largest first, and each takes about half of what is left. */
static double share_of_try(const Subproblem *child)
{
    if (child->kind == TASK_RECORD) {
        return 1;
    }
    const double left = ldexp(1, -child->progress.step);
    const bool handed_over = child->is_open || child->kind == TASK_LIST;
    return handed_over ? 1 - 2 * left + left * share_of_set(child) : 1 - left;
}

/* The most promising guesses come first, and are the hardest to refute: the first quarter of a list
 * takes about half of its work. */
static double share_of_set(const Subproblem *open)
{
    if (!open->is_open) {
        return 0;
    }
    double tried = (double)open->next - open->children;
    for (const Subproblem *each = open; each; each = TAILQ_NEXT(each, link)) {
        tried += each->parent == open ? share_of_try(each) : 0;
    }
    return MIN(tried, sqrt(tried)) / sqrt((double)MAX(open->ranking.count, 1));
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
