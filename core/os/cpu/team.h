/* os/cpu/team.h: OpenMP's threads, and the cores that they stand on. */
#pragma once

#include <sched.h>

/* The cores of the whole team. Under OMP_PROC_BIND or OMP_PLACES each thread has only some. */
cpu_set_t team_cores(void);

/* OMP_NUM_THREADS if it is set, and otherwise `cores`. */
int team_default_size(int cores);

/* Starts the threads that later parallel regions use. OpenMP ends the program if one cannot start,
 * so call this before any file is written. */
void team_start(int size);
