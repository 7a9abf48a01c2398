/* bulls/optimal/analysis.h: ranks the guesses of one position by their least totals.
 *
 * It runs on one thread, keeps nothing between calls and counts work instead of time, so the same
 * request always gives the same result. */
#pragma once

#include "base/array.h"
#include "bulls/candidates.h"

typedef struct {
    PackedCode guess;
    int total; /* over all candidates, with this guess included */
    bool candidate;
    bool proven; /* or else the total is that of the best strategy that was found */
} RatedGuess;

/* Everything is borrowed, and left as it is. */
typedef struct {
    BullsRules rules;
    Candidates candidates; /* at least one */
    int top;               /* how many of the best guesses; at least one */
    Candidates also;       /* guesses of the rule set to rate in any case; may be empty */
    bool candidates_only;  /* then those of `also` must be candidates too */
    int64_t work;          /* as bulls/split/budget.h counts it */
    int mebibytes;         /* for what is known about sets; 0 for 48 */
    /* May be NULL. It is told the work so far every few milliseconds, and false stops it there. */
    bool (*keep_going)(void *context, int64_t work);
    void *context;
} AnalysisRequest;

typedef struct {
    /* The best first, and among equals a candidate and then the smallest. Of guesses that symmetry
     * makes alike there is one, and none that tells nothing, unless `also` names them. */
    ARRAY(RatedGuess) guesses;
    bool complete; /* every total is proven, and no other guess is better than those of `top` */
} Analysis;

/* Whether there is the memory to list every guess, and the work to look at each a few times. */
bool analysis_fits(BullsRules rules, int candidate_count, int64_t work);

/* The request must fit. Fails only if memory ran out. The caller frees guesses.items. */
bool analysis_run(const AnalysisRequest *request, Analysis *analysis, Error *error);
