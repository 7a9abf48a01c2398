/* bench/load/warnings.h: what the reader of a run's figures should know, whether it passed or not.
 */
#pragma once

#include "bench/load/plan.h"
#include "bench/load/result.h"
#include "report/report.h"

typedef enum {
    WARNING_FELL_BEHIND, /* of a fixed rate */
    WARNING_UNSERVED,
    WARNING_STILL_FILLING, /* the run ended while the server was still letting clients in */
    WARNING_BACKLOG,
    WARNING_OVERTIME,
    WARNING_GENERATOR, /* it shaped the figures, and not only the server */
} WarningKind;
enum { WARNING_KINDS = WARNING_GENERATOR + 1 };

/* A text is empty where that warning does not apply. */
typedef struct {
    Error of[WARNING_KINDS];
} LoadWarnings;

LoadWarnings warnings_of_run(const LoadPlan *plan, const LoadResult *result);

static inline bool warnings_have(const LoadWarnings *warnings, WarningKind kind)
{
    return warnings->of[kind].text[0] != '\0';
}

/* For a series of runs against one server. It keeps the first warning of each kind that the table
 * of such runs does not show, with `run` in front to say which run that was. */
void warnings_collect(LoadWarnings *series, const LoadWarnings *latest, const char *run);

/* Puts each on stderr, on the page and into the JSON array. */
void warnings_give(const LoadWarnings *warnings, Report *report, json_t *list);
