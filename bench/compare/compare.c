/* hunch-bench compare: several kinds of server side by side. */
#include "base/number.h"
#include "bench/commands.h"
#include "bench/compare/class.h"

#include <stdlib.h>
#include <string.h>

/* It is out of every range, so --help shows no default. */
enum { NOT_GIVEN = -1 };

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
    ClassChoice class;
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
        /* Beside a class, `fork` runs anyway as the yardstick. */
        const bool with_class = choice->class.path != NULL;
        if (((choice->names || with_class) && !choice->chosen[i]) ||
            (with_class && i == SERVER_FORK)) {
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
    return comparison->server_count > 0 || choice->class.path ||
           error_set(error, "no server is left to measure");
}

static json_t *give_warnings(const Comparison *comparison, Report *report)
{
    json_t *list = json_array();
    for (int i = 0; i < comparison->server_count; i++) {
        warnings_give(&comparison->servers[i].warnings, report, list);
    }
    const LoadWarnings ours = comparison_own_warnings(comparison);
    warnings_give(&ours, report, list);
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
        /* A report of the error would take the place of a class's rows. */
        return choice->class.path ? program_fail(&error)
                                  : verdict_report_error(&error, &report, title);
    }
    plan->jobs = run->jobs;
    plan->seed = run->seed.value;
    plan->patient = true;
    if (comparison_has_floor(comparison)) {
        trial_equalize(plan);
    }
    if (choice->class.path) {
        return class_compare(comparison, &choice->class, skipped, &report);
    }
    Progress progress = progress_start(run->quiet);
    if (!comparison_run(comparison, &progress)) {
        error_set(&error, "interrupted");
        return verdict_report_error(&error, &report, title);
    }
    report_title(&report, "%s", title);
    comparison_describe_method(comparison, skipped, &report);
    json_t *entries = comparison_report(comparison, &report);
    json_t *warnings = give_warnings(comparison, &report);
    return verdict_report(&comparison->verdict, &report,
                          comparison_summary(comparison, skipped, entries, warnings));
}

/* Thinking clients hold their places, and it takes a while to tell a server that keeps the others
 * out from one that is slow to let them in. */
static double default_duration(const LoadPlan *plan)
{
    return plan_default_duration(plan, plan->think_ms > 0 ? 4 : 1);
}

/* A class has many servers, and most have a short backlog, which a sudden crowd would overflow. */
static void fill_in_defaults(Comparison *comparison, bool with_class)
{
    static const ClientCounts counts[] = {{{1, 10, 100, 1000}, 4}, {{1, 100}, 2}};
    LoadPlan *plan = &comparison->plan;
    if (comparison->counts.length == 0) {
        comparison->counts = counts[with_class];
    }
    if (comparison->repeats == NOT_GIVEN) {
        comparison->repeats = with_class ? 1 : 3;
    }
    if (plan->duration == NOT_GIVEN) {
        plan->duration = default_duration(plan);
    }
    if (plan->warmup == NOT_GIVEN) {
        plan->warmup = with_class ? 0.5 : 0.25;
    }
    if (plan->ramp == NOT_GIVEN) {
        plan->ramp = with_class ? plan->warmup : 0;
    }
    if (plan->timeout == NOT_GIVEN) {
        plan->timeout = with_class ? 3 : plan_default().timeout;
    }
}

static void parse(Comparison *comparison, ServerChoice *choice, RunOptions *run, int argc,
                  char **argv)
{
    const char *const workloads[] = {workload_names[WORKLOAD_PLAY], workload_names[WORKLOAD_CHURN],
                                     NULL};
    int workload = WORKLOAD_PLAY;
    LoadPlan *plan = &comparison->plan;
    const Option options[] = {
        option_custom(
            "clients", "N,N", &comparison->counts, parse_counts,
            "the numbers of clients: 1,100 with --entries (otherwise default 1,10,100,1000)"),
        option_text("servers", "A,B", &choice->names,
                    "the servers to run (" CATALOG_NAMES
                    "; none with --entries, otherwise default all)"),
        server_list_option(&choice->given, "run this one too, with its port in $PORT"),
        option_text("entries", "PATH", &choice->class.path,
                    "build each submission in this folder or archive, run it in the sandbox, and "
                    "score it against subhuntd"),
        bot_no_sandbox_option(&choice->class.confinement),
        plan_think_option(plan),
        option_double("duration", "SECONDS", &plan->duration, PLAN_MIN_SECONDS, PLAN_MAX_SECONDS,
                      "the measured time of each run: by default 1, or at least 4 with --think"),
        option_double("warmup", "SECONDS", &plan->warmup, 0, PLAN_MAX_SECONDS,
                      "run this long before measuring: by default 0.25, or 0.5 with --entries"),
        option_double(
            "ramp", "SECONDS", &plan->ramp, 0, PLAN_MAX_SECONDS,
            "let the clients arrive over this time: by default 0, or the warm-up with --entries"),
        option_double("timeout", "SECONDS", &plan->timeout, PLAN_MIN_SECONDS, PLAN_MAX_SECONDS,
                      "give up on a reply after this time: by default 10, or 3 with --entries"),
        option_int(
            "repeats", "N", &comparison->repeats, 1, SPREAD_MAX_REPEATS,
            "runs of each server at each number of clients: by default 3, or 1 with --entries"),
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
            "(floor), tcpserver and socat running subhuntd, and your own.\n"
            "With --entries it scores a class's servers, one after another. Rows of other\n"
            "names in --out then stay, unless --overwrite is given.",
        .examples = "  hunch-bench compare --servers iterative,fork --think 200 --repeats 1\n"
                    "  hunch-bench compare --servers fork,epoll --server 'mine=./server $PORT'\n"
                    "  hunch-bench compare --workload churn --clients 1,64 --out report\n"
                    "  hunch-bench compare --entries class.zip --out marks\n",
        .options = options,
    };
    run_options_parse(run, &command, argc, argv);
    plan->workload = (WorkloadKind)workload;
    fill_in_defaults(comparison, choice->class.path != NULL);
    run->accumulates = choice->class.path != NULL;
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
    comparison->plan.duration = comparison->plan.warmup = NOT_GIVEN;
    comparison->plan.ramp = comparison->plan.timeout = NOT_GIVEN;
    comparison->repeats = NOT_GIVEN;
    ServerChoice choice = {0};
    RunOptions run = {0};
    parse(comparison, &choice, &run, argc, argv);
    json_t *skipped = json_array();
    const ExitStatus status = compare(comparison, &choice, &run, skipped);
    json_decref(skipped);
    free(comparison);
    return status;
}
