/* hunch-bench load: one run against one server. */
#include "bench/commands.h"
#include "bench/load/generator.h"
#include "bench/load/load_report.h"
#include "bench/load/testbed.h"
#include "bench/load/warnings.h"

static void give_warnings(Testbed *testbed, json_t *summary)
{
    const LoadResult *result = &testbed->result;
    const LoadWarnings warnings = warnings_of_run(&testbed->plan, result);
    const bool limited = warnings_have(&warnings, WARNING_GENERATOR);
    json_t *list = json_array();
    warnings_give(&warnings, &testbed->report, list);
    json_object_set_new(summary, "generator",
                        json_pack("{s:b, s:o, s:o, s:I}", "bottleneck", limited, "busy_share",
                                  json_measure(result->busy_share), "cpu_seconds",
                                  json_measure(result->cpu_seconds), "local_failures",
                                  (json_int_t)result->failures[FAILURE_LOCAL]));
    json_object_set_new(summary, "warnings", list);
}

static ExitStatus load(Testbed *testbed)
{
    const LoadPlan *plan = &testbed->plan;
    LoadResult *result = &testbed->result;
    Error error;
    Progress progress = progress_start(testbed->run.quiet);
    if (!generator_run(plan, &progress, "", result, &error)) {
        return verdict_report_error(&error, &testbed->report, testbed->title);
    }
    testbed_introduce(testbed);
    json_t *summary = load_report(&testbed->report, plan, result);
    give_warnings(testbed, summary);
    const LoadVerdict verdict = verdict_of(plan, result, testbed->limits);
    return verdict_report(&verdict, &testbed->report, summary);
}

ExitStatus load_command(int argc, char **argv)
{
    Testbed testbed = {.title = "Load test", .plan = plan_default()};
    const Option options[] = {
        option_double("rate", "TURNS_PER_S", &testbed.plan.rate, 0.01, PLAN_MAX_RATE,
                      "send turns by a timetable, and time each from when it was due"),
        {0},
    };
    const Command command = {
        .name = "hunch-bench load",
        .summary = "Play many games at once against a server, check every reply against the\n"
                   "rules, and report throughput, latency and errors. A client connects, plays a\n"
                   "game and starts again (play), surrenders at once (churn), or holds its game\n"
                   "(idle). The exit status is 1 if a limit is broken, the server stalls or\n"
                   "nothing completes.",
        .examples = "  hunch-bench load --clients 1000 --think 500 --max-p99 20\n"
                    "  hunch-bench load --server 'mine=./server $PORT' --think 100\n"
                    "  hunch-bench load --rate 20000 --warmup 1 --max-p99 5 --out report\n"
                    "  hunch-bench load --connect localhost:7749 --workload churn\n",
        .options = options,
    };
    testbed_parse(&testbed, &command, argc, argv);
    return testbed_run(&testbed, "load", load);
}
