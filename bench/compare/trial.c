#include "bench/compare/trial.h"

#include <math.h>

enum { HOLD_SECONDS = 120, ENTRY_START_SECONDS = 15 };

static const double cost_seconds = 0.25;

/* How long we wait for a stranger to take one more client. A connection that found the server's
 * backlog full is tried again after a second. */
static const Nanoseconds patience = 1500 * MILLISECOND;

void trial_equalize(LoadPlan *plan)
{
    plan->turns = plan->workload == WORKLOAD_PLAY ? PLAN_USUAL_TURNS : 0;
}

static bool launch_for(Server *server, const ServerProgram *program, LoadPlan *plan,
                       LoadResult *result, Error *error)
{
    const ServerPlan wanted = {.program = program,
                               .start_seconds = program->entry ? ENTRY_START_SECONDS : 0,
                               .clients = plan->clients,
                               .seed = plan->seed};
    if (!server_launch(server, &wanted, error)) {
        result->server_lines = server->last_lines;
        server_quote_output(server, error);
        return false;
    }
    plan_aim(plan, server);
    /* A pool serves its first client long before it is full. */
    const Nanoseconds deadline = clock_after(plan->timeout);
    while (server_stats(server).processes < program->places && clock_now() < deadline) {
        clock_sleep(10 * MILLISECOND);
    }
    return true;
}

/* False after Ctrl-C, or if it was ended for breaking a limit, which its clients cannot tell. */
static bool stop(Server *server, const ServerProgram *program, LoadResult *result, Error *error)
{
    const int status = server_stop(server);
    result->server_lines = server->last_lines;
    if (result->interrupted) {
        return error_set(error, "interrupted");
    }
    return server->process.excess == EXCESS_NONE ||
           error_set(error, "the server %s %s", program->name,
                     server_describe_end(server, program, status).text);
}

bool trial_run(const ServerProgram *program, LoadPlan *plan, Progress *progress, const char *label,
               LoadResult *result, Error *error)
{
    Server server;
    if (!launch_for(&server, program, plan, result, error)) {
        return false;
    }
    const bool ran = generator_run(plan, progress, label, result, error);
    plan->server = NULL;
    return stop(&server, program, result, error) && ran;
}

Generator *trial_hold(const LoadPlan *plan, Error *error)
{
    LoadPlan idle = plan_default();
    plan_aim(&idle, plan->server);
    idle.clients = plan->clients;
    idle.seed = plan->seed;
    idle.unchecked = plan->unchecked;
    idle.timeout = plan->timeout;
    idle.workload = WORKLOAD_IDLE;
    idle.duration = HOLD_SECONDS;
    idle.patient = true;
    idle.queues = plan->queues;
    return generator_start(&idle, error);
}

static int await_players(const Generator *held, const ServerProgram *program, int clients)
{
    return generator_await_players(held,
                                   program->places > 0 ? MIN(program->places, clients) : clients,
                                   program->executable ? NO_DEADLINE : patience);
}

bool trial_memory(const ServerProgram *program, const LoadPlan *plan, LoadResult *result,
                  ServerMemory *memory, Error *error)
{
    *memory = (ServerMemory){0, NAN, NAN, NAN};
    LoadPlan aimed = *plan;
    Server server;
    if (!launch_for(&server, program, &aimed, result, error)) {
        return false;
    }
    const double alone = server_stats(&server).largest_kib;
    const double machine = process_stats_machine_kib();
    Generator *held = trial_hold(&aimed, error);
    if (held) {
        const int players = memory->players = await_players(held, program, plan->clients);
        if (players > 0 && generator_gauges(held)->errors == 0) {
            memory->machine_per_client = (process_stats_machine_kib() - machine) / players;
            memory->total = server_stats(&server).kib;
            memory->per_client = fmax(memory->total - alone, 0) / players;
        }
        generator_finish(held, result);
    }
    return stop(&server, program, result, error) && held;
}

static bool time_connections(const LoadPlan *plan, LoadResult *result, Error *error)
{
    LoadPlan churn = plan_default();
    plan_aim(&churn, plan->server);
    churn.seed = plan->seed;
    churn.unchecked = plan->unchecked;
    churn.timeout = plan->timeout;
    churn.workload = WORKLOAD_CHURN;
    churn.clients = 1;
    churn.duration = cost_seconds;
    Progress silent = progress_start(true);
    return generator_run(&churn, &silent, "", result, error);
}

bool trial_connection_cost(const ServerProgram *program, const LoadPlan *plan, LoadResult *result,
                           double *microseconds, Error *error)
{
    LoadPlan others = *plan;
    Server server;
    if (!launch_for(&server, program, &others, result, error)) {
        return false;
    }
    others.clients--;
    Generator *held = others.clients > 0 ? trial_hold(&others, error) : NULL;
    const bool seated = !held || await_players(held, program, others.clients) == others.clients;
    const bool ran = (held || others.clients == 0) && time_connections(&others, result, error);
    *microseconds = ran && seated && result->games > 0 && result_errors(result) == 0
                        ? result_microseconds(result, WAIT_GREETING, MEDIAN) +
                              result_microseconds(result, WAIT_NEW_GAME, MEDIAN)
                        : NAN;
    if (held) {
        generator_finish(held, NULL);
    }
    return stop(&server, program, result, error) && ran;
}
