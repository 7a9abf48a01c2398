/* sim/bulls/solve/bot_run_report.h: what is told of a bot beyond its row in the ranking. */
#pragma once

#include "report/report.h"
#include "sim/bulls/solve/bot_run.h"

typedef struct {
    const char *name; /* borrowed */
    int number;       /* among the bots, from 1 */
    int digits;
    bool in_range; /* the bot played at other digit counts too */
} BotRunLabel;

/* Says whether it is one strategy and why it failed, and adds its log to the output. Returns a new
 * object, with the keys that only a bot has. */
json_t *bot_run_report(Report *report, const BotRun *run, BotRunLabel label);
