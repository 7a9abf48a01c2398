#include "bench/servers/process_stats.h"

#include "os/process/descendants.h"

#include <math.h>
#include <stdlib.h>

/* A forking server has a process for each client, and a load test has fewer clients than this. */
enum { MAX_DESCENDANTS = 1 << 20 };

static double sum_or_nan(const char *path, const char *keys)
{
    const int64_t sum = proc_sum(path, keys);
    return sum < 0 ? NAN : (double)sum;
}

static double status_sum(pid_t process, const char *keys)
{
    return sum_or_nan(short_text("/proc/%d/status", process).text, keys);
}

static void count_process(const Descendant *process, ProcessStats *stats)
{
    const ShortText status = proc_path(process, "status");
    const double share = sum_or_nan(proc_path(process, "smaps_rollup").text, "Pss_Anon:");
    const double page_tables = sum_or_nan(status.text, "VmPTE:");
    if (isnan(page_tables)) {
        stats->zombies += descendant_state(process) == 'Z';
        return;
    }
    stats->processes++;
    stats->kib += share + page_tables;
    stats->largest_kib = fmax(stats->largest_kib, sum_or_nan(status.text, "RssAnon: VmPTE:"));
    stats->descriptors += descendant_count_descriptors(process);
}

ProcessStats process_stats_of_descendants(pid_t process)
{
    Descendant *list = malloc(MAX_DESCENDANTS * sizeof *list);
    if (!list) {
        return (ProcessStats){.kib = NAN, .largest_kib = NAN};
    }
    ProcessStats stats = {0};
    const int count = descendants_list(process, list, MAX_DESCENDANTS);
    for (int i = 0; i < count; i++) {
        count_process(&list[i], &stats);
    }
    free(list);
    return stats;
}

double process_stats_resident_kib(pid_t process)
{
    return status_sum(process, "RssAnon: VmPTE:");
}

double process_stats_peak_kib(pid_t process)
{
    return status_sum(process, "VmHWM:");
}

double process_stats_machine_kib(void)
{
    return sum_or_nan("/proc/meminfo", "AnonPages: PageTables: KernelStack: SUnreclaim:");
}
