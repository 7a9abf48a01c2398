/* apps/subhunt/logged_bot.h: the --bot, whose stderr is kept until the end, because it would tear
 * the screen. */
#pragma once

#include "bots/conduct.h"

/* Every Bot of this program is the first member of one. */
typedef struct {
    Bot bot;
    BotLog log;
    Buffer text;
    int games;
} LoggedBot;

/* After each game: moves what the bot has written into its log, and clears its forfeit. */
void logged_bot_end_game(Bot *bot);

/* Prints the log on stderr, and closes the bot. */
void logged_bot_close(LoggedBot *logged);
