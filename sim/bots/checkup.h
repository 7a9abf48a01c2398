/* sim/bots/checkup.h: puts a bot through a few games, and finds out what is wrong with it. */
#pragma once

#include "bots/bot.h"
#include "bulls/rules.h"
#include "report/finding.h"
#include "subhunt/rules.h"

typedef enum { CHECK_SUBHUNT, CHECK_BULLS } CheckedGame;

typedef struct {
    Launch launch;
    const char *problem;  /* borrowed; why an entry would be set aside untried, or NULL */
    Excerpt build_errors; /* that go with the problem */
    BotTimes times;
    CheckedGame game;
    bool game_is_default;   /* nothing on the command line chose it */
    bool may_be_submission; /* the command is a file that the shell cannot run by that name */
    SubhuntRules board;     /* of the contest */
    BullsRules bulls;       /* likewise */
    int games;              /* ordinary ones */
    uint64_t seed;
} CheckupPlan;

enum { CHECKUP_MAX_FINDINGS = 12 };

/* A failure shows in an ordinary run. A warning needs other settings, or costs no game. */
typedef struct {
    size_t count;
    Finding findings[CHECKUP_MAX_FINDINGS];
} CheckupResult;

/* Prints each finding as it is made, unless `text` is NULL, and stops at the first failure. After
 * Ctrl-C it adds no more. Nor does it after a failure of our own, for which it returns false. */
bool checkup_run(const CheckupPlan *plan, FILE *text, CheckupResult *result, Error *error);
