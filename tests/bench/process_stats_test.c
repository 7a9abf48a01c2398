#include "bench/servers/process_stats.h"
#include "os/process/process.h"
#include "tests/support/expect.h"

#include <math.h>
#include <unistd.h>

Test(process_stats, a_process_is_weighed_while_it_lives_and_is_a_zombie_until_reaped)
{
    const ProcessPlan plan = {(const char *const[]){"/bin/cat", NULL}, NULL, STREAM_PIPE,
                              STREAM_PIPE, STREAM_NULL};
    Process cat;
    Error error;
    char echo = 0;
    cr_assert(process_start(&cat, &plan, &error), "%s", error.text);
    cr_assert(write(cat.input, "x", 1) == 1 && read(cat.output, &echo, 1) == 1);
    const pid_t pid = cat.pid;

    ProcessStats stats = process_stats_of_descendants(getpid());
    cr_expect(stats.processes == 1 && stats.zombies == 0);
    cr_expect_gt(stats.kib, 16);
    cr_expect_float_eq(stats.kib, process_stats_resident_kib(pid), stats.kib / 2);
    cr_expect_gt(process_stats_peak_kib(pid), 16);
    cr_expect_geq(stats.descriptors, 3);
    cr_expect_gt(process_stats_machine_kib(), stats.kib);

    process_close_input(&cat);
    process_wait(&cat, NO_DEADLINE);
    stats = process_stats_of_descendants(getpid());
    cr_expect(stats.processes == 0 && stats.zombies == 1);
    process_end(&cat);
    cr_expect_eq(process_stats_of_descendants(getpid()).zombies, 0);
    cr_expect(isnan(process_stats_resident_kib(pid)));
}
