/* tests/support/tournament.h: what the tests of tournaments and bots share. */
#pragma once

#include "tests/support/run.h"

#define TOURNAMENT(...) ARGV("hunch-sim", "tournament", __VA_ARGS__)

const char *json_text_at(json_t *json, const char *path);

/* A shell command that runs sim/examples/NAME, which is a built program or a Python file. */
const char *example_command(const char *name);

/* A shell command that runs fakes/bad_bot with these arguments. */
const char *bad_bot_command(const char *arguments);

/* The two folders have the same games, the same figures and the same plots. */
void expect_same_run(const char *folder, const char *other);
