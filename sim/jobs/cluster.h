/* sim/jobs/cluster.h: the other machines. hunch-sim is linked with cluster_alone.c, which has none,
 * and hunch-sim-mpi with cluster_mpi.c.
 *
 * Only rank 0 runs the command, so only it reads options and writes files. The other ranks work on
 * whatever jobs it starts. */
#pragma once

#include "sim/jobs/queue.h"

/* The kinds of job that other ranks can be asked for, with NULL after the last. The program defines
 * it. A job of any other kind stays on rank 0. */
extern const JobKind *const cluster_kinds[];

/* True on rank 0, at once. On another rank it works until rank 0 leaves, and then returns false. */
bool cluster_join(void);

/* Every rank calls this last. */
void cluster_leave(void);

int cluster_size(void);

/* On rank 0, between jobs: the cores that each rank has to itself at the least, or 1. */
int cluster_core_share(void);

/* On rank 0: keeps the other ranks supplied from the queue until the job has ended. */
void cluster_feed(JobQueue *queue);
