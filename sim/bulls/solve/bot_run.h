/* sim/bulls/solve/bot_run.h: a bot's games at one size, played so that memory gains it nothing.
 *
 * A bot that meets each secret once could rule out those that it has met. So such games count only
 * while they form one strategy, in which the same answers lead to the same guess. No such strategy
 * can beat the optimum, however the bot came by it. At the first guess that differs they are
 * dropped, and the bot plays as many games on secrets that are drawn independently. */
#pragma once

#include "bots/conduct.h"
#include "bulls/tree/tree.h"
#include "report/run_options.h"

/* Everything is borrowed. */
typedef struct {
    const BotSpec *spec;
    BotTimes times;
    Confinement confinement;
    BullsRules rules;
    int sample_size;       /* the same sample as a PlayoutPlan draws; 0 asks for every secret */
    uint64_t secrets_seed; /* the PlayoutPlan's sample_seed */
    const RunOptions *options;
} BotRunPlan;

typedef struct {
    Tally tally;      /* the secrets that it found */
    int64_t failed;   /* the others: lost, forfeited or unplayed */
    int64_t unplayed; /* because it was set aside, as bots/conduct.h says */
    int64_t forfeits[FORFEIT_CAUSE_COUNT];
    Forfeit first_forfeits[FORFEIT_CAUSE_COUNT];
    BotThinking thinking;
    bool varies;    /* it is not one strategy, so these figures are from independent draws */
    bool broke_off; /* it forfeited or gave up a game, which another run might have won */
    Error no_tree;  /* why its games are not a whole strategy, or empty */
    Buffer log;     /* owned; it stays empty without --out */
} BotRun;

/* Plays with one copy of the bot for each job. Unless the plan has a sample, the empty `tree` gets
 * the guesses, and the caller frees it. A bot that does not start fails the run, as do Ctrl-C and a
 * shortage of our own. Either way bot_run_free must follow. */
bool bot_run_play(const BotRunPlan *plan, BotRun *run, Tree *tree, Error *error);

int64_t bot_run_forfeits(const BotRun *run);

/* Its time for a move, or NAN if it was never asked for one. */
double bot_run_mean_ms(const BotRun *run);
double bot_run_longest_ms(const BotRun *run);

void bot_run_free(BotRun *run);
