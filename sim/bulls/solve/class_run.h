/* sim/bulls/solve/class_run.h: a class's bots, from the download to the marks.
 *
 * All entries of a run meet the same secrets, and those exist only once the entries are frozen. A
 * log can show them to a student, so a later run draws others. Its rows can stand beside the stored
 * ones because both are means over as many fair draws, under the same rules and clocks. */
#pragma once

#include "report/report.h"
#include "sim/bulls/solve/request.h"

/* Returns the summary, or NULL. `optimum` is the least mean for the bots' rules, or NAN. */
json_t *class_run(const SolveRequest *request, double optimum, Report *report, Error *error);
