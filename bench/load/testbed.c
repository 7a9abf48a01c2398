#include "bench/load/testbed.h"

#include "bench/load/generator.h"
#include "bench/load/load_report.h"
#include "cli/connect_option.h"

#include <unistd.h>

static bool check_together(const Testbed *testbed, Error *error)
{
    if (testbed->given.count + (testbed->endpoint.host[0] != '\0') > 1) {
        return error_set(error, "give one --server or --connect; compare takes several servers");
    }
    if (testbed->plan.workload == WORKLOAD_IDLE && testbed->limits.max_p99_ms > 0) {
        return error_set(error, "--max-p99 needs the workload play or churn: idle takes no turns");
    }
    return plan_check(&testbed->plan, error);
}

void testbed_parse(Testbed *testbed, const Command *command, int argc, char **argv)
{
    LoadPlan *plan = &testbed->plan;
    int workload = WORKLOAD_PLAY;
    LoadLimits *limits = &testbed->limits;
    limits->max_errors = -1;
    const double usual_duration = plan->duration;
    const ShortText duration_help = short_text(
        "the measured time: by default %g, or twice --think if that is longer", usual_duration);
    plan->duration = 0;
    const Option options[] = {
        option_group(command->options),
        connect_option(&testbed->endpoint, "test this server instead of starting subhuntd"),
        server_list_option(&testbed->given, "start this one instead, with its port in $PORT"),
        option_int("clients", "N", &plan->clients, 1, PLAN_MAX_CLIENTS, "connections at once"),
        option_double("duration", "SECONDS", &plan->duration, PLAN_MIN_SECONDS, PLAN_MAX_SECONDS,
                      duration_help.text),
        option_double("warmup", "SECONDS", &plan->warmup, 0, PLAN_MAX_SECONDS,
                      "run this long before measuring"),
        option_double("ramp", "SECONDS", &plan->ramp, 0, PLAN_MAX_SECONDS,
                      "let the clients arrive over this time"),
        plan_think_option(plan),
        option_choice("workload", "NAME", &workload, workload_names, "what each client does"),
        option_int("turns", "N", &plan->turns, 1, 2000,
                   "surrender each game after N turns on average"),
        option_double("timeout", "SECONDS", &plan->timeout, PLAN_MIN_SECONDS, PLAN_MAX_SECONDS,
                      "give up on a reply after this time"),
        option_double("max-p99", "MS", &limits->max_p99_ms, 0.001, 1e6,
                      "the limit for the 99th percentile of turns"),
        option_int64("max-errors", "N", &limits->max_errors, 0, 1000000000000,
                     "the limit for errors, which is 0 unless given"),
        option_flag("no-check", &plan->unchecked, "accept replies that break the rules"),
        {0},
    };
    Command whole = *command;
    whole.options = options;
    run_options_parse(&testbed->run, &whole, argc, argv);
    limits->errors_given = limits->max_errors >= 0;
    limits->max_errors = MAX(limits->max_errors, 0);
    plan->workload = (WorkloadKind)workload;
    plan->duration =
        plan->duration > 0 ? plan->duration : plan_default_duration(plan, usual_duration);
    plan->jobs = MIN(testbed->run.jobs, plan->clients);
    plan->seed = testbed->run.seed.value;
    Error error;
    if (!check_together(testbed, &error)) {
        program_exit(program_misused(&error));
    }
}

/* A name may stand for several addresses, and only trying them shows which is the server's. */
static bool find_server(const Endpoint *endpoint, LoadPlan *plan, Error *error)
{
    if (!span_is(span_of(endpoint->host), "localhost") &&
        address_parse(endpoint->host, endpoint->port, &plan->address, error)) {
        return true;
    }
    const int probe = endpoint_connect(endpoint, clock_after(plan->timeout), &plan->address, error);
    return probe >= 0 && close(probe) == 0;
}

static bool has_own_server(const Testbed *testbed)
{
    return testbed->endpoint.host[0] == '\0';
}

static bool start_server(Testbed *testbed, Error *error)
{
    const ServerList *given = &testbed->given;
    const ServerPlan own = {.program = given->count > 0 ? &given->programs[0]
                                                        : catalog_server(SERVER_FORK),
                            .clients = testbed->plan.clients,
                            .seed = testbed->plan.seed};
    if (!server_launch(&testbed->server, &own, error)) {
        server_quote_output(&testbed->server, error);
        return false;
    }
    plan_aim(&testbed->plan, &testbed->server);
    return true;
}

/* After a failure, the cause may well be in what the server said. */
static void stop_server(Testbed *testbed, ExitStatus outcome)
{
    Server *server = &testbed->server;
    server_stop(server);
    if (outcome != STATUS_DONE && result_errors(&testbed->result) > 0 &&
        server->last_lines.count > 0) {
        program_warn("the server's last lines:");
        for (int i = 0; i < server->last_lines.count; i++) {
            fprintf(stderr, "    %s\n", server->last_lines.lines[i]);
        }
    }
}

ExitStatus testbed_run(Testbed *testbed, const char *name, ExitStatus (*work)(Testbed *testbed))
{
    Error error;
    LoadPlan *plan = &testbed->plan;
    if (!report_open(&testbed->report, &testbed->run, name, &error)) {
        return program_fail(&error);
    }
    if (!generator_reserve(plan->clients, plan->jobs, &error) ||
        !(has_own_server(testbed) ? start_server(testbed, &error)
                                  : find_server(&testbed->endpoint, plan, &error))) {
        return verdict_report_error(&error, &testbed->report, testbed->title);
    }
    const ExitStatus status = work(testbed);
    if (has_own_server(testbed)) {
        stop_server(testbed, status);
    }
    return status;
}

void testbed_introduce(Testbed *testbed)
{
    const LoadPlan *plan = &testbed->plan;
    const ShortText own = short_text(
        "%s on loopback", testbed->given.count > 0 ? testbed->given.programs[0].name : "subhuntd");
    report_title(&testbed->report, "%s: %d client%s against %s", testbed->title, plan->clients,
                 text_plural(plan->clients),
                 has_own_server(testbed) ? own.text : address_format(&plan->address).text);
    load_report_subject(&testbed->report, plan);
}
