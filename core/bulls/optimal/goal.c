#include "bulls/optimal/goal.h"

#include "bulls/bound.h"

enum {
    SMALL_COST = 255, /* a cost for more candidates than this has the last slot */
    TOO_MANY = 100,   /* the weight of a candidate that its part cannot find in time */
};

const char *const objective_names[] = {"total", "worst", NULL};

int goal_total(Goal goal, const Tally *tally)
{
    const int worst = tally_worst(tally);
    if (worst > goal.allowance) {
        return SEARCH_IMPOSSIBLE;
    }
    if (goal.objective == OBJECTIVE_TOTAL) {
        return (int)tally_total(tally);
    }
    return worst == goal.allowance ? (int)tally->histogram[worst - 1] : 0;
}

/* A guess finds one secret at most, and leads to one more guess for each other answer. Beyond the
 * secrets of the game the counts stop growing. */
void goal_bounds_open(GoalBounds *bounds, BullsRules rules, int capacity)
{
    *bounds = (GoalBounds){.digits = rules.digits, .capacity = capacity};
    const int secrets = candidates_count(rules);
    const int branches = bound_branches(rules);
    for (int answers = 0; answers <= KERNEL_MAX_PARTS; answers++) {
        int *found = bounds->found[answers];
        found[1] = 1;
        for (int guesses = 2; guesses < GOAL_DEPTHS; guesses++) {
            const int before = found[guesses - 1];
            const int by_answers = answers > 1 ? answers * before : secrets;
            found[guesses] = MIN(MIN(1 + branches * before, by_answers), secrets);
        }
    }
}

void goal_bounds_close(GoalBounds *bounds)
{
    for (int i = 0; i < GOAL_COST_SLOTS; i++) {
        part_cost_close(&bounds->costs[i]);
    }
}

size_t goal_bounds_bytes(int capacity)
{
    const int sizes = capacity + (GOAL_COST_SLOTS - 1) * MIN(capacity, SMALL_COST);
    return (size_t)(sizes + GOAL_COST_SLOTS) * PART_COST_BYTES;
}

static void add_bend(LinearCost *cost, int knot, int weight)
{
    if (cost->bend_count < COST_MAX_BENDS) {
        cost->bends[cost->bend_count++] = (CostBend){knot, weight};
    }
}

/* The counting bound of a part, as a function of its size. A part that is too large for its
 * allowance has no strategy at all, so any weight is sound there. */
static LinearCost bound_cost(const GoalBounds *bounds, Goal goal, int capacity)
{
    const bool by_total = goal.objective == OBJECTIVE_TOTAL;
    const int left = goal.allowance - 1;
    LinearCost cost = {.miss = by_total || left == 1};
    for (int guesses = by_total ? 1 : MAX(left - 1, 1); guesses <= MAX(left, 1); guesses++) {
        const int knot = goal_found(bounds, goal, guesses);
        add_bend(&cost, MIN(knot, capacity), guesses < left ? 1 : TOO_MANY);
        if (knot >= capacity) {
            break;
        }
    }
    return cost;
}

/* In eighths of a guess. A second candidate in a part costs a whole guess more than the first, and
 * from then on each doubling makes the next candidate dearer, by up to three eighths. */
static LinearCost estimate_total(void)
{
    enum { ONE_GUESS = 8, STEEPEST = 3 };
    LinearCost cost = {.bends = {{1, ONE_GUESS}}, .bend_count = 1, .miss = ONE_GUESS};
    for (int i = 1; i < COST_MAX_BENDS; i++) {
        add_bend(&cost, 1 << i, MIN(i, STEEPEST));
    }
    return cost;
}

/* It is the largest parts that need the last guess, so a part costs about the square of its size.
 * The weights stop growing where a score would overflow. */
static LinearCost estimate_worst(void)
{
    enum { STEEPEST = 256 };
    LinearCost cost = {.miss = 1};
    for (int knot = 1; cost.bend_count < COST_MAX_BENDS; knot += MAX(knot / 2, 1)) {
        add_bend(&cost, knot, MIN(MAX(knot / 3, 1), STEEPEST));
    }
    return cost;
}

static LinearCost linear_cost(const GoalBounds *bounds, Goal goal, ScoreKind kind, int capacity)
{
    if (kind == SCORE_ESTIMATE) {
        return goal.objective == OBJECTIVE_TOTAL ? estimate_total() : estimate_worst();
    }
    return kind == SCORE_BOUND ? bound_cost(bounds, goal, capacity)
                               : (LinearCost){.bends = {{1, 1}}, .bend_count = 1};
}

/* Equal keys stand for equal costs, and those in use at one time seldom share a slot. */
static int cost_key(Goal goal, ScoreKind kind)
{
    const int allowance = MIN(goal.allowance, GOAL_DEPTHS);
    const int bound = kind == SCORE_BOUND ? allowance * (KERNEL_MAX_PARTS + 1) + goal.answers : 0;
    return (bound * (SCORE_REPEATS + 1) + (int)kind) * 2 + (int)goal.objective;
}

const PartCost *goal_cost(GoalBounds *bounds, Goal goal, ScoreKind kind, int count)
{
    const int key = cost_key(goal, kind);
    const int slot = count > SMALL_COST ? GOAL_COST_SLOTS - 1 : key % (GOAL_COST_SLOTS - 1);
    const int capacity = MIN(MAX(count, SMALL_COST), bounds->capacity);
    PartCost *cost = &bounds->costs[slot];
    if (cost->capacity < capacity || bounds->cost_keys[slot] != key) {
        part_cost_close(cost);
        bounds->cost_keys[slot] = key;
        if (!part_cost_open_linear(cost, linear_cost(bounds, goal, kind, capacity), bounds->digits,
                                   capacity)) {
            part_cost_close(cost);
            return NULL;
        }
    }
    return cost;
}
