/* bench/load/overload.h: whether the errors of a search came of overload.
 *
 * A server that drops one turn in 2,000 at any load passes every run that is short of 2,000 turns,
 * so a search would find it a rate. Errors are therefore excused only once the server has gone
 * without them at half the lowest load that had any, and for so long that they would have come
 * again, whether they come with the number of turns or with time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { OVERLOAD_MAX_RUNS = 32 };

/* A zeroed one is empty. A run has failed if it had more errors than the user allows. */
typedef struct {
    int runs;
    int failed_runs;
    int64_t errors;     /* of the failed runs */
    int64_t turns;      /* likewise */
    double lowest_load; /* likewise: turns a second, or a number of thinking clients */
} ErrorTally;

/* `errors` is 0 for a run that has not failed. */
void overload_add_run(ErrorTally *tally, double load, int64_t turns, int64_t errors);

/* The runs without errors that it takes to excuse them, where each has that many turns. It is 0 if
 * no run failed, and above OVERLOAD_MAX_RUNS if the errors are too rare to be excused. */
int overload_runs_needed(const ErrorTally *tally, double turns_per_run);
