/* os/process/footprint.h: whether the descendants of this process take more than they may.
 *
 * It measures, where the kernel's limits will not do: one on address space stops Java, Go and Node
 * from starting, and a plain user may have no cgroup to set. */
#pragma once

#include "base/error.h"

enum {
    FOOTPRINT_MAX_PROCESSES = 1024,
    FOOTPRINT_THREADS_PER_PROCESS = 8,
    FOOTPRINT_SOCKET_KIB = 256, /* what a socket other than TCP can hold with the usual buffers */
};

/* What the kernel holds for a sandbox shows in no process. It is counted as memory, at the most
 * that it can hold. */
typedef struct {
    int shared_mib; /* for each anonymous shared mapping; the sandbox refuses a larger one */
    int tcp_kib;    /* for each TCP socket */
    const char *const *folders; /* each file in these costs 1 KiB; the list ends with NULL */
} KernelCharges;

/* For all of them together. 0 is no limit. */
typedef struct {
    int memory_mib; /* in use or swapped out, without the pages of programs and other files */
    int processes;  /* it also limits the threads, to FOOTPRINT_THREADS_PER_PROCESS times that */
    bool pausable;  /* they may have no timer that sends SIGCONT */
    KernelCharges charges; /* zeroed outside a sandbox */
} FootprintLimits;

typedef enum { EXCESS_NONE, EXCESS_MEMORY, EXCESS_PROCESSES, EXCESS_TIMER } Excess;

static inline bool footprint_is_limited(FootprintLimits limits)
{
    return limits.memory_mib > 0 || limits.processes > 0;
}

/* Fails if this kernel does not show what the limits are measured by. */
bool footprint_check_kernel(FootprintLimits limits, Error *error);

/* It neither allocates nor takes a lock, so a fork of a program with threads may call it. */
Excess footprint_excess(FootprintLimits limits);
