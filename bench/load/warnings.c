#include "bench/load/warnings.h"

#include "bench/load/verdict.h"
#include "report/escape.h"

#include <inttypes.h>
#include <math.h>

static const double too_busy = 0.9;

/* A thinking client's turn is timed from when it is sent, so a few late ones change no figure. */
static void warn_of_generator(const LoadPlan *plan, const LoadResult *result, Error *warning)
{
    const char *const opening = "the load generator is a bottleneck";
    const double usual_lag = result_microseconds(result, WAIT_LAG, MEDIAN) / MICROSECONDS_PER_MS;
    if (plan->think_ms > 0 && usual_lag > fmax(1, plan->think_ms / 20)) {
        error_set(warning, "%s: most pauses were too long, by %.1f ms or more", opening, usual_lag);
    } else if (plan->rate > 0 && verdict_lag_rivals_latency(result)) {
        error_set(warning,
                  "%s: it sent turns late, by %.1f ms at p99, and the latencies include that",
                  opening, result_microseconds(result, WAIT_LAG, P99) / MICROSECONDS_PER_MS);
    } else if (result->busy_share > too_busy && plan->workload != WORKLOAD_IDLE) {
        error_set(warning,
                  "%s: a thread was running or waiting for a core %.0f%% of the time; give it more "
                  "--jobs, or cores of its own",
                  opening, 100.0 * MIN(result->busy_share, 1.0));
    }
}

LoadWarnings warnings_of_run(const LoadPlan *plan, const LoadResult *result)
{
    LoadWarnings warnings = {0};
    if (verdict_fell_behind(plan, result) && result->turns > 0) {
        error_set(&warnings.of[WARNING_FELL_BEHIND],
                  "only %" PRId64 " of the %" PRId64 " turns that were due got a reply: the server "
                  "or the load generator is too slow for that rate, or there are too few --clients",
                  result->turns, result->due_turns);
    }
    if (result->unserved > 0) {
        error_set(&warnings.of[WARNING_UNSERVED], "%d of %d clients never got a game",
                  result->unserved, plan->clients);
    }
    if (result->dropped_connects > 0) {
        error_set(&warnings.of[WARNING_BACKLOG],
                  "%" PRId64
                  " connection%s ignored at first, and TCP waits a second or more to try "
                  "again. The usual cause is a full backlog: the server should pass SOMAXCONN to "
                  "listen(), and call accept() promptly",
                  result->dropped_connects, result->dropped_connects == 1 ? " was" : "s were");
    } else if (result_ended_too_soon(result)) {
        error_set(&warnings.of[WARNING_STILL_FILLING],
                  "the server was still filling up when the run ended: try a longer --duration");
    }
    if (result->overtime > SECOND && result->stalls.count == 0) {
        error_set(&warnings.of[WARNING_OVERTIME], "the last answer came only %.1f s after the end",
                  (double)result->overtime / (double)SECOND);
    }
    warn_of_generator(plan, result, &warnings.of[WARNING_GENERATOR]);
    return warnings;
}

void warnings_collect(LoadWarnings *series, const LoadWarnings *latest, const char *run)
{
    static const WarningKind kinds[] = {WARNING_STILL_FILLING, WARNING_BACKLOG, WARNING_OVERTIME};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (warnings_have(latest, kinds[i]) && !warnings_have(series, kinds[i])) {
            error_set(&series->of[kinds[i]], "%s: %s", run, latest->of[kinds[i]].text);
        }
    }
}

void warnings_give(const LoadWarnings *warnings, Report *report, json_t *list)
{
    fflush(stdout);
    for (int kind = 0; kind < WARNING_KINDS; kind++) {
        const char *text = warnings->of[kind].text;
        if (*text) {
            program_warn("warning: %s", text);
            json_array_append_new(list, json_string(text));
            buffer_print(&report->body, "<p>Warning: ");
            escape_html(&report->body, text);
            buffer_print(&report->body, ".</p>\n");
        }
    }
}
