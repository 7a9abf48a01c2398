/* apps/bulls/play_options.h: the options that decide a session's games, which a command line and
 * the address of the web page share. */
#pragma once

#include "apps/bulls/session.h"
#include "cli/rules_options.h"
#include "cli/seed.h"

typedef struct {
    RulesOptions rules;
    Seed seed;
    const char *solvers[HEURISTIC_LIMIT + 2]; /* by their numbers, and then NULL */
    Option rows[5];
} PlayOptions;

/* Returns one row that stands for the options of the session's kind, which must be set. Neither
 * `options` nor `session` may move from here on. */
Option play_options_start(PlayOptions *options, BullsSession *session);

/* After parsing, it checks the rules, settles the seed and hands both to the session. */
bool play_options_apply(PlayOptions *options, BullsSession *session, Error *error);
