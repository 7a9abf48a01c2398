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
#include "sim/bots/bulls_bot.h"

/* Everything is borrowed. */
typedef struct {
    const BotSpec *spec;
    BotTimes times;
    Confinement confinement;
    BullsRules rules;
    int sample_size;        /* the same sample as a PlayoutPlan draws; 0 asks for every secret */
    uint64_t secrets_seed;  /* the PlayoutPlan's sample_seed */
    Nanoseconds total_time; /* for all games together; 0 for no limit */
    const RunOptions *options;
} BotRunPlan;

/* What was said up to a failure. Only an entry's dialogue is kept. */
typedef struct {
    Excerpt dialogue;
    Excerpt log;
} BotScene;

/* A game that was won, to show to the bot's author. */
typedef struct {
    BullsCode secret;
    BullsBotGame game;
} ShownGame;

/* In a list of games, the character of one that failed. A game won in k guesses has that plus k. */
enum { GAME_FAILED = '@' };

typedef struct {
    Tally tally;      /* the secrets that it found */
    int64_t failed;   /* the others: lost, forfeited or unplayed */
    int64_t unplayed; /* because it was set aside, as bots/conduct.h says, or ran out of time */
    bool out_of_time;
    Forfeit no_start; /* why an entry played no game at all, or FORFEIT_NONE */
    int64_t forfeits[FORFEIT_CAUSE_COUNT];
    Forfeit first_forfeits[FORFEIT_CAUSE_COUNT];
    BotScene scenes[FORFEIT_CAUSE_COUNT]; /* of those; under FORFEIT_NONE, the first lost game */
    Forfeit after_over;                   /* the first time that it did not ask for the next game */
    ShownGame longest;
    Excerpt log_end;
    Buffer games; /* owned; a character for each game, in the order of the secrets */
    BotThinking thinking;
    bool varies;    /* it is not one strategy, so these figures are from independent draws */
    bool broke_off; /* it forfeited or gave up a game, which another run might have won */
    Error no_tree;  /* why its games are not a whole strategy, or empty */
    Buffer log;     /* owned; it stays empty without --out */
} BotRun;

/* Plays with one copy of the bot for each job. Unless the plan has a sample, the empty `tree` gets
 * the guesses, and the caller frees it. A command that does not start fails the run, as do Ctrl-C
 * and a shortage of our own. An entry that does not start has `no_start`, with the scene of
 * FORFEIT_START. Either way bot_run_free must follow. */
bool bot_run_play(const BotRunPlan *plan, BotRun *run, Tree *tree, Error *error);

int64_t bot_run_forfeits(const BotRun *run);

/* The games in which it gave up, or used all its attempts. */
int64_t bot_run_lost(const BotRun *run);

/* Its time for a move, or NAN if it was never asked for one. */
double bot_run_mean_ms(const BotRun *run);
double bot_run_longest_ms(const BotRun *run);

void bot_run_free(BotRun *run);
