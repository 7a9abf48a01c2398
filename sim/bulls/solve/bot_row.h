/* sim/bulls/solve/bot_row.h: a bot's games as a row of JSON.
 *
 * Reports are written from rows, so that one which an earlier run stored is shown like a new one. A
 * row has the keys of `solvers`, and what only we read under `record`:
 *
 *   games     a character for each game, as in a BotRun
 *   draw      the same for two rows, if and only if their games had the same secrets
 *   failures  a finding for each kind of failure
 *   longest   an entry's longest win: each guess, with its answer
 *   log_end   the last lines of an entry's log
 *   terms     in a class, the options that its rank depends on */
#pragma once

#include "report/finding.h"
#include "sim/bulls/solve/bot_run.h"

/* Each returns a new object. One for an entry that was set aside has a `reason`, and no figures. */
json_t *bot_row(const BotRunPlan *plan, const BotRun *run, double seconds);
json_t *bot_row_absent(const char *reason);

/* The `draw` of games whose secrets came from this seed. */
ShortText bot_row_draw(uint64_t secrets_seed);

static inline bool row_is_absent(const json_t *row)
{
    return json_object_get(row, "reason") != NULL;
}

/* NULL for a built-in solver. */
static inline json_t *row_record(const json_t *row)
{
    return json_object_get(row, "record");
}

/* NAN for null. */
double row_number(const json_t *row, const char *key);

bool row_flag(const json_t *row, const char *key);

int64_t row_forfeits(const json_t *row);

/* As in "5.2100 ± 0.0700 guesses a game". */
ShortText row_describe_mean(const json_t *row);

/* False past the last one. */
bool row_failure(const json_t *row, size_t index, Finding *finding);
