/* sim/jobs/team_options.h: the shared options of a command that works with OpenMP's threads. */
#pragma once

#include "report/run_options.h"

/* run_options_parse, but `jobs` defaults to OMP_NUM_THREADS or job_core_count. It then starts
 * OpenMP's team.
 *
 * hunch-bench does without it. Under OMP_PROC_BIND, OpenMP would bind its load generator and its
 * servers to one core. */
char **team_options_parse(RunOptions *options, const Command *command, int argc, char **argv);
