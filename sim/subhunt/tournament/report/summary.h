/* sim/subhunt/tournament/report/summary.h: a tournament's results as sentences, tables and JSON. */
#pragma once

#include "report/report.h"
#include "sim/subhunt/tournament/standings.h"
#include "sim/subhunt/tournament/store/reader.h"

/* What this process did, which after --resume is not all. */
typedef struct {
    int64_t played;
    double seconds;
    bool complete; /* no game is missing */
} RunProgress;

/* Says everything, draws the plots and finishes the report. There must be a game. `files` is NULL
 * without --out. */
ExitStatus summary_report(Report *report, const Standings *standings, const RunFiles *files,
                          RunProgress progress);
