/* sim/bots/checkup.h: puts a bot through a few games, and finds out what is wrong with it. */
#pragma once

#include "bots/bot.h"
#include "bulls/rules.h"
#include "report/report.h"
#include "subhunt/rules.h"

typedef enum { CHECK_SUBHUNT, CHECK_BULLS } CheckedGame;

/* A problem shows in an ordinary run. A warning needs other settings, or costs no game. */
typedef enum { FINDING_OK, FINDING_WARNING, FINDING_PROBLEM } Severity;

typedef struct {
    Launch launch;
    const char *problem; /* borrowed; why an entry would be set aside untried, or NULL */
    BotTimes times;
    CheckedGame game;
    SubhuntRules board; /* of the contest */
    BullsRules bulls;   /* likewise */
    int games;          /* ordinary ones */
    uint64_t seed;
} CheckupPlan;

typedef struct {
    json_t *findings; /* a new list */
    Severity worst;
    Error gravest; /* the first finding of that severity */
} CheckupResult;

/* Tells each finding in the report as it is made, and stops at the first problem. After Ctrl-C it
 * tells nothing more. Nor does it after a failure of our own, for which it returns false. */
bool checkup_run(const CheckupPlan *plan, Report *report, CheckupResult *result, Error *error);
