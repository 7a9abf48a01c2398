/* bulls/optimal/opening.h: the game after its first guess. Few first guesses differ, and each cuts
 * the game into one problem for each answer. Each problem keeps its best plan so far, and a bound
 * on the best. */
#pragma once

#include "bulls/optimal/plan.h"

typedef struct {
    Answer answer;
    Candidates secrets; /* as they are; in the opening's lists */
    Candidates set;     /* canonical; in the opening's lists */
    Labels labels;
    CanonicalKey key;
    GuessPlan plan;  /* owned */
    int total;       /* of the plan, or SEARCH_IMPOSSIBLE if none is known to be allowed */
    int lower_bound; /* on every strategy */
    int counted;     /* the bound that counting alone gives */
    int widened;     /* the widest round that has been through it */
} OpeningBranch;

typedef struct {
    PackedCode guess;
    bool is_secret;
    bool given_up; /* too far behind to be widened; a proof still covers it */
    OpeningBranch branches[KERNEL_MAX_PARTS]; /* by rising size */
    int count;
    PackedCode *lists; /* owned */
} Opening;

typedef struct {
    BullsRules rules;
    Goal goal;       /* for the whole game; every total and bound here is by it */
    Allowance limit; /* that the strategy must keep to in the end */
    int shallowest;  /* the least worst case among the strategies when the goal was set */
    Opening *items;  /* owned; the most even split first */
    int count;
} Openings;

/* Takes `first` as the only opening, or every kind if that is 0. Each branch starts with the empty
 * plan, and the goal is the least total within the limit. False if memory ran out. Either way
 * openings_close must follow. */
bool openings_open(Openings *openings, const Searcher *search, PackedCode first, Allowance limit);
void openings_close(Openings *openings);

/* Keeps the plans, and counts their totals and bounds afresh. False if memory ran out. */
bool openings_set_goal(Openings *openings, const GoalBounds *bounds, Goal goal);

/* Whether the goal allows a guess more than the limit does. It then only matters whether a strategy
 * can do without that guess. */
static inline bool openings_exceed_limit(const Openings *openings)
{
    return openings->goal.allowance > openings->limit;
}

/* The sum of the squares of the sizes of its branches. */
int64_t opening_squares(const Opening *opening);

/* Each is SEARCH_IMPOSSIBLE if that of any branch is. */
typedef struct {
    int total;
    int lower_bound;
} OpeningSums;

OpeningSums opening_sums(const Openings *openings, const Opening *opening);

/* For the whole game: each is the least over its openings. */
OpeningSums openings_least(const Openings *openings);

/* Whether nothing is left to find out for this goal. */
bool openings_are_settled(const Openings *openings);

/* The fewest guesses in which counting lets some opening find every secret. */
int openings_counted_worst(const Openings *openings, const GoalBounds *bounds);

/* Joins the plans of the best into an empty tree and tally. False if memory ran out. */
bool openings_play(const Openings *openings, Tree *tree, Tally *tally);
