/* bulls/optimal/findings.h: what a search has found out about its game, apart from how it works.
 *
 * Checkpoints store this, so its meaning is fixed: any later search must be able to adopt it. */
#pragma once

#include "base/array.h"
#include "bulls/optimal/optimal.h"

/* The secrets that give one answer to one first guess. Their totals count the later guesses only,
 * or else the secrets that need the guess `counted_at`.
 *
 * The strategy is in the order of a walk: the guess for a set of secrets, and then the strategy for
 * each part that it leaves. Parts go by falling bulls plus cows, and then by falling bulls. Sets of
 * one or two are left out. For those, and once the list has run out, the smallest secret is played.
 */
typedef struct {
    BullsCode first_guess;
    BullsScore answer;
    int total;                 /* of the strategy, or OPTIMAL_NONE if none is known */
    int lower_bound;           /* OPTIMAL_NONE if it is proven that there is no strategy */
    ARRAY(BullsCode) strategy; /* owned */
} BranchFinding;

/* A zeroed one may be freed. */
typedef struct {
    BullsRules rules;
    Objective objective;
    BullsCode opening; /* empty for any */
    int max_guesses;   /* 0 for no limit */
    bool candidates_only;
    int counted_at; /* the most guesses, while it is the worst case that is minimised; or else 0 */
    int width;      /* of the widest round that was finished */
    ARRAY(BranchFinding) branches;
} Findings;

/* A watcher may call it. False if memory ran out. Either way findings_free must follow. */
bool findings_collect(Findings *findings, OptimalSearch *search);

/* Refuses those of another game, which the error then names. */
bool findings_check_game(const Findings *findings, const OptimalSettings *settings, Error *error);

/* Gives them to a search of their game that has not run. Each strategy is played, and must have its
 * total. If this fails, the search can only be closed. */
bool findings_adopt(const Findings *findings, OptimalSearch *search, Error *error);

void findings_free(Findings *findings);
