#include "bench/load/verdict.h"

#include "base/text.h"
#include "os/interrupt.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const double kept_up = 0.95;

static FailureKind commonest_error(const LoadResult *result)
{
    FailureKind commonest = FAILURE_CONNECT;
    for (FailureKind kind = FAILURE_CONNECT; kind < FAILURE_LOCAL; kind++) {
        commonest = result->failures[kind] > result->failures[commonest] ? kind : commonest;
    }
    return commonest;
}

void verdict_add(LoadVerdict *verdict, const char *format, ...)
{
    if (verdict->count < VERDICT_MAX_REASONS) {
        FORWARD_FORMAT(format, error_vset, &verdict->reasons[verdict->count++]);
    }
}

bool verdict_lag_rivals_latency(const LoadResult *result)
{
    const double lag = result_microseconds(result, WAIT_LAG, P99);
    return lag > MICROSECONDS_PER_MS && lag > result_microseconds(result, WAIT_TURN, P99) / 2.0;
}

/* Turns are quick where few clients get to take them, so a limit covers the others too. */
static void judge_limits(const LoadPlan *plan, const LoadResult *result, LoadLimits limits,
                         LoadVerdict *verdict)
{
    const double limit = limits.max_p99_ms;
    const bool beyond_errors = limits.errors_given && result->unserved > limits.max_errors;
    const double queued_share = result->queued_seconds / (plan->clients * result->seconds);
    const double greeting = result_microseconds(result, WAIT_GREETING, P99);
    const double new_game = result_microseconds(result, WAIT_NEW_GAME, P99);
    if (result->unserved > 0 && (limit > 0 || beyond_errors)) {
        verdict_add(verdict, "%d of %d clients never got a game, and so %s is not met",
                    result->unserved, plan->clients, limit > 0 ? "--max-p99" : "--max-errors");
    } else if (limit > 0 && queued_share > 0.5 &&
               fmax(greeting, new_game) > limit * MICROSECONDS_PER_MS) {
        verdict_add(verdict,
                    "the clients spent %.0f%% of their time waiting for a game, and the p99 of "
                    "that wait is above --max-p99 %g",
                    100 * queued_share, limit);
    }
    const double p99 = result_microseconds(result, WAIT_TURN, P99) / MICROSECONDS_PER_MS;
    if (limit > 0 && p99 > limit) {
        verdict_add(
            verdict, "the p99 latency of %s%.3f ms is above --max-p99 %g%s",
            result_is_at_least(result, WAIT_TURN, P99) ? "at least " : "", p99, limit,
            verdict_lag_rivals_latency(result)
                ? ", but the load generator ran late itself, so the server may not be to blame"
                : "");
    } else if (limit > 0 && isnan(p99) && verdict->count == 0) {
        verdict_add(verdict, "no turn was timed for --max-p99; make --duration twice --think");
    }
}

static void judge_server(const LoadPlan *plan, const LoadResult *result, LoadLimits limits,
                         LoadVerdict *verdict)
{
    const Stalls *stalls = &result->stalls;
    const int64_t errors = result_errors(result) - stalls->count;
    const char *example = result->first_failures[commonest_error(result)].text;
    if (stalls->count > 0) {
        verdict_add(
            verdict,
            "the server stalled: %d request%s left waiting, for up to %.1f s; for example, %s",
            stalls->count, stalls->count == 1 ? " was" : "s were",
            (double)stalls->longest / (double)SECOND, stalls->example.text);
    }
    /* A thinking client may ask for no turn in a short run. */
    const bool asked = plan->workload != WORKLOAD_IDLE &&
                       (plan->think_ms == 0 || result->waits[WAIT_TURN].count > 1);
    if ((asked ? result->turns : result->peak_in_game) == 0) {
        const char *silence = result->waits[WAIT_NEW_GAME].count == 0
                                  ? "no client was greeted"
                                  : "no turn was answered in the measured time";
        verdict_add(verdict, "nothing completed at %s: %s", address_format(&plan->address).text,
                    errors > 0 ? example : silence);
    } else if (errors > limits.max_errors) {
        verdict_add(verdict, "%" PRId64 " error%s, with %" PRId64 " allowed; for example, %s",
                    result_errors(result), text_plural(result_errors(result)), limits.max_errors,
                    example);
    }
    judge_limits(plan, result, limits, verdict);
}

LoadVerdict verdict_of(const LoadPlan *plan, const LoadResult *result, LoadLimits limits)
{
    LoadVerdict verdict = {0};
    if (result->interrupted) {
        verdict_add(&verdict, "interrupted");
    } else if (result->failures[FAILURE_LOCAL] > 0) {
        verdict_add(&verdict, "the load generator fell short, not the server: %s",
                    result->first_failures[FAILURE_LOCAL].text);
    } else {
        judge_server(plan, result, limits, &verdict);
    }
    return verdict;
}

bool verdict_passed(const LoadPlan *plan, const LoadResult *result, LoadLimits limits, Error *error)
{
    const LoadVerdict verdict = verdict_of(plan, result, limits);
    return verdict.count == 0 || error_set(error, "%s", verdict.reasons[0].text);
}

bool verdict_fell_behind(const LoadPlan *plan, const LoadResult *result)
{
    return plan->rate > 0 && (double)(result->turns + 1) < kept_up * (double)result->due_turns;
}

ExitStatus verdict_report(const LoadVerdict *verdict, Report *report, json_t *summary)
{
    json_t *failures = json_array();
    for (int i = 0; i < verdict->count; i++) {
        report_failure(report, "%s", verdict->reasons[i].text);
        json_array_append_new(failures, json_string(verdict->reasons[i].text));
    }
    json_object_set_new(summary, "passed", json_boolean(verdict->count == 0));
    json_object_set_new(summary, "failures", failures);
    ExitStatus status = report_finish(report, summary);
    for (int i = 0; i < verdict->count; i++) {
        status = program_fail(&verdict->reasons[i]);
    }
    return status;
}

ExitStatus verdict_report_error(const Error *error, Report *report, const char *title)
{
    if (!report->options->out || interrupt_seen()) {
        return program_fail(error);
    }
    report_title(report, "%s", title);
    return verdict_report(&(LoadVerdict){.count = 1, .reasons = {*error}}, report, json_object());
}
