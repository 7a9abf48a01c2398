#include "bench/load/verdict.h"

#include "base/text.h"

#include <inttypes.h>

static const double microseconds_per_ms = 1000.0;
static const double too_busy = 0.9;
static const double kept_up = 0.95;

static FailureKind commonest_error(const LoadResult *result)
{
    FailureKind commonest = FAILURE_CONNECT;
    for (FailureKind kind = FAILURE_CONNECT; kind < FAILURE_LOCAL; kind++) {
        commonest = result->failures[kind] > result->failures[commonest] ? kind : commonest;
    }
    return commonest;
}

bool verdict_passed(const LoadPlan *plan, const LoadResult *result, Limits limits, Error *error)
{
    const int64_t errors = result_errors(result);
    const char *example = result->first_failures[commonest_error(result)].text;
    if (result->interrupted) {
        return error_set(error, "interrupted");
    }
    if (result->failures[FAILURE_LOCAL] > 0) {
        return error_set(error, "the load generator fell short, not the server: %s",
                         result->first_failures[FAILURE_LOCAL].text);
    }
    if ((plan->workload == WORKLOAD_IDLE ? result->peak_in_game : result->turns) == 0) {
        const char *silence = result->waits[WAIT_NEW_GAME].count == 0
                                  ? "no client was greeted"
                                  : "no turn was answered in the measured time";
        return error_set(error, "nothing completed at %s: %s", address_format(&plan->address).text,
                         errors > 0 ? example : silence);
    }
    if (errors > limits.max_errors) {
        return error_set(error, "%" PRId64 " error%s, with %" PRId64 " allowed; for example, %s",
                         errors, text_plural(errors), limits.max_errors, example);
    }
    const double p99 = result_microseconds(result, WAIT_TURN, P99) / microseconds_per_ms;
    if (limits.max_p99_ms > 0 && p99 > limits.max_p99_ms) {
        return error_set(error, "the p99 latency of %.3f ms is above --max-p99 %g", p99,
                         limits.max_p99_ms);
    }
    return true;
}

bool verdict_generator_limited(const LoadPlan *plan, const LoadResult *result, Error *how)
{
    const double lag = result_microseconds(result, WAIT_LAG, P99);
    if (lag > microseconds_per_ms && lag > result_microseconds(result, WAIT_TURN, P99) / 2.0) {
        return !error_set(how,
                          "the load generator is a bottleneck: it sent turns late, by %.1f ms at "
                          "p99, and the latencies include that",
                          lag / microseconds_per_ms);
    }
    if (result->busy_share > too_busy && plan->workload != WORKLOAD_IDLE) {
        return !error_set(how,
                          "the load generator is a bottleneck: a thread was running or waiting for "
                          "a core %.0f%% of the time; give it more --jobs, or cores of its own",
                          100.0 * MIN(result->busy_share, 1.0));
    }
    return false;
}

bool verdict_fell_behind(const LoadPlan *plan, const LoadResult *result)
{
    return plan->rate > 0 && (double)(result->turns + 1) < kept_up * (double)result->due_turns;
}
