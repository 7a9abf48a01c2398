#include "report/progress.h"

#include "tests/support/capture.h"
#include "tests/support/expect.h"

Test(progress, it_is_silent_off_a_terminal_and_counts_only_this_runs_work)
{
    capture_start();
    Progress progress = progress_start(false);
    progress.next_draw = 0;
    progress_bar(&progress, "games", 50, 100);
    progress_clear(&progress);
    cr_expect_str_empty(captured_err());

    /* Ten games took ten hours, so fifty more take fifty. */
    progress = (Progress){.enabled = true, .start = clock_now() - 36000 * SECOND};
    progress.done_at_start = 40;
    progress_bar(&progress, "games", 50, 100);
    progress_clear(&progress);
    const char *line = captured_err();
    expect_contains(line, "\r[##########          ]  50%  50 of 100 games  50:0");
    expect_contains(line, " left\033[K\r\033[K");
}
