#include "os/cpu/team.h"

#include "base/macros.h"

#include <omp.h>
#include <stdlib.h>

cpu_set_t team_cores(void)
{
    cpu_set_t cores = {0};
    sched_getaffinity(0, sizeof cores, &cores);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count <= CPU_SETSIZE) {
            omp_get_place_proc_ids(place, ids);
            for (int i = 0; i < count; i++) {
                CPU_SET((size_t)ids[i], &cores);
            }
        }
    }
    return cores;
}

int team_default_size(int cores)
{
    const char *setting = getenv("OMP_NUM_THREADS");
    const int size = setting && setting[0] ? omp_get_max_threads() : cores;
    return MAX(1, MIN(size, omp_get_thread_limit()));
}

void team_start(int size)
{
    /* The barrier keeps the compiler from dropping the region. */
#pragma omp parallel num_threads(size)
    {
#pragma omp barrier
    }
}
