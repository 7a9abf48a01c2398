/* hunch-bench search: the highest fixed rate that meets a latency limit. */
#include "base/rng.h"
#include "bench/commands.h"
#include "bench/load/generator.h"
#include "bench/load/load_report.h"
#include "bench/load/overload.h"
#include "bench/load/rate_search.h"
#include "bench/load/testbed.h"
#include "bench/load/warnings.h"

#include <math.h>

/* A p99 of fewer turns than this means nothing. */
enum { FEWEST_TURNS = 100 };

typedef struct {
    double rate;
    int clients;
    double turns_per_s;
    double p50;
    double p99;
    int64_t errors;
    bool at_least; /* the p99 is a lower bound */
    bool median_at_least;
    bool passed;
    bool generator_limited;
    Error reason; /* why it did not pass */
} RateStep;

typedef struct {
    double closed_loop_rate; /* NAN if the clients think */
    RateStep best;           /* these two are zeroed if there was none */
    RateStep lowest_failure;
    RateSearch search;
    RateStep steps[RATE_SEARCH_MAX_STEPS];
    ErrorTally tally;
    Error first_errors; /* the verdict on the first run that had too many */
    LoadWarnings warnings;
} RateFindings;

static ShortText describe_load(const LoadPlan *plan)
{
    return plan->think_ms > 0 ? short_text("%d client%s", plan->clients, text_plural(plan->clients))
           : plan->rate > 0   ? short_text("%.0f turns a second", plan->rate)
                              : short_text("a closed loop");
}

/* False if the run could not be made, or has more errors than the user allows. With
 * `may_overload`, that does not count those errors that overload may cause. */
static bool run_plan(Testbed *testbed, const LoadPlan *plan, bool may_overload, Error *error)
{
    const ShortText label = short_text("trying %s, ", describe_load(plan).text);
    Progress progress = progress_start(testbed->run.quiet);
    LoadResult *result = &testbed->result;
    if (!generator_run(plan, &progress, label.text, result, error)) {
        return false;
    }
    /* Overload excuses neither a broken rule nor a lost request. */
    const int64_t allowed = testbed->limits.max_errors;
    const bool excused =
        may_overload &&
        result->failures[FAILURE_PROTOCOL] + result->failures[FAILURE_TIMEOUT] <= allowed;
    return verdict_passed(plan, result, (LoadLimits){.max_errors = excused ? INT64_MAX : allowed},
                          error);
}

/* One run of the search proper. False if it says nothing about the rate, because something else is
 * wrong. */
static bool try_load(Testbed *testbed, const LoadPlan *plan, RateFindings *findings, Error *error)
{
    const LoadResult *result = &testbed->result;
    const bool sound = run_plan(testbed, plan, true, error);
    const LoadWarnings warnings = warnings_of_run(plan, result);
    if (!sound) {
        /* The search ends without a report, and so without its warnings. */
        if (warnings_have(&warnings, WARNING_BACKLOG)) {
            error_set(error, "%s; %s", error->text, warnings.of[WARNING_BACKLOG].text);
        }
        return false;
    }
    const LoadLimits limits = {.max_errors = testbed->limits.max_errors};
    const bool failed = result_errors(result) > limits.max_errors;
    if (failed && findings->tally.failed_runs == 0) {
        verdict_passed(plan, result, limits, &findings->first_errors);
    }
    const double load =
        plan->think_ms > 0 ? plan->clients : result_per_second(result, result->turns);
    overload_add_run(&findings->tally, load, result->turns, failed ? result_errors(result) : 0);
    warnings_collect(&findings->warnings, &warnings,
                     short_text("with %s", describe_load(plan).text).text);
    return true;
}

/* Runs the server at a lower load, to show that the errors so far came of overload. */
static bool excuse_errors(Testbed *testbed, const RateFindings *findings, Error *error)
{
    const ErrorTally *tally = &findings->tally;
    LoadPlan plan = testbed->plan;
    if (plan.think_ms > 0) {
        plan.clients = MAX(1, (int)tally->lowest_load / 2);
    } else {
        plan.rate = tally->lowest_load / 2;
    }
    const double rate = plan.think_ms > 0 ? plan_offered_rate(&plan) : plan.rate;
    const int runs = overload_runs_needed(tally, rate * plan.duration);
    if (runs > OVERLOAD_MAX_RUNS) {
        return error_set(error,
                         "the errors are too rare to be put down to overload: one run had %s",
                         findings->first_errors.text);
    }
    for (int i = 0; i < runs; i++) {
        plan.seed = rng_derive(testbed->plan.seed, (uint64_t)i);
        if (!run_plan(testbed, &plan, false, error)) {
            if (result_errors(&testbed->result) > testbed->limits.max_errors) {
                error_set(error, "the errors do not go away with the load: a run with %s had %s",
                          describe_load(&plan).text, error->text);
            }
            return false;
        }
    }
    return true;
}

static bool take_step(Testbed *testbed, const LoadPlan *plan, RateFindings *findings, Error *error)
{
    const LoadResult *result = &testbed->result;
    if (!try_load(testbed, plan, findings, error)) {
        return false;
    }
    const LoadWarnings warnings = warnings_of_run(plan, result);
    RateStep *step = &findings->steps[findings->search.steps];
    *step = (RateStep){.rate = plan->think_ms > 0 ? plan_offered_rate(plan) : plan->rate,
                       .clients = plan->clients,
                       .turns_per_s = result_per_second(result, result->turns),
                       .p50 = result_microseconds(result, WAIT_TURN, MEDIAN),
                       .p99 = result_microseconds(result, WAIT_TURN, P99),
                       .errors = result_errors(result),
                       .at_least = result_is_at_least(result, WAIT_TURN, P99),
                       .median_at_least = result_is_at_least(result, WAIT_TURN, MEDIAN),
                       .generator_limited = warnings_have(&warnings, WARNING_GENERATOR)};
    step->passed = verdict_passed(plan, result, testbed->limits, &step->reason) &&
                   (!verdict_fell_behind(plan, result) ||
                    error_set(&step->reason, "too few of the turns that were due got a reply"));
    /* A slow generator explains neither errors nor clients that were kept out. */
    step->generator_limited &= step->errors <= testbed->limits.max_errors && result->unserved == 0;
    /* Each pass is higher than the one before, and each failure lower. */
    *(step->passed ? &findings->best : &findings->lowest_failure) = *step;
    rate_search_step(&findings->search, step->passed);
    return true;
}

static bool vary_rate(Testbed *testbed, RateFindings *findings, Error *error)
{
    LoadPlan plan = testbed->plan;
    if (!try_load(testbed, &plan, findings, error)) {
        return false;
    }
    const double guess = result_per_second(&testbed->result, testbed->result.turns);
    findings->closed_loop_rate = guess;
    findings->search =
        (RateSearch){.next = guess, .lowest = fmin(FEWEST_TURNS / plan.duration, guess / 4)};
    bool sound = true;
    while (sound && findings->search.next > 0) {
        plan.rate = fmin(findings->search.next, PLAN_MAX_RATE);
        sound = take_step(testbed, &plan, findings, error);
    }
    return sound;
}

/* Thinking clients set their own pace, so the search is for their number, up to --clients. */
static bool vary_clients(Testbed *testbed, RateFindings *findings, Error *error)
{
    LoadPlan plan = testbed->plan;
    RateSearch *search = &findings->search;
    *search = (RateSearch){.next = plan.clients, .lowest = 1};
    bool sound = true;
    while (sound && round(search->next) > search->passed && search->next <= testbed->plan.clients) {
        search->next = plan.clients = (int)round(search->next);
        sound = take_step(testbed, &plan, findings, error);
    }
    return sound;
}

static json_t *report_steps(Report *report, const RateFindings *findings)
{
    static const Column columns[] = {{"rate", "Rate (turns/s)"}, {"turns_per_s", "Achieved"},
                                     {"p50_us", "p50 (µs)"},     {"p99_us", "p99 (µs)"},
                                     {"errors", "Errors"},       {"verdict", "Verdict"},
                                     {"clients", "Clients"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    json_t *steps = json_array();
    for (int i = 0; i < findings->search.steps; i++) {
        const RateStep *step = &findings->steps[i];
        const char *failed = step->generator_limited ? "failed (generator)" : "failed";
        table_add_double(&table, step->rate, 0);
        table_add_double(&table, step->turns_per_s, 0);
        table_add_wait(&table, step->p50, 0, step->median_at_least);
        table_add_wait(&table, step->p99, 0, step->at_least);
        table_add_int(&table, step->errors);
        table_add_text(&table, step->passed ? "passed" : failed);
        table_add_int(&table, step->clients);
        json_array_append_new(
            steps,
            json_pack("{s:f, s:o, s:o, s:o, s:I, s:b, s:b, s:i, s:b, s:s?}", "rate", step->rate,
                      "turns_per_s", json_measure(step->turns_per_s), "p50_us",
                      json_measure(step->p50), "p99_us", json_measure(step->p99), "errors",
                      (json_int_t)step->errors, "passed", step->passed, "generator_bottleneck",
                      step->generator_limited, "clients", step->clients, "p99_at_least",
                      step->at_least, "reason", step->passed ? NULL : step->reason.text));
    }
    report_table(report, "steps", &table);
    return steps;
}

static void plot_steps(Report *report, const RateFindings *findings, double limit_ms)
{
    Chart chart = {.title = "Latency at each rate that was tried",
                   .x = {.label = "rate (turns a second)", .from_zero = true},
                   .y = {.label = "p99 latency (ms)", .logarithmic = true}};
    for (int passed = 1; passed >= 0; passed--) {
        chart_add_series(&chart, passed ? "passed" : "failed", SERIES_POINTS);
        for (int i = 0; i < findings->search.steps; i++) {
            const RateStep *step = &findings->steps[i];
            if (step->passed == passed) {
                chart_add_point(&chart, step->rate, step->p99 / MICROSECONDS_PER_MS);
                if (step->at_least) {
                    chart_mark_at_least(&chart);
                }
            }
        }
    }
    chart_add_series(&chart, "limit", SERIES_GUIDE);
    chart_add_point(&chart, 0, limit_ms);
    chart_add_point(&chart, fmax(findings->steps[0].rate, findings->lowest_failure.rate), limit_ms);
    report_chart(report, "steps", &chart);
}

static void state_finding(Testbed *testbed, const RateStep *best)
{
    const LoadPlan *plan = &testbed->plan;
    const double limit = testbed->limits.max_p99_ms;
    const ShortText finding =
        plan->think_ms > 0
            ? short_text("Most clients that think for %g ms, with a p99 within %g ms: %s%d.",
                         plan->think_ms, limit, best->clients == plan->clients ? "at least " : "",
                         best->clients)
            : short_text("Highest rate with a p99 within %g ms: %.0f turns a second.", limit,
                         best->rate);
    report_say(&testbed->report, "%s", finding.text);
    report_finding(&testbed->report, "%s", finding.text);
}

static ExitStatus search(Testbed *testbed)
{
    Error error;
    Report *report = &testbed->report;
    const LoadPlan *plan = &testbed->plan;
    RateFindings findings = {.closed_loop_rate = NAN};
    if (!(plan->think_ms > 0 ? vary_clients : vary_rate)(testbed, &findings, &error)) {
        return verdict_report_error(&error, report, testbed->title);
    }
    LoadVerdict verdict = {0};
    const RateStep *best = &findings.best;
    if (!best->passed) {
        verdict_add(&verdict, "no rate down to %.0f turns a second meets the limits",
                    findings.lowest_failure.rate);
    } else if (!excuse_errors(testbed, &findings, &error)) {
        verdict_add(&verdict, "%s", error.text);
        findings.best = (RateStep){0};
    }
    const double limit = testbed->limits.max_p99_ms;
    testbed_introduce(testbed);
    if (plan->think_ms == 0) {
        report_say(report, "A closed loop reaches %.0f turns a second.", findings.closed_loop_rate);
    }
    json_t *steps = report_steps(report, &findings);
    if (best->passed) {
        state_finding(testbed, best);
    }
    if (findings.lowest_failure.rate > 0) {
        report_say(report, "Why %.0f turns a second failed: %s.", findings.lowest_failure.rate,
                   findings.lowest_failure.reason.text);
    }
    plot_steps(report, &findings, limit);
    if (findings.lowest_failure.generator_limited) {
        error_set(&findings.warnings.of[WARNING_GENERATOR],
                  "the load generator was a bottleneck at the lowest rate that failed, so the "
                  "server may manage more");
    }
    json_t *warnings = json_array();
    warnings_give(&findings.warnings, report, warnings);
    return verdict_report(
        &verdict, report,
        json_pack("{s:I, s:s, s:i, s:f, s:f, s:o, s:o, s:i, s:o, s:o}", "seed",
                  (json_int_t)plan->seed, "workload", workload_names[plan->workload], "clients",
                  plan->clients, "think_ms", plan->think_ms, "max_p99_ms", limit,
                  "closed_loop_turns_per_s", json_measure(findings.closed_loop_rate), "rate",
                  json_measure(best->passed ? best->rate : NAN), "clients_served", best->clients,
                  "steps", steps, "warnings", warnings));
}

ExitStatus search_command(int argc, char **argv)
{
    Testbed testbed = {.title = "Rate search", .plan = plan_default()};
    testbed.plan.duration = 2;
    testbed.plan.warmup = 0.5;
    const Command command = {
        .name = "hunch-bench search",
        .summary = "Find the highest fixed rate of turns, to within 5%, at which a server keeps\n"
                   "up and meets --max-p99 and --max-errors. Each rate that is tried is one run.\n"
                   "With --think, it finds how many of the --clients the server can take.\n"
                   "Errors that do not go away at a lower load fail the search.",
        .examples = "  hunch-bench search --max-p99 5\n"
                    "  hunch-bench search --max-p99 20 --think 200 --clients 2000\n"
                    "  hunch-bench search --max-p99 20 --connect localhost:7749 --out report\n",
        .options = (const Option[]){{0}},
    };
    testbed_parse(&testbed, &command, argc, argv);
    if (testbed.limits.max_p99_ms == 0) {
        Error error;
        error_set(&error, "search needs a latency limit, such as --max-p99 5");
        return program_misused(&error);
    }
    return testbed_run(&testbed, "search", search);
}
