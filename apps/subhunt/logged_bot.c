#include "apps/subhunt/logged_bot.h"

#include <stdio.h>

void logged_bot_end_game(Bot *bot)
{
    LoggedBot *logged = (LoggedBot *)bot;
    Buffer packed = {0};
    bot_report_pack(bot, &packed);
    if (!packed.failed) {
        Span rest = buffer_span(&packed);
        const BotReport report = bot_report_take(&rest);
        const ShortText heading = short_text("game %d", ++logged->games);
        bot_log_add(&logged->log, heading.text, &report, &logged->text);
    }
    buffer_free(&packed);
}

void logged_bot_close(LoggedBot *logged)
{
    logged_bot_end_game(&logged->bot);
    fflush(stdout);
    for (Span rest = buffer_span(&logged->text), line; span_next_word(&rest, "\r\n", &line);) {
        char shown[WIRE_LINE_LIMIT];
        excerpt_copy_line(line, shown, sizeof shown);
        fprintf(stderr, "bot: %s\n", shown);
    }
    buffer_free(&logged->text);
    bot_close(&logged->bot);
}
