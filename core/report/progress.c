#include "report/progress.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REDRAW_MS = 100, BAR_WIDTH = 20, LINE_SIZE = 200, MINUTE = 60, HOUR = 60 * MINUTE };

Progress progress_start(bool quiet)
{
    const char *terminal = getenv("TERM");
    const bool dumb = !terminal || strcmp(terminal, "dumb") == 0;
    const Nanoseconds now = clock_now();
    return (Progress){.enabled = !quiet && !dumb && isatty(STDERR_FILENO),
                      .start = now,
                      .next_draw = now + REDRAW_MS * MILLISECOND};
}

static bool is_due(const Progress *progress)
{
    return progress->enabled && clock_now() >= progress->next_draw;
}

void progress_line(Progress *progress, const char *format, ...)
{
    if (!is_due(progress)) {
        return;
    }
    char raw[LINE_SIZE];
    FORWARD_FORMAT(format, vsnprintf, raw, sizeof raw);

    /* A line that wrapped could not be wiped. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    char line[LINE_SIZE];
    text_copy_printable(line, window.ws_col > 0 ? MIN(window.ws_col, LINE_SIZE) : LINE_SIZE, raw);
    fprintf(stderr, "\r%s\033[K", line);
    progress->drawn = true;
    progress->next_draw = clock_now() + REDRAW_MS * MILLISECOND;
}

void progress_bar(Progress *progress, const char *unit, int64_t done, int64_t total)
{
    if (!is_due(progress) || done <= progress->done_at_start || done > total) {
        return;
    }
    const double share = (double)done / (double)total;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)(share * BAR_WIDTH));
    const double seconds_each =
        clock_seconds_since(progress->start) / (double)(done - progress->done_at_start);
    const int64_t left = (int64_t)(seconds_each * (double)(total - done)) + 1;
    progress_line(progress,
                  "[%-*s] %3.0f%%  %" PRId64 " of %" PRId64 " %s  %" PRId64 ":%02d:%02d left",
                  BAR_WIDTH, bar, 100.0 * share, done, total, unit, left / HOUR,
                  (int)(left % HOUR / MINUTE), (int)(left % MINUTE));
}

void progress_clear(Progress *progress)
{
    if (progress->drawn) {
        fputs("\r\033[K", stderr);
        progress->drawn = false;
    }
}
