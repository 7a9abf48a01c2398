/* bots/conduct.h: what becomes of a bot's failures over a run, in either game: when it is set
 * aside, and what its log keeps.
 *
 * A job packs a report after each game, and the collector takes the reports in the order of the
 * games. So the outcome is the same for any number of jobs or ranks. */
#pragma once

#include "bots/bot.h"

enum { FORFEITS_IN_A_ROW_LIMIT = 20, BOT_LOG_LIMIT = 1 << 20 };

/* What one game showed of one bot. The spans point into the bytes that it was taken from. */
typedef struct {
    BotThinking thinking;
    ForfeitCause cause; /* why the bot was stopped, or FORFEIT_NONE */
    bool after_over;    /* that was for not answering OVER with NEW, which is no forfeit */
    Span detail;        /* as in a Forfeit */
    Span log;           /* what it wrote to stderr since its last game */
} BotReport;

/* Appends the report of the game that has just ended, and clears the bot's clock, log and forfeit
 * for the next. The bytes hold no pointer, and need no alignment. */
void bot_report_pack(Bot *bot, Buffer *results);

/* Takes a report off the front of those bytes. */
BotReport bot_report_take(Span *results);

/* The forfeit that cost the bot that game, or FORFEIT_NONE. */
ForfeitCause bot_report_forfeit(const BotReport *report);

/* A zeroed one is a clean record. */
typedef struct {
    int forfeits_in_a_row;
} BotStreak;

/* Counts a game that the bot forfeited or played out. Leave out one that shows nothing of it,
 * because its foe forfeited or because it never had a turn. */
void bot_streak_add(BotStreak *streak, ForfeitCause forfeit);

/* Whether it has forfeited FORFEITS_IN_A_ROW_LIMIT games in a row, and so plays no more. */
bool bot_streak_sets_aside(BotStreak streak);

/* The state of one bot's log, whose text the caller stores. A zeroed one is empty. */
typedef struct {
    size_t size;                       /* set it, to go on with a log that exists */
    bool kept[2][FORFEIT_CAUSE_COUNT]; /* by a report's `after_over` and `cause` */
} BotLog;

/* Appends to `text` what the log keeps of a report, under "[heading]". That is everything up to
 * BOT_LOG_LIMIT bytes, and beyond that the first game with each kind of failure. */
void bot_log_add(BotLog *log, const char *heading, const BotReport *report, Buffer *text);

/* True for the first game after which a bot did not say NEW, and then `warning` is for the user.
 * `warned` starts as false. */
bool bot_report_warning(const BotReport *report, const char *name, bool *warned, Error *warning);
