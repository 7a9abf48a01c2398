/* Ranks of one machine that may use the same cores. */
#include "os/cpu/cores.h"
#include "tests/support/expect.h"
#include "tests/support/tournament.h"

Test(mpi_cores, by_default_ranks_divide_the_cores_that_they_share)
{
    const int cores = MIN(cores_allowed(), cores_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
    const char *bot = scratch_text("mine=echo >>copies; %s", example_command("subhunt_bot.py"));
    run_json(ARGV("env", "-u", "OMP_NUM_THREADS", "sh", source_path("tests/mpi/local-mpirun.sh"),
                  "--bind-to", "none", "-n", "2", built_path("hunch-sim-mpi"), "tournament",
                  "--bot", bot, "--players", "random", "--games", scratch_text("%d", 2 * cores),
                  PATIENT, "--json"));
    cr_expect_eq(occurrences(scratch_read("copies"), "\n"), 2 * MAX(cores / 2, 1));
}
