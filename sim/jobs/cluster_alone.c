/* A cluster of one process. */
#include "sim/jobs/cluster.h"

#include "os/cpu/team.h"
#include "report/run_options.h"

bool cluster_join(void)
{
    return true;
}

void cluster_leave(void)
{
}

int cluster_size(void)
{
    return 1;
}

int cluster_core_share(void)
{
    const cpu_set_t cores = team_cores();
    const int quota = run_options_quota();
    return MAX(1, MIN(CPU_COUNT(&cores), quota));
}

void cluster_feed(JobQueue *queue)
{
    (void)queue;
}
