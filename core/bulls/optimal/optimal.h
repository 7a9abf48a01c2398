/* bulls/optimal/optimal.h: finds a strategy with the least total, or with the least worst case, and
 * proves it.
 *
 * The search widens round by round, so there is always a best strategy so far, and it tries for a
 * proof in between. It reads no clock: a watcher decides when it has had long enough. */
#pragma once

#include "bulls/optimal/goal.h"
#include "bulls/tree/tree.h"

enum { OPTIMAL_DEFAULT_MEBIBYTES = 1024, OPTIMAL_MAX_WIDTH = 4096, OPTIMAL_NONE = -1 };

typedef struct {
    Goal goal;       /* what it minimises just now, and counts the next two by */
    int total;       /* of the best strategy so far, or OPTIMAL_NONE */
    int lower_bound; /* on every strategy; OPTIMAL_NONE if there is proof that there is none */
    int width;       /* of the current round, or 0 during an attempt at a proof */
    size_t table_bytes;
    int64_t work;     /* of this run, as bulls/split/budget.h counts it */
    double work_left; /* a rough estimate for the proof, or NAN */
} OptimalProgress;

/* Called every few milliseconds, from any thread but from one at a time. False stops the search. */
typedef bool OptimalWatcher(void *context, const OptimalProgress *progress);

/* Only `rules` is required. Without a watcher it can be sent to another machine. */
typedef struct {
    BullsRules rules;
    Objective objective;  /* the worst case comes first, and then the secrets that need it */
    BullsCode opening;    /* the first guess, or empty for any */
    int max_guesses;      /* for any one secret; 0 for no limit */
    int width;            /* stop after the round of this width, and try for no proof; 0 to prove */
    int mebibytes;        /* of memory for the whole search; 0 for the default */
    int jobs;             /* the most threads; 0 for one */
    bool candidates_only; /* no guess may be one that is known to be wrong */
    Simd simd;
    int helpers;   /* machines that work for it too; see helpers.h */
    int64_t slice; /* of work, for a task; 0 for the default */
    OptimalWatcher *watcher;
    void *context;
} OptimalSettings;

/* Unless the watcher stopped the search, what it minimises does not depend on jobs, memory or simd.
 * Each bound is OPTIMAL_NONE if there is proof that there is no strategy. */
typedef struct {
    int total;       /* OPTIMAL_NONE if no strategy was found within max_guesses */
    int lower_bound; /* on the total of every strategy */
    int worst_lower_bound;
    int at_worst_lower_bound; /* on the secrets that need that many guesses, if none needs more */
    bool proven;              /* no strategy is better by the objective, or there is none */
    int width;                /* of the widest round that was finished */
    int64_t work;             /* these two as in OptimalProgress */
    double work_left;
    Tally tally;
    Tree tree; /* the caller frees it */
} OptimalResult;

/* Whether the rules and the other limits allow the opening. */
bool optimal_check_opening(const OptimalSettings *settings, Error *error);

/* Whether the search fits into its memory. The error says how much it needs. */
bool optimal_fits(const OptimalSettings *settings, Error *error);

/* The rule set, and any limits on the strategies, the opening among them. */
ShortText optimal_describe(const OptimalSettings *settings);

/* How many threads it uses. */
int optimal_jobs(const OptimalSettings *settings);

/* Fails if it does not fit, or if memory ran out all the same. */
bool optimal_search(const OptimalSettings *settings, OptimalResult *result, Error *error);

/* The same in steps, for snapshot.h and helpers.h. */
typedef struct OptimalSearch OptimalSearch;

OptimalSearch *optimal_open(const OptimalSettings *settings, Error *error);
void optimal_run(OptimalSearch *search);
bool optimal_result(const OptimalSearch *search, OptimalResult *result, Error *error);

/* One that has only its threads and a table, to help another. */
OptimalSearch *optimal_open_helper(const OptimalSettings *settings, Error *error);

/* From any thread: does what a watcher does by returning false. */
void optimal_stop(OptimalSearch *search);

/* NULL may be closed too. */
void optimal_close(OptimalSearch *search);
