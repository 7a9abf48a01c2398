/* The arithmetic of a load test, without a server or a clock. */
#include "bench/compare/spread.h"
#include "bench/load/overload.h"
#include "bench/load/rate_search.h"
#include "bench/load/recorder.h"
#include "bench/load/verdict.h"
#include "bench/load/warnings.h"
#include "tests/support/expect.h"

#include <errno.h>
#include <math.h>

Test(load_figures, the_warm_up_counts_for_errors_and_greetings_only)
{
    const LoadPlan plan = {.clients = 2, .warmup = 1, .duration = 4};
    Gauges gauges = {0};
    Recorder recorder = {.plan = &plan, .gauges = &gauges};
    const Failure failure = {.kind = FAILURE_BUSY};
    recorder_begin(&recorder, 0);
    for (Nanoseconds now = SECOND / 2; now < 6 * SECOND; now += SECOND) {
        recorder_add_wait(&recorder, WAIT_TURN, now - MILLISECOND, now);
        recorder_add_wait(&recorder, WAIT_GREETING, now - MILLISECOND, now);
        recorder_add_turn(&recorder, now - MILLISECOND, now);
        recorder_add_connection(&recorder, now);
        recorder_add_failure(&recorder, &failure, now);
        recorder_count_player(&recorder, now < 2 * SECOND ? 1 : 0, now);
    }
    recorder_end(&recorder, 6 * SECOND);

    const LoadResult *result = &recorder.result;
    cr_expect_eq(result_per_second(result, result->turns), 1);
    cr_expect_eq(result->connections, 4);
    cr_expect_eq(result->waits[WAIT_TURN].count, 5, "a reply after the end is still timed");
    cr_expect_eq(result->waits[WAIT_GREETING].count, 6);
    cr_expect_eq(result_errors(result), 6);
    cr_expect_eq(result->timeline.slices[10].turns, 1);
    cr_expect_eq(gauges.all_in_game_after, 3 * SECOND / 2);
}

Test(load_figures, running_out_of_local_ports_is_named_and_is_no_error_of_the_server)
{
    const struct {
        int cause;
        FailureKind kind;
        const char *message;
    } cases[] = {
        {EADDRNOTAVAIL, FAILURE_LOCAL, "not the server: this machine has no free local port"},
        {EMFILE, FAILURE_LOCAL, "ulimit -n"},
        {ECONNREFUSED, FAILURE_CONNECT, "1 error, with 0 allowed; for example, cannot connect"},
        {ECONNRESET, FAILURE_CLOSED, "the connection broke"},
    };
    const LoadPlan plan = {.duration = 1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Gauges gauges = {0};
        Recorder recorder = {.plan = &plan, .gauges = &gauges, .result.turns = 1};
        recorder_begin(&recorder, 0);
        Failure failure;
        failure_from_errno(&failure, cases[i].cause, true);
        recorder_add_failure(&recorder, &failure, 0);
        Error error;
        cr_expect_eq(failure.kind, cases[i].kind);
        cr_expect_eq(result_errors(&recorder.result), cases[i].kind != FAILURE_LOCAL);
        cr_expect_not(verdict_passed(&plan, &recorder.result, (LoadLimits){0}, &error));
        expect_contains(error.text, cases[i].message);
    }
}

static bool blames_generator(const LoadPlan *plan, const LoadResult *result, Error *how)
{
    const LoadWarnings warnings = warnings_of_run(plan, result);
    *how = warnings.of[WARNING_GENERATOR];
    return warnings_have(&warnings, WARNING_GENERATOR);
}

Test(load_figures, the_generator_is_blamed_when_it_never_rests_or_sends_late)
{
    const LoadPlan plan = {.rate = 1};
    LoadResult result = {.busy_share = 0.5};
    Error how;
    histogram_add(&result.waits[WAIT_TURN], 10 * MILLISECOND);
    histogram_add(&result.waits[WAIT_LAG], 2 * MILLISECOND);
    cr_expect_not(blames_generator(&plan, &result, &how));
    result.busy_share = 0.97;
    cr_assert(blames_generator(&plan, &result, &how));
    expect_contains(how.text, "97% of the time");
    histogram_add(&result.waits[WAIT_LAG], 9 * MILLISECOND);
    cr_assert(blames_generator(&plan, &result, &how));
    expect_contains(how.text, "late, by 9.0 ms");
}

Test(load_figures, a_limit_missed_while_the_generator_lags_is_not_laid_on_the_server)
{
    const LoadPlan plan = {.clients = 30, .think_ms = 200};
    LoadResult result = {.seconds = 1, .turns = 1, .peak_in_game = 30};
    histogram_add(&result.waits[WAIT_TURN], 23 * MILLISECOND);
    const Nanoseconds lags[] = {MILLISECOND / 2, 2 * MILLISECOND, 30 * MILLISECOND};
    for (size_t i = 0; i < COUNT_OF(lags); i++) {
        Error error;
        histogram_add(&result.waits[WAIT_LAG], lags[i]);
        cr_expect_not(blames_generator(&plan, &result, &error), "most pauses end in time");
        cr_assert_not(verdict_passed(&plan, &result, (LoadLimits){.max_p99_ms = 20}, &error));
        cr_expect_eq(occurrences(error.text, "may not be to blame"), i == 2);
    }
}

Test(load_figures, a_timeline_evens_out_few_turns_and_shows_a_server_that_is_still_filling_up)
{
    LoadResult result = {.unserved = 1,
                         .timeline = {.slice_length = SECOND / 20, .slice_count = 40}};
    Timeline *timeline = &result.timeline;
    for (int i = 0; i < timeline->slice_count; i++) {
        timeline->slices[i] =
            (TimeSlice){.turns = i % 5 == 0, .connections = i == 7 ? 0 : 50, .in_game = MIN(i, 20)};
    }
    for (int i = 0; i < timeline->slice_count; i++) {
        cr_expect_eq(timeline_throughput(timeline, THROUGHPUT_TURNS, i), 4);
        cr_expect_eq(timeline_throughput(timeline, THROUGHPUT_CONNECTIONS, i), i == 7 ? 0 : 1000);
    }
    cr_expect_not(result_ended_too_soon(&result), "it has been full since half-time");
    timeline->slices[timeline->slice_count - 1].in_game++;
    cr_expect(result_ended_too_soon(&result));
    result.unserved = 0;
    cr_expect_not(result_ended_too_soon(&result));
}

Test(load_figures, no_limit_is_met_by_keeping_clients_out)
{
    const struct {
        LoadLimits limits;
        int unserved;
        double queued_seconds; /* of 10 */
        const char *reason;    /* or NULL for a pass */
    } cases[] = {
        {{.max_p99_ms = 5}, 0, 4, NULL},
        {{.max_p99_ms = 5}, 1, 1, "1 of 10 clients never got a game, and so --max-p99"},
        {{.max_p99_ms = 5}, 0, 9, "spent 90% of their time waiting for a game"},
        {{.max_p99_ms = 50}, 0, 9, NULL},
        {{.max_errors = 2, .errors_given = true}, 3, 3, "and so --max-errors is not met"},
        {{.max_errors = 3, .errors_given = true}, 3, 3, NULL},
        {{.max_errors = 0}, 9, 9, NULL},
    };
    const LoadPlan plan = {.clients = 10};
    LoadResult result = {.seconds = 1, .turns = 1};
    histogram_add(&result.waits[WAIT_TURN], MILLISECOND);
    histogram_add(&result.waits[WAIT_GREETING], 20 * MILLISECOND);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {""};
        result.unserved = cases[i].unserved;
        result.queued_seconds = cases[i].queued_seconds;
        cr_expect_eq(verdict_passed(&plan, &result, cases[i].limits, &error), !cases[i].reason,
                     "case %zu", i);
        expect_contains(error.text, cases[i].reason ? cases[i].reason : "");
    }
}

Test(load_figures, a_run_too_short_for_a_thought_passes_but_meets_no_latency_limit)
{
    const LoadPlan plan = {.clients = 1, .think_ms = 1000};
    const LoadResult result = {.seconds = 0.1, .peak_in_game = 1};
    Error error;
    cr_expect(verdict_passed(&plan, &result, (LoadLimits){0}, &error));
    cr_assert_not(verdict_passed(&plan, &result, (LoadLimits){.max_p99_ms = 5}, &error));
    expect_contains(error.text, "no turn was timed");
}

Test(load_figures, the_search_closes_in_on_the_highest_rate_from_either_side)
{
    const double capacities[] = {150, 7000, 49999, 50000, 400000};
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        RateSearch search = {.next = 50000, .lowest = 50};
        while (search.next > 0) {
            rate_search_step(&search, search.next <= capacities[i]);
        }
        cr_expect(search.passed <= capacities[i] && 1.05 * search.passed >= capacities[i], "%g",
                  search.passed);
    }
    RateSearch hopeless = {.next = 800, .lowest = 100};
    while (hopeless.next > 0) {
        rate_search_step(&hopeless, false);
    }
    cr_expect_eq(hopeless.passed, 0);
    cr_expect_eq(hopeless.failed, 100);
}

Test(load_figures, a_series_of_runs_keeps_the_first_warning_of_late_answers)
{
    const LoadPlan plan = {.clients = 1};
    LoadResult result = {0};
    LoadWarnings series = {0};
    for (int run = 0; run < 4; run++) {
        result.overtime = run * SECOND;
        const LoadWarnings latest = warnings_of_run(&plan, &result);
        warnings_collect(&series, &latest, short_text("run %d", run).text);
    }
    expect_contains(series.of[WARNING_OVERTIME].text, "run 2");
}

Test(load_figures, errors_are_excused_only_by_runs_in_which_they_would_have_come_again)
{
    ErrorTally tally = {0};
    overload_add_run(&tally, 500, 1000, 0);
    cr_expect_eq(overload_runs_needed(&tally, 1000), 0);

    /* One turn in 2,000 fails. 14,000 turns are all clean with the probability 0.0009. */
    overload_add_run(&tally, 100000, 200000, 100);
    overload_add_run(&tally, 50000, 100000, 50);
    cr_expect_eq(tally.lowest_load, 50000);
    cr_expect_eq(overload_runs_needed(&tally, 1000), 15);
    cr_expect_eq(overload_runs_needed(&tally, 50000), 5, "two of three runs had a crash");

    ErrorTally once = {0};
    overload_add_run(&once, 100000, 200000, 1);
    cr_expect_gt(overload_runs_needed(&once, 100000), OVERLOAD_MAX_RUNS);
}

Test(load_figures, repeats_give_their_median_and_range)
{
    Samples samples = {0};
    spread_add(&samples, NAN);
    cr_expect(isnan(spread_of_samples(&samples).median));
    spread_add(&samples, 9);
    spread_add(&samples, 1);
    spread_add(&samples, 2);
    cr_expect_eq(spread_of_samples(&samples).median, 2);
    spread_add(&samples, 4);
    const SampleSpread spread = spread_of_samples(&samples);
    cr_expect(spread.median == 3 && spread.low == 1 && spread.high == 9);
}
