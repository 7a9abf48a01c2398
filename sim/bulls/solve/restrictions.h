/* sim/bulls/solve/restrictions.h: tells that --opening or --candidates-only held. */
#pragma once

#include "bulls/solvers/solver.h"
#include "report/report.h"

/* Says nothing if the solvers were free. */
void restrictions_say(Report *report, const SolverSettings *settings);

/* Adds `opening` and `candidates_only` to a summary, which may be NULL, and returns it. */
json_t *restrictions_add_keys(json_t *summary, const SolverSettings *settings);
