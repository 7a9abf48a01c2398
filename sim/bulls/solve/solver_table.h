/* sim/bulls/solve/solver_table.h: the table of solvers, and how to read it. */
#pragma once

#include "report/report.h"
#include "sim/bulls/solve/comparison.h"

enum { SOLVER_MEAN_DECIMALS = 4, SOLVER_TIME_DECIMALS = 3 };

/* One table for all the comparisons, which must have been ranked. */
void solver_table_report(Report *report, const SolverComparison *comparisons, int count);
