/* tests/support/tournament.h: what the tests of tournaments and bots share. */
#pragma once

#include "os/net/channel.h"
#include "tests/support/run.h"

#define TOURNAMENT(...) ARGV("hunch-sim", "tournament", __VA_ARGS__)

/* No test of a well-behaved bot may depend on the machine's load. */
#define PATIENT "--move-time", "100000"

/* The step through a table whose rows each start a program, which takes valgrind a second. */
static inline size_t row_step(void)
{
    return is_under_valgrind() ? 4 : 1;
}

const char *json_text_at(json_t *json, const char *path);

/* A shell command that runs sim/examples/NAME, which is a built program or a Python file. */
const char *example_command(const char *name);

/* A shell command that runs fakes/bad_bot with these arguments. */
const char *bad_bot_command(const char *arguments);

/* Makes a named pipe "lifeline". A bot that starts with `exec 9>lifeline` hands it to all of its
 * children, so the pipe closes when the last of them has gone. */
Channel *lifeline_open(void);
void expect_lifeline_closes(Channel *lifeline);

/* The two folders have the same games, the same figures and the same plots. */
void expect_same_run(const char *folder, const char *other);
