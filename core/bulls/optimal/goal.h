/* bulls/optimal/goal.h: what a search minimises on a set of candidates, and what counting says of
 * it.
 *
 * Under either objective the "total" of a set is the sum of the totals of the parts that its best
 * guess leaves, and of a charge for that guess. So one search serves both. */
#pragma once

#include "bulls/split/kernel.h"
#include "bulls/tree/tally.h"

typedef enum {
    OBJECTIVE_TOTAL, /* a total counts the guesses, over all secrets */
    OBJECTIVE_WORST, /* a total counts the secrets that need the last guess of the allowance */
} Objective;

/* By Objective, with NULL after the last. */
extern const char *const objective_names[];

/* The guesses that each secret may still take. */
typedef int Allowance;

enum {
    ALLOWANCE_ANY = 1 << 20,
    SEARCH_IMPOSSIBLE = 1 << 28, /* the total of a set that needs more guesses than are left */
};

typedef struct {
    Objective objective;
    Allowance allowance;
    int answers; /* no guess gets more different ones from the set; 0 if that is not known */
} Goal;

/* The goal for each part that a guess leaves. */
static inline Goal goal_after_guess(Goal goal)
{
    goal.allowance -= goal.allowance != ALLOWANCE_ANY;
    return goal;
}

/* What one guess on `count` candidates adds to the totals of its parts. */
static inline int goal_charge(Goal goal, int count)
{
    return goal.objective == OBJECTIVE_TOTAL ? count : goal.allowance == 1;
}

/* No strategy within the allowance has a higher total than this. */
static inline int64_t goal_most(Goal goal, int count)
{
    return goal.objective == OBJECTIVE_TOTAL ? (int64_t)goal.allowance * count : count;
}

/* The total of a strategy that has been played, or SEARCH_IMPOSSIBLE. */
int goal_total(Goal goal, const Tally *tally);

enum { GOAL_COST_SLOTS = 18, GOAL_DEPTHS = TALLY_MAX_GUESSES + 2 };

/* What a scan scores guesses by. */
typedef enum {
    SCORE_BOUND,    /* with goal_base added, no strategy that starts with the guess does better */
    SCORE_ESTIMATE, /* follows what the parts really cost, and proves nothing */
    SCORE_REPEATS,  /* the candidates, less the different answers that they give */
} ScoreKind;

/* The counting bounds of one rule set, and the costs that were last made of them. */
typedef struct {
    int digits;
    int capacity; /* of a scan */
    /* [answers][d] is the most secrets that d guesses can find. */
    int found[KERNEL_MAX_PARTS + 1][GOAL_DEPTHS];
    PartCost costs[GOAL_COST_SLOTS]; /* owned */
    int cost_keys[GOAL_COST_SLOTS];
} GoalBounds;

void goal_bounds_open(GoalBounds *bounds, BullsRules rules, int capacity);
void goal_bounds_close(GoalBounds *bounds);

/* The most memory that its costs take. */
size_t goal_bounds_bytes(int capacity);

/* The most secrets that this many guesses can find. */
static inline int goal_found(const GoalBounds *bounds, Goal goal, int guesses)
{
    return bounds->found[goal.answers][MAX(MIN(guesses, GOAL_DEPTHS - 1), 0)];
}

/* What counting alone says of the total of `count` candidates. It is exact for one or two. */
static inline int goal_least(const GoalBounds *bounds, Goal goal, int count)
{
    if (count > goal_found(bounds, goal, goal.allowance)) {
        return SEARCH_IMPOSSIBLE;
    }
    if (goal.objective == OBJECTIVE_WORST) {
        return MAX(count - goal_found(bounds, goal, goal.allowance - 1), 0);
    }
    int total = 0;
    for (const int *found = bounds->found[goal.answers]; *found < count; found++) {
        total += count - *found;
    }
    return total;
}

/* What a score of the kind SCORE_BOUND is added to. */
static inline int goal_base(Goal goal, int count)
{
    if (goal.objective == OBJECTIVE_TOTAL) {
        return 2 * count - 1;
    }
    return goal.allowance == 2 ? count - 1 : 0;
}

/* For a scan of `count` candidates. It lasts until the next call. NULL if memory ran out. */
const PartCost *goal_cost(GoalBounds *bounds, Goal goal, ScoreKind kind, int count);
