#include "sim/bots/bot.h"

#include <string.h>
#include <sys/wait.h>

enum {
    QUOTE_SIZE = 121,
    ERROR_GRACE_MS = 100, /* to read an ERROR line and end */
    END_GRACE_MS = 1000,  /* to end after BYE, or after closing its output */
    SHELL_SIGNAL_BASE = 128,
};

static const char note_opening[] = "[stopped: it ";

typedef struct {
    char text[QUOTE_SIZE];
} Quote;

/* The start of something that the bot said, fit to be shown. */
static Quote quote(Span said)
{
    Quote shown;
    span_copy_printable(said, shown.text, sizeof shown.text);
    return shown;
}

static Nanoseconds after_ms(int milliseconds)
{
    return clock_now() + milliseconds * MILLISECOND;
}

/* Records why a bot that has been stopped failed. Returns false. */
PRINTF_LIKE(3, 4)
static bool fail(Bot *bot, ForfeitCause cause, const char *format, ...)
{
    Buffer detail = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&detail, format, arguments);
    va_end(arguments);
    bot->forfeit.cause = cause;
    text_copy_printable(bot->forfeit.detail, sizeof bot->forfeit.detail, buffer_string(&detail));
    Buffer *log = &bot->link.log;
    const bool mid_line = log->length > 0 && log->data[log->length - 1] != '\n';
    buffer_print(log, "%s%s%s]\n", mid_line ? "\n" : "", note_opening, bot->forfeit.detail);
    buffer_free(&detail);
    return false;
}

bool bot_is_own_note(Span line)
{
    return span_is((Span){line.data, MIN(line.length, strlen(note_opening))}, note_opening);
}

/* `status` is from link_stop. The last line of stderr usually has the cause. */
static bool fail_as_crash(Bot *bot, int status)
{
    Span last = span_trim(buffer_span(&bot->link.log));
    for (Span earlier, rest; span_cut(last, '\n', &earlier, &rest);) {
        last = rest;
    }
    char words[2 * QUOTE_SIZE] = "";
    if (last.length > 0 && !bot_is_own_note(last)) {
        text_append(words, sizeof words, "; its last words on stderr: %s", quote(last).text);
    }
    if (status == -1) {
        return fail(bot, FORFEIT_CRASH, "closed its output%s", words);
    }
    const int signal =
        WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELL_SIGNAL_BASE;
    if (signal > 0 && signal < SIGRTMIN) {
        return fail(bot, FORFEIT_CRASH, "died of signal %d (%s)%s", signal, strsignal(signal),
                    words);
    }
    return fail(bot, FORFEIT_CRASH, "exited with status %d%s", WEXITSTATUS(status), words);
}

static bool fail_to_answer(Bot *bot, ChannelStatus why, int allowed_ms)
{
    const bool unfinished = bot->link.channel.framer.length > 0;
    /* A bot may be dead while a child of its own keeps its output open. */
    if (why == CHANNEL_CLOSED || (why == CHANNEL_TIMEOUT && process_wait(&bot->link.process, 0))) {
        /* Its input stays open a moment, or ending for lack of input would hide the real cause. */
        const bool ended = process_wait(&bot->link.process, after_ms(END_GRACE_MS));
        const int status = link_stop(&bot->link, 0);
        return fail_as_crash(bot, ended ? status : -1);
    }
    link_stop(&bot->link, 0);
    if (why == CHANNEL_TOO_LONG) {
        return fail(bot, FORFEIT_MALFORMED, "wrote a line of more than %d bytes", WIRE_LINE_LIMIT);
    }
    return fail(bot, FORFEIT_TIMEOUT, "%s within %d ms",
                unfinished ? "did not end its line with a newline" : "gave no answer", allowed_ms);
}

static bool send_line(Bot *bot, const WireLine *line)
{
    if (bot->probe) {
        buffer_print(&bot->probe->transcript, "< %s", line->text);
    }
    return link_send(&bot->link, (Span){line->text, line->length});
}

static bool exchange(Bot *bot, const WireLine *line, int allowed_ms, Span *answer)
{
    if (!send_line(bot, line)) {
        link_stop(&bot->link, 0);
        return fail(bot, FORFEIT_MALFORMED, "does not read its input");
    }
    const ChannelStatus status = link_receive(&bot->link, after_ms(allowed_ms), answer);
    if (status != CHANNEL_OK) {
        return fail_to_answer(bot, status, allowed_ms);
    }
    if (bot->probe) {
        buffer_print(&bot->probe->transcript, "> %s\n", quote(*answer).text);
    }
    return true;
}

static bool dismiss(Bot *bot, Nanoseconds deadline)
{
    WireLine bye;
    wire_line_begin(&bye, "BYE");
    wire_line_end(&bye);
    send_line(bot, &bye);
    return link_stop(&bot->link, deadline) != -1;
}

void bot_refuse(Bot *bot, Span answer, const Fault *fault)
{
    if (span_is(answer, "QUIT")) {
        dismiss(bot, after_ms(ERROR_GRACE_MS));
        fail(bot, FORFEIT_QUIT, "said QUIT");
        return;
    }
    WireLine error;
    fault_format(fault, &error);
    send_line(bot, &error);
    link_stop(&bot->link, after_ms(ERROR_GRACE_MS));
    fail(bot, fault->code == FAULT_SYNTAX ? FORFEIT_MALFORMED : FORFEIT_ILLEGAL, "said '%s': %s",
         quote(answer).text, fault->text);
}

/* The keys of NEW are ignored. */
static bool expect_new(Bot *bot, Span answer)
{
    Span rest = answer;
    Span word;
    span_next_word(&rest, WIRE_BLANKS, &word);
    if (!span_is(word, "NEW")) {
        bot_refuse(bot, answer, &(Fault){FAULT_STATE, "no game is going on; start one with NEW"});
    }
    return bot->link.running;
}

static bool start(Bot *bot)
{
    Error error;
    if (!link_start(&bot->link, bot->spec->command, &error)) {
        return fail(bot, FORFEIT_START, "could not be run: %s", error.text);
    }
    WireLine hello;
    wire_line_begin(&hello, "HELLO ");
    wire_line_add(&hello, bot->game);
    wire_line_add_number(&hello, " ", WIRE_VERSION);
    wire_line_end(&hello);
    Span answer = {0};
    return exchange(bot, &hello, MAX(bot->times.start_ms, bot->times.move_ms), &answer) &&
           expect_new(bot, answer);
}

bool bot_open(Bot *bot, Error *error)
{
    return start(bot) ||
           error_set(error,
                     "the bot %s did not start: it %s. A bot must answer HELLO with NEW, and flush "
                     "its output after every line",
                     bot->spec->name, bot->forfeit.detail);
}

bool bot_begin_game(Bot *bot)
{
    const bool ready = bot->link.running || start(bot);
    bot->forfeit.cause = ready ? FORFEIT_NONE : FORFEIT_START;
    return ready;
}

bool bot_ask(Bot *bot, const WireLine *line, Span *answer)
{
    BotProbe *probe = bot->probe;
    if (!probe) {
        return exchange(bot, line, bot->times.move_ms, answer);
    }
    WireLine varied = *line;
    if (probe->add_key) {
        varied.length--;
        wire_line_add(&varied, " future=key");
        wire_line_end(&varied);
    }
    const Nanoseconds asked = clock_now();
    const bool answered = exchange(bot, &varied, bot->times.move_ms, answer);
    const Nanoseconds taken = answered ? clock_now() - asked : 0;
    probe->slowest_move = MAX(probe->slowest_move, taken);
    return answered;
}

bool bot_end_game(Bot *bot, const WireLine *over)
{
    Span answer = {0};
    return bot_ask(bot, over, &answer) && expect_new(bot, answer);
}

bool bot_close(Bot *bot)
{
    const bool polite = !bot->link.running || dismiss(bot, after_ms(END_GRACE_MS));
    buffer_free(&bot->link.log);
    return polite;
}
