/* sim/bulls/solve/comparison_report.h: the tables, notes, logs and JSON of ranked comparisons. */
#pragma once

#include "report/report.h"
#include "sim/bulls/solve/comparison.h"

/* It starts with the report's title. `optimum` is the least mean for the loosest rules that anyone
 * played by, or NAN if it is not known. */
void comparison_report(Report *report, const SolverComparison *comparison, double optimum);

/* A new object, once that has been called. */
json_t *comparison_json(const Report *report, const SolverComparison *comparison);

/* Both in one, for comparisons of the same solvers at increasing digit counts. */
json_t *comparison_report_range(Report *report, const SolverComparison *comparisons, int count);
