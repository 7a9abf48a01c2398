/* os/cpu/core_claim.h: holds a thread, and the programs that it starts, to one core.
 *
 * The threads of one OpenMP team get different cores, if there are enough. Among the cores that are
 * left to it, a thread takes the one that the fewest threads of any hunch on this machine hold. So
 * separate runs and MPI ranks spread out. */
#pragma once

#include <sched.h>

typedef struct {
    int socket; /* its name tells other processes of the claim; -1 if none could be had */
    cpu_set_t earlier_cores;
} CoreClaim;

CoreClaim core_claim(void);

/* The same thread must call it. */
void core_release(const CoreClaim *claim);
