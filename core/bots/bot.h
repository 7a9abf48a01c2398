/* bots/bot.h: a bot's life across games, which is the same for both games: the greeting, NEW,
 * the clock, forfeits and restarts.
 *
 * A bot that forfeits is killed, so nothing that it says late can be taken for a later move. It is
 * started again when its next game begins. After Ctrl-C every wait fails at once, and the caller
 * must drop that game. So it must after a failure of our own, which bot_check_resources tells. */
#pragma once

#include "base/excerpt.h"
#include "bots/bot_process.h"
#include "bots/forfeit.h"
#include "bots/options.h"
#include "wire/fault.h"

/* A closer look, for check-bot. */
typedef struct {
    bool add_key;      /* put a key that no bot knows on each line of a game */
    Buffer transcript; /* "< " before our lines, and "> " before the bot's */
    Nanoseconds slowest_move;
} BotTrace;

/* The time that it took over its moves. One that never came counts up to the limit. */
typedef struct {
    int64_t moves;
    Nanoseconds total;
    Nanoseconds longest;
} BotThinking;

static inline void bot_thinking_add(BotThinking *sum, BotThinking more)
{
    *sum = (BotThinking){sum->moves + more.moves, sum->total + more.total,
                         MAX(sum->longest, more.longest)};
}

/* Set the first members with a designated initializer. It must not be moved once it is open. */
typedef struct {
    Launch launch;    /* without a port; its streams are filled in for it */
    const char *game; /* for the greeting: "subhunt" or "bulls" */
    BotTimes times;
    BotCore *core;   /* borrowed; needed if its thread runs other bots too */
    BotTrace *trace; /* borrowed; usually NULL */
    Span start_keys; /* borrowed; added to each START, so it begins with a space */

    BotThinking thinking; /* the owner may reset it */
    Forfeit forfeit;      /* why the last call failed */
    BotProcess link;      /* its log has what the bot wrote to stderr, and why it was stopped */
    BotCore own_core;     /* used if it has no `core` */
    bool after_over;      /* that failure came after the game, and so cost it nothing */
    int ignored_overs;    /* in a row */
    size_t reported;      /* bytes of its log that bots/conduct.h has passed on */
    bool greeted;         /* this copy has answered HELLO */
    Error trouble;        /* empty, or our own failure, after which the bot is not started again */
} Bot;

/* Starts it and waits for NEW. The error names it. Either way bot_close must follow. */
bool bot_open(Bot *bot, Error *error);

/* False if we could not run the bot for lack of a sandbox, descriptors, processes or memory.
 * What looked like a forfeit then is none: call this after each game, and if it fails drop that
 * game and stop. */
bool bot_check_resources(const Bot *bot, Error *error);

/* Before each game: restarts it if need be. False is a forfeit. */
bool bot_begin_game(Bot *bot);

/* Sends a line and waits for the answer, which is valid until the next call. False is a forfeit. */
bool bot_ask(Bot *bot, const WireLine *line, Span *answer);

/* Makes it forfeit, because the referee refused `answer`. */
void bot_refuse(Bot *bot, Span answer, const Fault *fault);

/* Sends OVER and waits for NEW. False means that it has been stopped, which costs it no game.
 * A bot that keeps ignoring OVER is no longer waited for. */
bool bot_end_game(Bot *bot, const WireLine *over);

/* Says BYE and frees everything. False if the bot was running and had to be killed. */
bool bot_close(Bot *bot);

/* The end of what it wrote to stderr, as far as the log has it. */
Excerpt bot_last_lines(const Bot *bot);

/* A forfeit's detail may end with those lines, folded into one. For a page, which has room, this
 * takes them out of `detail`, and puts them into `log` if that is empty. */
void bot_unfold_last_words(Error *detail, Excerpt *log);
