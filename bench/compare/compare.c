/* hunch-bench compare: several kinds of server side by side. */
#include "base/number.h"
#include "bench/commands.h"
#include "bench/compare/comparison.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool parse_counts(const Option *option, const char *text, Error *error)
{
    ClientCounts *counts = option->target;
    counts->length = 0;
    Span rest = span_of(text);
    for (bool more = true; more;) {
        Span word;
        int count = 0;
        more = span_cut(rest, ',', &word, &rest);
        if (number_parse_int(span_trim(word), 1, PLAN_MAX_CLIENTS, &count) != NUMBER_OK ||
            counts->length == COMPARISON_MAX_COUNTS) {
            return error_set(error, "expected up to %d numbers from 1 to %d, with commas between",
                             COMPARISON_MAX_COUNTS, PLAN_MAX_CLIENTS);
        }
        int place = 0;
        while (place < counts->length && counts->values[place] < count) {
            place++;
        }
        if (place == counts->length || counts->values[place] != count) {
            int *slot = &counts->values[place];
            memmove(slot + 1, slot, (size_t)(counts->length++ - place) * sizeof *slot);
            *slot = count;
        }
    }
    return true;
}

/* What the command line says of the servers. */
typedef struct {
    const char *names; /* with commas between, or NULL for all */
    ServerList given;
    bool chosen[COMPARISON_MAX_SERVERS]; /* by a name in either, and in the order of program_at */
} ServerChoice;

/* The catalog's, and then the user's. */
static const ServerProgram *program_at(const ServerChoice *choice, int index)
{
    return index < SERVER_KINDS ? catalog_server((ServerKind)index)
                                : &choice->given.programs[index - SERVER_KINDS];
}

/* Returns how many servers have that name. */
static int choose(ServerChoice *choice, Span name)
{
    int count = 0;
    for (int i = 0; i < SERVER_KINDS + choice->given.count; i++) {
        if (span_is(name, program_at(choice, i)->name)) {
            choice->chosen[i] = true;
            count++;
        }
    }
    return count;
}

static bool choose_by_names(ServerChoice *choice, Error *error)
{
    for (int i = 0; i < choice->given.count; i++) {
        const char *name = choice->given.programs[i].name;
        if (choose(choice, span_of(name)) > 1) {
            return error_set(error, "--server: the name '%s' is taken; choose another", name);
        }
    }
    Span rest = span_of(choice->names ? choice->names : "");
    for (bool more = choice->names != NULL; more;) {
        Span word;
        more = span_cut(rest, ',', &word, &rest);
        if (choose(choice, span_trim(word)) == 0) {
            return error_set(error,
                             "--servers '%s': expected some of " CATALOG_NAMES
                             ", or the name of a --server, with commas between",
                             choice->names);
        }
    }
    return true;
}

/* Leaves out a peer or a model that is not installed, and notes that in `skipped`. */
static bool gather_servers(Comparison *comparison, const ServerChoice *choice, json_t *skipped,
                           Error *error)
{
    for (int i = 0; i < SERVER_KINDS + choice->given.count; i++) {
        const ServerProgram *program = program_at(choice, i);
        if (choice->names && !choice->chosen[i]) {
            continue;
        }
        if (catalog_is_installed(program, error)) {
            comparison->servers[comparison->server_count++].program = program;
        } else if (i == SERVER_ITERATIVE || i == SERVER_FORK) {
            return false;
        } else {
            program_warn("skipping %s: %s", program->name, error->text);
            json_array_append_new(skipped, json_string(program->name));
        }
    }
    return comparison->server_count > 0 || error_set(error, "no server is left to measure");
}

static bool has_floor(const Comparison *comparison)
{
    for (int i = 0; i < comparison->server_count; i++) {
        if (comparison->servers[i].program == catalog_server(SERVER_FLOOR)) {
            return true;
        }
    }
    return false;
}

static void describe_method(const Comparison *comparison, const json_t *skipped, Report *report)
{
    const LoadPlan *plan = &comparison->plan;
    report_say(report,
               "Workload %s. Medians of %d run%s of %g s after %g s of warm-up. Seed %" PRIu64 ".",
               workload_names[plan->workload], comparison->repeats,
               text_plural(comparison->repeats), plan->duration, plan->warmup, plan->seed);
    if (plan->think_ms > 0) {
        report_say(report, "Clients think for %g ms before a turn, on average.", plan->think_ms);
    } else {
        report_say(report, "Clients never pause, which flatters a server that takes them in turn: "
                           "try --think 200.");
    }
    if (has_floor(comparison)) {
        report_say(report, "The floor's replies are canned, and so are not checked.");
    }
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        report_say(report, "Not installed, and so left out: %s.",
                   json_string_value(json_array_get(skipped, i)));
    }
}

/* The fewest clients with which the generator was a bottleneck, or 0. */
static int first_bottleneck(const Comparison *comparison)
{
    for (int place = 0; place < comparison->counts.length; place++) {
        for (int i = 0; i < comparison->server_count; i++) {
            if (comparison->servers[i].entries[place].generator_limited) {
                return comparison->counts.values[place];
            }
        }
    }
    return 0;
}

static json_t *give_warnings(const Comparison *comparison, Report *report)
{
    json_t *list = json_array();
    for (int i = 0; i < comparison->server_count; i++) {
        warnings_give(&comparison->servers[i].warnings, report, list);
    }
    const int clients = first_bottleneck(comparison);
    if (clients > 0) {
        LoadWarnings ours = {0};
        error_set(&ours.of[WARNING_GENERATOR],
                  "the load generator was a bottleneck too, first with %d client%s, which narrows "
                  "the gaps between the servers",
                  clients, text_plural(clients));
        warnings_give(&ours, report, list);
    }
    return list;
}

static ExitStatus compare(Comparison *comparison, const ServerChoice *choice, const RunOptions *run,
                          json_t *skipped)
{
    Error error;
    Report report;
    LoadPlan *plan = &comparison->plan;
    const ClientCounts *counts = &comparison->counts;
    const char *const title = "Servers side by side";
    if (!report_open(&report, run, "compare", &error)) {
        return program_fail(&error);
    }
    if (!gather_servers(comparison, choice, skipped, &error) ||
        !generator_reserve(counts->values[counts->length - 1], run->jobs, &error)) {
        return verdict_report_error(&error, &report, title);
    }
    plan->jobs = run->jobs;
    plan->seed = run->seed.value;
    plan->patient = true;
    if (has_floor(comparison)) {
        trial_equalize(plan);
    }
    Progress progress = progress_start(run->quiet);
    if (!comparison_run(comparison, &progress)) {
        error_set(&error, "interrupted");
        return verdict_report_error(&error, &report, title);
    }
    report_title(&report, "%s", title);
    describe_method(comparison, skipped, &report);
    json_t *entries = comparison_report(comparison, &report);
    json_t *warnings = give_warnings(comparison, &report);
    return verdict_report(
        &comparison->verdict, &report,
        json_pack("{s:I, s:s, s:f, s:i, s:b, s:O, s:o, s:f, s:o}", "seed", (json_int_t)plan->seed,
                  "workload", workload_names[plan->workload], "seconds", plan->duration, "repeats",
                  comparison->repeats, "checked", !plan->unchecked, "skipped", skipped, "results",
                  entries, "think_ms", plan->think_ms, "warnings", warnings));
}

/* Thinking clients hold their places, and it takes a while to tell a server that keeps the others
 * out from one that is slow to let them in. */
static double default_duration(const LoadPlan *plan)
{
    return plan_default_duration(plan, plan->think_ms > 0 ? 4 : 1);
}

static void parse(Comparison *comparison, ServerChoice *choice, RunOptions *run, int argc,
                  char **argv)
{
    const char *const workloads[] = {workload_names[WORKLOAD_PLAY], workload_names[WORKLOAD_CHURN],
                                     NULL};
    int workload = WORKLOAD_PLAY;
    LoadPlan *plan = &comparison->plan;
    const Option options[] = {
        option_custom("clients", "N,N", &comparison->counts, parse_counts,
                      "the numbers of clients (default 1,10,100,1000)"),
        option_text("servers", "A,B", &choice->names,
                    "the servers to run (" CATALOG_NAMES "; default all)"),
        server_list_option(&choice->given, "run this one too, with its port in $PORT"),
        plan_think_option(plan),
        option_double("duration", "SECONDS", &plan->duration, PLAN_MIN_SECONDS, PLAN_MAX_SECONDS,
                      "the measured time of each run: by default 1, or at least 4 with --think"),
        option_double("warmup", "SECONDS", &plan->warmup, 0, PLAN_MAX_SECONDS,
                      "run this long before measuring"),
        option_double("ramp", "SECONDS", &plan->ramp, 0, PLAN_MAX_SECONDS,
                      "let the clients arrive over this time"),
        option_double("timeout", "SECONDS", &plan->timeout, PLAN_MIN_SECONDS, PLAN_MAX_SECONDS,
                      "give up on a reply after this time"),
        option_int("repeats", "N", &comparison->repeats, 1, SPREAD_MAX_REPEATS,
                   "runs of each server at each number of clients"),
        option_choice("workload", "NAME", &workload, workloads, "what each client does"),
        option_flag("no-check", &plan->unchecked, "accept replies that break the rules"),
        {0},
    };
    const Command command = {
        .name = "hunch-bench compare",
        .summary =
            "Set servers side by side: subhuntd with one client at a time (iterative) and a\n"
            "process for each (fork), a pool of processes (prefork), a thread for each client\n"
            "(threads), one event loop (epoll), a bare forking loop with canned replies\n"
            "(floor), tcpserver and socat running subhuntd, and your own.",
        .examples = "  hunch-bench compare --servers iterative,fork --think 200 --repeats 1\n"
                    "  hunch-bench compare --servers fork,epoll --server 'mine=./server $PORT'\n"
                    "  hunch-bench compare --workload churn --clients 1,64 --out report\n",
        .options = options,
    };
    run_options_parse(run, &command, argc, argv);
    plan->workload = (WorkloadKind)workload;
    plan->duration = plan->duration > 0 ? plan->duration : default_duration(plan);
    Error error;
    if (!choose_by_names(choice, &error) || !plan_check(plan, &error)) {
        program_exit(program_misused(&error));
    }
}

ExitStatus compare_command(int argc, char **argv)
{
    Comparison *comparison = calloc(1, sizeof *comparison);
    if (!comparison) {
        Error error;
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    comparison->plan = plan_default();
    comparison->plan.duration = 0; /* not given */
    comparison->plan.warmup = 0.25;
    comparison->counts = (ClientCounts){{1, 10, 100, 1000}, 4};
    comparison->repeats = 3;
    ServerChoice choice = {0};
    RunOptions run = {0};
    parse(comparison, &choice, &run, argc, argv);
    json_t *skipped = json_array();
    const ExitStatus status = compare(comparison, &choice, &run, skipped);
    json_decref(skipped);
    free(comparison);
    return status;
}
