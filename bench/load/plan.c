#include "bench/load/plan.h"

#include <math.h>
#include <stddef.h>

const char *const workload_names[] = {"play", "churn", "idle", NULL};

LoadPlan plan_default(void)
{
    return (LoadPlan){.clients = 100, .jobs = 1, .duration = 5, .timeout = 10};
}

void plan_aim(LoadPlan *plan, const Server *server)
{
    plan->server = server;
    plan->address = server->address;
}

int plan_socket(const LoadPlan *plan)
{
    return plan->server ? server_socket(plan->server)
                        : network_socket(NULL, plan->address.any.sa_family);
}

Option plan_think_option(LoadPlan *plan)
{
    return option_double("think", "MS", &plan->think_ms, 0, 600000,
                         "the mean pause of a client before each turn");
}

double plan_default_duration(const LoadPlan *plan, double usual)
{
    return fmax(usual, 2 * plan->think_ms / 1000);
}

double plan_offered_rate(const LoadPlan *plan)
{
    return plan->clients * 1000.0 / plan->think_ms;
}

bool plan_check(const LoadPlan *plan, Error *error)
{
    if (plan->ramp > plan->warmup + plan->duration) {
        return error_set(error, "--ramp %g is longer than --warmup and --duration together, %g s",
                         plan->ramp, plan->warmup + plan->duration);
    }
    if (plan->workload == WORKLOAD_IDLE && (plan->rate > 0 || plan->think_ms > 0)) {
        return error_set(error, "%s needs the workload play or churn: idle takes no turns",
                         plan->rate > 0 ? "--rate" : "--think");
    }
    if (plan->rate > 0 && plan->think_ms > 0) {
        return error_set(error, "--rate and --think both set the pace of the turns; give one");
    }
    if (plan->workload != WORKLOAD_PLAY && plan->turns > 0) {
        return error_set(error, "--turns needs the workload play, not %s",
                         workload_names[plan->workload]);
    }
    return true;
}
