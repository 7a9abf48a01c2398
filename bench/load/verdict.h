/* bench/load/verdict.h: whether a run passed, and how far its figures can be trusted. */
#pragma once

#include "bench/load/plan.h"
#include "bench/load/result.h"
#include "report/report.h"

typedef struct {
    double max_p99_ms; /* 0 for no limit */
    int64_t max_errors;
    bool errors_given; /* by the user, whose limit is not to be met by leaving clients out */
} LoadLimits;

enum { VERDICT_MAX_REASONS = 8 };

/* Why something failed, the weightiest reason first. A zeroed LoadVerdict is a pass. */
typedef struct {
    int count;
    Error reasons[VERDICT_MAX_REASONS];
} LoadVerdict;

/* A reason beyond VERDICT_MAX_REASONS is left out. */
void verdict_add(LoadVerdict *verdict, const char *format, ...) PRINTF_LIKE(2, 3);

/* A stall fails a run whatever the limits. */
LoadVerdict verdict_of(const LoadPlan *plan, const LoadResult *result, LoadLimits limits);

/* If it did not, the error gives the weightiest reason. */
bool verdict_passed(const LoadPlan *plan, const LoadResult *result, LoadLimits limits,
                    Error *error);

/* Whether the generator's own lateness is large enough to explain much of the p99 of turns. */
bool verdict_lag_rivals_latency(const LoadResult *result);

/* Whether clearly fewer turns were answered than a fixed rate asked for. */
bool verdict_fell_behind(const LoadPlan *plan, const LoadResult *result);

/* How every command ends, so that no failure looks like a pass. It is like report_finish, and the
 * reasons go to the top of the page, into the summary and to stderr. */
ExitStatus verdict_report(const LoadVerdict *verdict, Report *report, json_t *summary);

/* For an open report that has no figures to show. The page gets the error too, where it would
 * otherwise go on showing an earlier run, unless the user called the work off. */
ExitStatus verdict_report_error(const Error *error, Report *report, const char *title);
