#include "os/cpu/cores.h"

#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <limits.h>
#include <sys/stat.h>

static int quota_with(const char *memberships)
{
    scratch_write("cgroup", memberships);
    return cores_quota(scratch_path("cgroup"), scratch_folder());
}

Test(cores, the_quota_is_the_least_on_the_way_up_in_either_version_of_cgroups)
{
    const char *const folders[] = {"a", "a/b", "free", "cpu,cpuacct"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        mkdir(scratch_path(folders[i]), S_IRWXU);
    }
    scratch_write("a/cpu.max", "250000 100000\n");
    scratch_write("a/b/cpu.max", "800000 100000\n");
    scratch_write("free/cpu.max", "max 100000\n");
    scratch_write("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    scratch_write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    cr_expect_eq(quota_with("0::/a/b\n"), 3);
    cr_expect_eq(quota_with("0::/free\n"), INT_MAX);
    /* A container may see its own cgroup at the mount, under a path that is the host's. */
    cr_expect_eq(quota_with("4:memory:/\n3:cpu,cpuacct:/docker/1f\n0::/\n"), 1);
    scratch_write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    cr_expect_eq(quota_with("3:cpu,cpuacct:/\n"), INT_MAX);
    cr_expect_eq(cores_quota(scratch_path("absent"), scratch_folder()), INT_MAX);
}
