/* sim/bots/bulls_bot.h: a bot that guesses at Bulls and Cows. */
#pragma once

#include "bots/bot.h"
#include "bulls/tree/tree.h"
#include "report/run_options.h"
#include "sim/jobs/job.h"

typedef struct {
    int guesses;       /* that found the secret; 0 if the game was lost or forfeited */
    Forfeit forfeit;   /* FORFEIT_NONE if the game was played out */
    bool ignored_over; /* it then gave no answer to OVER in time, which does not cost the game */
    BullsCode guess_list[2 * BULLS_MAX_DIGITS]; /* the first `guesses` are set */
} BullsBotGame;

/* Plays one game with a bot that was opened for "bulls". `seed` must not reveal the secret.
 * The bot gets the digits 0 to K-1, whatever the alphabet. */
void bulls_bot_play(Bot *bot, BullsRules rules, const BullsCode *secret, uint64_t seed,
                    BullsBotGame *game);

/* Everything is borrowed. */
typedef struct {
    const BotSpec *spec;
    BotTimes times;
    Confinement confinement;
    BullsRules rules;
    int sample_size;       /* the same sample as a PlayoutPlan draws; 0 plays every secret once */
    const RunOptions *run; /* for the seed, the jobs and the progress bar */
    Tree *tree;            /* an empty tree that gets the strategy, or NULL */
} BullsBotPlan;

/* After this many games in a row that end in a timeout, also one after OVER, or in a failed
 * restart, no more are played. */
enum { BULLS_BOT_MAX_TIMEOUTS = 20 };

typedef struct {
    Tally tally;    /* the secrets that it found */
    int64_t failed; /* the others: lost, forfeited or unplayed */
    int64_t unplayed;
    int64_t forfeits[FORFEIT_CAUSE_COUNT];
    Forfeit first_forfeits[FORFEIT_CAUSE_COUNT];
    Error no_tree; /* why the plan's tree is not a whole strategy, or empty */
    bool varies;   /* that tree showed that it is not deterministic */
} BullsBotResult;

/* Plays those secrets, with one copy of the bot for each job. They come in a shuffled order, so the
 * last secret does not give the next away. A bot that does not start gives JOB_FAILED, and so
 * does a shortage of our own. */
JobStatus bulls_bot_measure(const BullsBotPlan *plan, BullsBotResult *result, Error *error);
