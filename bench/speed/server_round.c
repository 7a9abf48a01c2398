#include "bench/speed/server_round.h"

#include "base/rng.h"
#include "bench/compare/trial.h"

#include <math.h>

static const double run_seconds = 0.6;
static const double warmup_seconds = 0.15;
static const double warmup_per_client = 0.0006;

typedef struct {
    ServerQuantity quantity;
    ServerKind kind;
    WorkloadKind workload;
    int clients;
} RateRun;

/* Servers that are close in speed run in the order A B B A, which cancels a drift in the machine's
 * speed. */
static const RateRun rate_runs[] = {
    {SHORT_FLOOR, SERVER_FLOOR, WORKLOAD_CHURN, FEW},
    {SHORT_FORK, SERVER_FORK, WORKLOAD_CHURN, FEW},
    {SHORT_FORK, SERVER_FORK, WORKLOAD_CHURN, FEW},
    {SHORT_FLOOR, SERVER_FLOOR, WORKLOAD_CHURN, FEW},
    {SHORT_TCPSERVER, SERVER_TCPSERVER, WORKLOAD_CHURN, FEW},
    {SHORT_SOCAT, SERVER_SOCAT, WORKLOAD_CHURN, FEW},
    {TURNS_1, SERVER_FORK, WORKLOAD_PLAY, 1},
    {TURNS_4, SERVER_FORK, WORKLOAD_PLAY, 4},
    {TURNS_16, SERVER_FORK, WORKLOAD_PLAY, 16},
    {TURNS_FEW_FLOOR, SERVER_FLOOR, WORKLOAD_PLAY, FEW},
    {TURNS_FEW, SERVER_FORK, WORKLOAD_PLAY, FEW},
    {TURNS_FEW, SERVER_FORK, WORKLOAD_PLAY, FEW},
    {TURNS_FEW_FLOOR, SERVER_FLOOR, WORKLOAD_PLAY, FEW},
    {TURNS_SEVERAL, SERVER_FORK, WORKLOAD_PLAY, SEVERAL},
    {TURNS_MANY_FLOOR, SERVER_FLOOR, WORKLOAD_PLAY, MANY},
    {TURNS_MANY, SERVER_FORK, WORKLOAD_PLAY, MANY},
    {TURNS_MANY, SERVER_FORK, WORKLOAD_PLAY, MANY},
    {TURNS_MANY_FLOOR, SERVER_FLOOR, WORKLOAD_PLAY, MANY},
};

typedef struct {
    Speed *speed;
    int number;
    Progress progress;
    ServerRound round;
    LoadResult result; /* of the latest run */
} RoundState;

static LoadPlan plan_for(const RoundState *state, WorkloadKind workload, int clients)
{
    LoadPlan plan = plan_default();
    plan.workload = workload;
    plan.clients = clients;
    plan.jobs = state->speed->run->jobs;
    plan.seed = rng_derive(state->speed->run->seed.value, (uint64_t)state->number) >> 1;
    plan.duration = run_seconds;
    plan.warmup = warmup_seconds + warmup_per_client * clients;
    trial_equalize(&plan);
    return plan;
}

/* Counts the errors of the latest run, and gives its rate. */
static double take_rate(RoundState *state, WorkloadKind workload)
{
    const LoadResult *result = &state->result;
    state->round.errors += result_errors(result) + result->failures[FAILURE_LOCAL];
    return result_per_second(result, workload == WORKLOAD_CHURN ? result->games : result->turns);
}

static bool is_installed(ServerKind kind)
{
    Error ignored;
    const ServerProgram *program = catalog_server(kind);
    return !program->package || catalog_is_installed(program, &ignored);
}

static void measure_rates(RoundState *state)
{
    Speed *speed = state->speed;
    for (size_t i = 0; speed->ok && i < COUNT_OF(rate_runs); i++) {
        const RateRun *run = &rate_runs[i];
        LoadPlan plan = plan_for(state, run->workload, run->clients);
        if (!is_installed(run->kind)) {
            continue;
        }
        speed->ok = trial_run(catalog_server(run->kind), &plan, &state->progress, "",
                              &state->result, &speed->error);
        const double rate = take_rate(state, run->workload);
        double *value = &state->round.values[run->quantity];
        *value = isnan(*value) ? rate : (*value + rate) / 2.0;
        if (run->quantity == TURNS_FEW) {
            state->round.values[GENERATOR_SHARE] =
                100.0 * state->result.cpu_seconds / (plan.warmup + plan.duration) / plan.jobs;
        }
    }
}

static void measure_memory(RoundState *state)
{
    Speed *speed = state->speed;
    const LoadPlan plan = plan_for(state, WORKLOAD_IDLE, MANY);
    double *values = state->round.values;
    /* The peers are slow to fill, and memory hardly varies. */
    const ServerKind last = state->number == 0 ? SERVER_SOCAT : SERVER_FLOOR;
    for (ServerKind kind = SERVER_FORK; speed->ok && kind <= last; kind++) {
        ServerMemory memory;
        if (!is_installed(kind)) {
            continue;
        }
        speed->ok =
            trial_memory(catalog_server(kind), &plan, &state->result, &memory, &speed->error);
        take_rate(state, WORKLOAD_IDLE);
        values[KIB_FORK + kind - SERVER_FORK] = memory.per_client;
        if (kind == SERVER_FORK) {
            values[MACHINE_KIB_FORK] = memory.machine_per_client;
            values[MIB_MANY] = memory.total / KIB_PER_MIB;
            values[SEATING_MANY] = state->result.all_in_game_seconds;
        } else if (kind == SERVER_FLOOR) {
            values[MACHINE_KIB_FLOOR] = memory.machine_per_client;
        }
    }
}

static void churn(RoundState *state, const Server *server, ServerQuantity quantity)
{
    Speed *speed = state->speed;
    LoadPlan plan = plan_for(state, WORKLOAD_CHURN, FEW);
    plan.address = server->address;
    plan.unchecked = false;
    speed->ok = generator_run(&plan, &state->progress, "", &state->result, &speed->error);
    state->round.values[quantity] = take_rate(state, WORKLOAD_CHURN);
}

static void measure_crowd(RoundState *state)
{
    Speed *speed = state->speed;
    Server server;
    const ServerPlan launch = {.program = catalog_server(SERVER_FORK), .clients = CROWD + FEW};
    speed->ok = speed->ok && server_launch(&server, &launch, &speed->error);
    if (!speed->ok) {
        return;
    }
    churn(state, &server, SHORT_ALONE);
    const LoadPlan plan = {.server = &server, .clients = CROWD};
    Generator *crowd = speed->ok ? trial_hold(&plan, &speed->error) : NULL;
    speed->ok = crowd != NULL;
    if (crowd) {
        if (generator_await_players(crowd, CROWD, NO_DEADLINE) == CROWD) {
            churn(state, &server, SHORT_IN_CROWD);
            state->round.values[MIB_CROWD] = server_stats(&server).kib / KIB_PER_MIB;
        }
        generator_finish(crowd, &state->result);
        take_rate(state, WORKLOAD_IDLE);
        state->round.errors += state->result.unserved;
        state->round.values[SEATING_CROWD] = state->result.all_in_game_seconds;
    }
    server_stop(&server);
}

ServerRound server_round_run(Speed *speed, int number, bool with_crowd)
{
    RoundState state = {speed, number, .progress = progress_start(speed->run->quiet)};
    for (int i = 0; i < QUANTITY_COUNT; i++) {
        state.round.values[i] = NAN;
    }
    measure_rates(&state);
    measure_memory(&state);
    if (with_crowd) {
        measure_crowd(&state);
    }
    return state.round;
}
