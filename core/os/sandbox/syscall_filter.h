/* os/sandbox/syscall_filter.h: what a program in the sandbox may not ask of the kernel.
 *
 * No call kills the program. One that would hide memory or reach outside fails as on a kernel that
 * lacks it, which runtimes expect. One that would only gain an advantage succeeds and does nothing.
 */
#pragma once

#include "os/process/footprint.h"

/* Returns a descriptor for bubblewrap's --seccomp, or -1 with the cause in errno. */
int syscall_filter_open(FootprintLimits limits);
