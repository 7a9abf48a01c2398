/* report/progress.h: one live line on stderr, drawn only on a terminal. One thread at a time. */
#pragma once

#include "base/macros.h"
#include "os/clock.h"

#include <stdbool.h>

typedef struct {
    bool enabled;
    bool drawn;
    Nanoseconds start;
    Nanoseconds next_draw;
    int64_t done_at_start; /* set this when a run is resumed, to keep the time left honest */
} Progress;

Progress progress_start(bool quiet);

/* These may be called often: they draw ten times a second at most. */
void progress_bar(Progress *progress, const char *unit, int64_t done, int64_t total);
void progress_line(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);

/* Wipes the line. Call it before printing anything else. */
void progress_clear(Progress *progress);
