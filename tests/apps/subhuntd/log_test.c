#include "apps/subhuntd/activity_log.h"
#include "base/number.h"
#include "os/net/channel.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { READER, WRITER, LINES = 3000 };

static const char message[] = "a line of some length, which a terminal may take in two pieces";

/* Writes while nobody reads, and then catches up. Every line must be whole, or be counted. */
static void expect_survives_stall(Log *log, const int ends[2])
{
    for (int i = 0; i < LINES; i++) {
        log_line(log, "%s", message);
    }
    cr_expect_gt(log->dropped, 0);
    cr_expect_eq(fcntl(ends[WRITER], F_GETFL) & O_NONBLOCK, 0);

    Channel reader;
    channel_open(&reader, ends[READER], -1);
    int written = LINES;
    int accounted = 0;
    int torn = 0;
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    while (accounted < written && clock_now() < deadline) {
        Span line;
        Span before;
        int dropped = 0;
        if (channel_read(&reader, clock_after(0.01), &line) != CHANNEL_OK) {
            log_line(log, "%s", message);
            written++;
        } else if (span_cut(line, ' ', &before, &line) && span_is(line, message)) {
            accounted++;
        } else if (span_cut(line, '=', &before, &line) && span_is(before, "dropped lines") &&
                   number_parse_int(line, 1, written, &dropped) == NUMBER_OK) {
            accounted += dropped;
        } else {
            torn++;
        }
    }
    cr_expect_eq(accounted, written);
    cr_expect_eq(torn, 0);
}

Test(subhuntd_log_sinks, a_stalled_pipe_socket_or_terminal_costs_lines_and_nothing_else)
{
    int ends[3][2];
    cr_assert_eq(pipe(ends[0]), 0);
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends[1]), 0);
    ends[2][READER] = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert_eq(unlockpt(ends[2][READER]), 0);
    ends[2][WRITER] = open(ptsname(ends[2][READER]), O_WRONLY | O_NOCTTY);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Log log;
        log_open(&log, ends[i][WRITER]);
        expect_survives_stall(&log, ends[i]);
    }
    Log shared = {.kind = LOG_SHARED, .descriptor = ends[0][WRITER]};
    expect_survives_stall(&shared, ends[0]);
}

Test(subhuntd_log_sinks, a_forged_summary_of_a_game_is_ignored)
{
    const int file = open(scratch_path("log"), O_WRONLY | O_CREAT, 0600);
    ActivityLog activity = {0};
    log_open(&activity.log, file);
    ConnectionInfo info = activity_log_connect(&activity, &(Address){0});
    const GameSummary games[] = {{.opponent = 1000},
                                 {.reason = 1000},
                                 {.reason = END_SCORE, .result = 1000},
                                 {.reason = END_SCORE, .result = RESULT_WIN, .turns = 12}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        activity_log_game(&activity, &info, &games[i]);
    }
    activity_log_totals(&activity);
    close(file);
    const char *log = scratch_read("log");
    cr_expect_eq(occurrences(log, "\n"), 2, "%s", log);
    expect_contains(log, " result=win reason=score\n");
    expect_contains(log, " games=1 won=1 lost=0 abandoned=0 turns=12\n");
}
