/* sim/bulls/solve/class_marks.h: the ranks of a class, how sure they are, and its marks. */
#pragma once

#include "report/report.h"
#include "sim/bulls/solve/comparison.h"

/* In both, the comparison has been ranked, and `optimum` is a mean or NAN. */

/* Gives each student's row its `status`, `rank`, `rank_best` and `rank_worst`, and its `excess`
 * over the optimum. It states who leads. */
void class_marks_prepare(Report *report, const SolverComparison *comparison, double optimum);

/* Tells of the yardstick and of those set aside, and writes the marks and the feedback pages. */
void class_marks_write(Report *report, const SolveRequest *request,
                       const SolverComparison *comparison, double optimum);
