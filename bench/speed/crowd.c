#include "bench/speed/crowd.h"

#include "bench/compare/trial.h"

#include <math.h>

static int64_t all_errors(const LoadResult *result)
{
    return result_errors(result) + result->failures[FAILURE_LOCAL];
}

static double churn_rate(Speed *speed, const LoadPlan *churn, LoadResult *result, int64_t *errors)
{
    Progress progress = progress_start(speed->run->quiet);
    speed->ok = speed->ok && generator_run(churn, &progress, "", result, &speed->error);
    *errors += all_errors(result);
    return result_per_second(result, result->games);
}

CrowdFigures crowd_measure(Speed *speed, int clients, LoadPlan churn)
{
    CrowdFigures figures = {NAN, NAN, NAN, NAN, 0};
    Server server;
    const ServerPlan launch = {.program = catalog_server(SERVER_FORK),
                               .clients = clients + churn.clients};
    speed->ok = speed->ok && server_launch(&server, &launch, &speed->error);
    if (!speed->ok) {
        return figures;
    }
    LoadResult result = {0};
    plan_aim(&churn, &server);
    figures.short_alone = churn_rate(speed, &churn, &result, &figures.errors);
    const LoadPlan idle = {.server = &server, .clients = clients};
    Generator *crowd = speed->ok ? trial_hold(&idle, &speed->error) : NULL;
    speed->ok = crowd != NULL;
    if (crowd) {
        if (generator_await_players(crowd, clients, NO_DEADLINE) == clients) {
            figures.short_in_crowd = churn_rate(speed, &churn, &result, &figures.errors);
            figures.mib = server_stats(&server).kib / KIB_PER_MIB;
        }
        generator_finish(crowd, &result);
        figures.errors += all_errors(&result) + result.unserved;
        figures.seating_seconds = result.all_in_game_seconds;
    }
    server_stop(&server);
    return figures;
}
