#include "bots/conduct.h"

#include <string.h>

/* The detail and the log follow it. */
typedef struct {
    BotThinking thinking;
    ForfeitCause cause;
    bool after_over;
    size_t detail_length;
    size_t log_length;
} PackedReport;

void bot_report_pack(Bot *bot, Buffer *results)
{
    const bool failed = bot->forfeit.cause != FORFEIT_NONE;
    const Span log = buffer_span(&bot->link.log);
    PackedReport packed;
    memset(&packed, 0, sizeof packed); /* The padding is sent too. */
    packed.thinking = bot->thinking;
    packed.cause = bot->forfeit.cause;
    packed.after_over = failed && bot->after_over;
    packed.detail_length = failed ? strlen(bot->forfeit.detail) : 0;
    /* Once one job alone has filled the log, only its failures can still get in. */
    packed.log_length = failed || bot->reported < BOT_LOG_LIMIT ? log.length : 0;
    buffer_append(results, &packed, sizeof packed);
    buffer_append(results, bot->forfeit.detail, packed.detail_length);
    buffer_append(results, log.data, packed.log_length);

    bot->reported += packed.log_length;
    bot->thinking = (BotThinking){0};
    bot->forfeit.cause = FORFEIT_NONE;
    buffer_clear(&bot->link.log);
}

static Span take_bytes(Span *results, size_t length)
{
    const Span taken = {results->data, length};
    *results = span_after(*results, length);
    return taken;
}

BotReport bot_report_take(Span *results)
{
    PackedReport packed;
    memcpy(&packed, take_bytes(results, sizeof packed).data, sizeof packed);
    const Span detail = take_bytes(results, packed.detail_length);
    const Span log = take_bytes(results, packed.log_length);
    return (BotReport){packed.thinking, packed.cause, packed.after_over, detail, log};
}

ForfeitCause bot_report_forfeit(const BotReport *report)
{
    return report->after_over ? FORFEIT_NONE : report->cause;
}

void bot_streak_add(BotStreak *streak, ForfeitCause forfeit)
{
    streak->forfeits_in_a_row =
        forfeit == FORFEIT_NONE ? 0 : MIN(streak->forfeits_in_a_row + 1, FORFEITS_IN_A_ROW_LIMIT);
}

bool bot_streak_sets_aside(BotStreak streak)
{
    return streak.forfeits_in_a_row == FORFEITS_IN_A_ROW_LIMIT;
}

void bot_log_add(BotLog *log, const char *heading, const BotReport *report, Buffer *text)
{
    bool *kept = &log->kept[report->after_over][report->cause];
    const bool was_full = log->size >= BOT_LOG_LIMIT;
    const Span said = report->log;
    if (said.length == 0 || (was_full && (report->cause == FORFEIT_NONE || *kept))) {
        return;
    }
    *kept = true;
    const size_t before = text->length;
    buffer_print(text, "[%s]\n", heading);
    buffer_append(text, said.data, said.length);
    buffer_print(text, "%s", said.data[said.length - 1] == '\n' ? "" : "\n");
    if (!was_full && log->size + text->length - before >= BOT_LOG_LIMIT) {
        buffer_print(text, "[the log is full, and takes only each new kind of failure]\n");
    }
    log->size += text->length - before;
}

bool bot_report_warning(const BotReport *report, const char *name, bool *warned, Error *warning)
{
    if (!report->after_over || *warned) {
        return false;
    }
    *warned = true;
    error_set(warning,
              "%s did not say NEW after a game, and will be restarted whenever that happens: "
              "it %.*s",
              name, (int)report->detail.length, report->detail.data);
    return true;
}
