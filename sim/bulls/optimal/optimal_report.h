/* sim/bulls/optimal/optimal_report.h: what `optimal` says about the outcome of a search. */
#pragma once

#include "bulls/optimal/optimal.h"
#include "report/report.h"

typedef enum { STOP_FINISHED, STOP_OUT_OF_TIME, STOP_INTERRUPTED } StopReason;

typedef struct {
    OptimalResult result;
    bool resumed;
    StopReason stop_reason;
    double seconds;       /* of this run */
    double seconds_left;  /* for the proof, or NAN */
    const char *saved_in; /* the checkpoint, or NULL if none was written at the end */
    const char *kept_in;  /* the tree file, if it was left alone for being better; or NULL */
    Tally kept;           /* of that file */
} SearchOutcome;

/* "40 s", "3 hours" or "2000 years": no more figures than an estimate deserves. */
ShortText rough_duration(double seconds);

/* Adds everything from the title on, and returns the summary as a new JSON object. */
json_t *optimal_report(Report *report, const OptimalSettings *settings,
                       const SearchOutcome *outcome);
