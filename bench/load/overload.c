#include "bench/load/overload.h"

#include <math.h>

/* How often a server whose errors are equally likely in every turn may be excused. */
static const double false_excuse = 0.001;

/* Errors that come with time hit all clients at once, so for them only whole runs are counted. The
 * server must last this many times the mean distance between two failed runs. */
static const double quiet_spells = 3;

void overload_add_run(ErrorTally *tally, double load, int64_t turns, int64_t errors)
{
    tally->runs++;
    if (errors > 0) {
        tally->lowest_load = tally->failed_runs++ == 0 ? load : fmin(load, tally->lowest_load);
        tally->errors += errors;
        tally->turns += turns;
    }
}

int overload_runs_needed(const ErrorTally *tally, double turns_per_run)
{
    if (tally->failed_runs == 0) {
        return 0;
    }
    /* If the load does not matter, all E errors fall into the first T of T + N turns with the
     * probability (T / (T + N))^E. This solves that for N. */
    const double turns =
        (double)tally->turns * (pow(false_excuse, -1.0 / (double)tally->errors) - 1);
    const double by_turns = fmin(turns / turns_per_run, OVERLOAD_MAX_RUNS + 1);
    const double by_time = fmin(quiet_spells * tally->runs / tally->failed_runs, OVERLOAD_MAX_RUNS);
    return (int)ceil(fmax(by_turns, by_time));
}
