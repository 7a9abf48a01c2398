/* bench/load/load_report.h: the tables, plots and JSON of one run. */
#pragma once

#include "bench/load/plan.h"
#include "bench/load/result.h"
#include "report/report.h"

/* Follows report_title, and returns the summary for report_finish. */
json_t *load_report(Report *report, const LoadPlan *plan, const LoadResult *result);
