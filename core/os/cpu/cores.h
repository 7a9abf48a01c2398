/* os/cpu/cores.h: how much of the machine is ours. */
#pragma once

/* The cores that the calling thread may run on. */
int cores_allowed(void);

/* The smallest CPU quota of our cgroup and those above it, rounded up to whole cores, or INT_MAX.
 * The arguments are "/proc/self/cgroup" and "/sys/fs/cgroup". Both versions of cgroups are read. */
int cores_quota(const char *memberships, const char *mount);
