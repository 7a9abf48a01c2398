#include "bots/conduct.h"

#include <criterion/criterion.h>
#include <string.h>

/* Passes one game from a job's bot to a collector's log. */
static void log_game(Bot *bot, BotLog *log, ForfeitCause cause, const char *words, Buffer *text)
{
    buffer_print(&bot->link.log, "%8000s\n", words);
    bot->forfeit.cause = cause;
    Buffer results = {0};
    bot_report_pack(bot, &results);
    Span rest = buffer_span(&results);
    const BotReport report = bot_report_take(&rest);
    cr_assert_eq(rest.length, 0);
    bot_log_add(log, "a game", &report, text);
    buffer_free(&results);
}

Test(conduct, a_full_log_still_takes_the_first_of_each_kind_of_forfeit)
{
    Bot bot = {0};
    BotLog log = {0};
    Buffer text = {0};
    for (int i = 0; i < 300; i++) {
        log_game(&bot, &log, FORFEIT_NONE, "chatter", &text);
    }
    bot.after_over = true;
    log_game(&bot, &log, FORFEIT_CRASH, "after the game", &text);
    bot.after_over = false;
    for (int i = 0; i < 100; i++) {
        log_game(&bot, &log, FORFEIT_CRASH, i == 0 ? "first crash" : "again", &text);
        log_game(&bot, &log, FORFEIT_TIMEOUT, i == 0 ? "first timeout" : "again", &text);
    }
    cr_expect(strstr(text.data, "after the game"));
    cr_expect(strstr(text.data, "first crash"));
    cr_expect(strstr(text.data, "first timeout"));
    cr_expect_not(strstr(text.data, "again"));
    cr_expect_eq(log.size, text.length);
    cr_expect_lt(text.length, BOT_LOG_LIMIT + 4 * 8200);
    buffer_free(&text);
    bot_close(&bot);
}

Test(conduct, a_failure_after_the_game_is_no_forfeit_and_is_warned_of_once)
{
    Bot bot = {.thinking = {3, 30, 20}, .forfeit = {FORFEIT_TIMEOUT, "slept"}, .after_over = true};
    Buffer results = buffer_of(span_of("x"));
    bot_report_pack(&bot, &results);
    bot_report_pack(&bot, &results);
    Span rest = span_after(buffer_span(&results), 1);
    const BotReport first = bot_report_take(&rest);
    const BotReport second = bot_report_take(&rest);
    cr_expect(first.thinking.moves == 3 && second.thinking.moves == 0);
    cr_expect_eq(bot_report_forfeit(&first), FORFEIT_NONE);
    bool warned = false;
    Error warning;
    cr_expect_not(bot_report_warning(&second, "ada", &warned, &warning));
    cr_expect(bot_report_warning(&first, "ada", &warned, &warning));
    cr_expect(strstr(warning.text, "slept"));
    cr_expect_not(bot_report_warning(&first, "ada", &warned, &warning));
    buffer_free(&results);
}

Test(conduct, twenty_forfeits_of_any_kind_set_a_bot_aside_only_in_a_row)
{
    BotStreak streak = {0};
    for (int game = 1; game <= 40; game++) {
        const ForfeitCause cause = game % 2 ? FORFEIT_ILLEGAL : FORFEIT_TIMEOUT;
        bot_streak_add(&streak, game == 20 ? FORFEIT_NONE : cause);
        cr_expect_eq(bot_streak_sets_aside(streak), game == 40);
    }
}
