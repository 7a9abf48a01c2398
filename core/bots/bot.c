#include "bots/bot.h"

#include "bots/diagnosis.h"
#include "os/descriptors.h"
#include "os/interrupt.h"

#include <errno.h>
#include <string.h>

enum {
    QUOTE_SIZE = 121,
    ERROR_GRACE_MS = 100,   /* to read an ERROR line and end */
    END_GRACE_MS = 1000,    /* to end after BYE, or after closing its output */
    POLLED_DESCRIPTORS = 2, /* poll refuses to watch more than the limit on open files */
};

/* A bot that leaves OVER unanswered would cost a time limit in every game, and forfeit none. */
enum { IGNORED_OVERS_TO_STOP_WAITING = 3, IMPATIENT_MS = 20 };

static const char flush_advice[] =
    "A bot must answer HELLO with NEW, and flush its output after every line";
static const char last_words_opening[] = "; its last words on stderr: ";
static const char note_opening[] = "[stopped: it ";

/* The start of something that the bot said, fit to be shown. */
static ShortText quote(Span said)
{
    ShortText shown;
    span_copy_printable(said, shown.text, QUOTE_SIZE);
    return shown;
}

static Nanoseconds after_ms(int milliseconds)
{
    return clock_now() + milliseconds * MILLISECOND;
}

/* Records why a bot that has been stopped failed. Returns false. */
PRINTF_LIKE(3, 4)
static bool record_forfeit(Bot *bot, ForfeitCause cause, const char *format, ...)
{
    Error detail;
    FORWARD_FORMAT(format, error_vset, &detail);
    bot->forfeit.cause = cause;
    bot->after_over = false;
    text_copy_printable(bot->forfeit.detail, sizeof bot->forfeit.detail, detail.text);
    Buffer *log = &bot->link.log;
    const bool mid_line = log->length > 0 && log->data[log->length - 1] != '\n';
    buffer_print(log, "%s%s%s]\n", mid_line ? "\n" : "", note_opening, bot->forfeit.detail);
    return false;
}

/* Whether a line of the log is one of ours, and not from the bot's stderr. */
static bool is_own_note(Span line)
{
    return span_is((Span){line.data, MIN(line.length, strlen(note_opening))}, note_opening);
}

/* Records a failure of our own, whose errno value is `cause`. Returns false. */
static bool record_trouble(Bot *bot, int cause, const char *symptom)
{
    bot->forfeit = (Forfeit){FORFEIT_START, "could not be run"};
    if (interrupt_seen()) {
        return false;
    }
    const char *remedy = diagnosis_remedy(cause);
    const ShortText advice =
        remedy ? short_text(". Raise %s, or lower --jobs", remedy) : (ShortText){""};
    return error_set(&bot->trouble, "cannot run the bot %s, which is not its fault: %s%s",
                     bot->launch.spec->name, symptom, advice.text);
}

bool bot_check_resources(const Bot *bot, Error *error)
{
    return bot->trouble.text[0] == '\0' || error_set(error, "%s", bot->trouble.text);
}

/* What the latest copy wrote to stderr, as far as the log has it. */
static Span own_errors(const Bot *bot)
{
    Span rest = buffer_span(&bot->link.log);
    Span own = rest;
    for (Span line; span_next_word(&rest, "\n", &line);) {
        own = is_own_note(line) ? rest : own;
    }
    return own;
}

Excerpt bot_last_lines(const Bot *bot)
{
    Excerpt excerpt = {0};
    for (Span rest = buffer_span(&bot->link.log), line; span_next_word(&rest, "\n", &line);) {
        if (!is_own_note(line)) {
            excerpt_add_text(&excerpt, line);
        }
    }
    return excerpt;
}

static bool record_with_stderr(Bot *bot, ForfeitCause cause, const char *what)
{
    char detail[FORFEIT_DETAIL_SIZE] = "";
    text_append(detail, sizeof detail, "%s", what);
    Excerpt last = {0};
    excerpt_add_text(&last, own_errors(bot));
    excerpt_append(detail, sizeof detail, last_words_opening, &last);
    return record_forfeit(bot, cause, "%s", detail);
}

void bot_unfold_last_words(Error *detail, Excerpt *log)
{
    char *opening = strstr(detail->text, last_words_opening);
    if (!opening) {
        return;
    }
    if (log->count == 0) {
        excerpt_add_joined(log, opening + strlen(last_words_opening));
    }
    *opening = '\0';
}

/* `status` is from bot_process_stop. */
static bool record_crash(Bot *bot, int status)
{
    if (status == -1) {
        return record_with_stderr(bot, FORFEIT_CRASH, "closed its output");
    }
    const BotSpec *spec = bot->launch.spec;
    const Error cause = bot->greeted || bot_spec_is_entry(spec)
                            ? (Error){""}
                            : diagnosis_command(spec->command, bot->launch.folder, status);
    return cause.text[0] != '\0'
               ? record_forfeit(bot, FORFEIT_CRASH, "could not be run: %s", cause.text)
               : record_with_stderr(bot, FORFEIT_CRASH, diagnosis_end(status).text);
}

static bool record_missing_answer(Bot *bot, ChannelStatus why, int allowed_ms)
{
    const bool unfinished = bot->link.channel.framer.length > 0;
    /* A bot may be dead while a child of its own keeps its output open. */
    const bool gone =
        why == CHANNEL_CLOSED || (why == CHANNEL_TIMEOUT && process_wait(&bot->link.process, 0));
    /* Its input stays open a moment, or ending for lack of input would hide the real cause. */
    const bool ended = gone && process_wait(&bot->link.process, after_ms(END_GRACE_MS));
    const int status = bot_process_stop(&bot->link, 0);
    const Excess excess = bot->link.process.excess;
    if (excess != EXCESS_NONE) {
        return record_forfeit(bot, excess == EXCESS_MEMORY ? FORFEIT_MEMORY : FORFEIT_PROCESSES,
                              "%s", launch_describe_excess(&bot->launch, excess).text);
    }
    if (gone) {
        return record_crash(bot, ended ? status : -1);
    }
    if (why == CHANNEL_TOO_LONG) {
        return record_forfeit(bot, FORFEIT_MALFORMED, "wrote a line of more than %d bytes",
                              WIRE_LINE_LIMIT);
    }
    if (unfinished) {
        return record_forfeit(bot, FORFEIT_TIMEOUT,
                              "did not end its line with a newline within %d ms", allowed_ms);
    }
    const ShortText silence = short_text("gave no answer within %d ms", allowed_ms);
    return bot->greeted ? record_forfeit(bot, FORFEIT_TIMEOUT, "%s", silence.text)
                        : record_with_stderr(bot, FORFEIT_TIMEOUT,
                                             short_text("%s. %s", silence.text, flush_advice).text);
}

static bool send_line(Bot *bot, const WireLine *line)
{
    if (bot->trace) {
        buffer_print(&bot->trace->transcript, "< %s", line->text);
    }
    if (bot->start_keys.length > 0 && strncmp(line->text, "START", strlen("START")) == 0) {
        return bot_process_send(&bot->link, wire_line_content(line)) &&
               bot_process_send(&bot->link, bot->start_keys) &&
               bot_process_send(&bot->link, span_of("\n"));
    }
    return bot_process_send(&bot->link, (Span){line->text, line->length});
}

static bool exchange(Bot *bot, const WireLine *line, int allowed_ms, Span *answer)
{
    if (!send_line(bot, line)) {
        bot_process_stop(&bot->link, 0);
        return record_forfeit(bot, FORFEIT_MALFORMED, "does not read its input");
    }
    const ChannelStatus status = bot_process_receive(&bot->link, allowed_ms * MILLISECOND, answer);
    if (status == CHANNEL_TIMEOUT && descriptors_raise_limit() < POLLED_DESCRIPTORS) {
        bot_process_stop(&bot->link, 0);
        return record_trouble(bot, EMFILE, strerror(EMFILE));
    }
    if (status != CHANNEL_OK) {
        return record_missing_answer(bot, status, allowed_ms);
    }
    if (bot->trace) {
        buffer_print(&bot->trace->transcript, "> %s\n", quote(*answer).text);
    }
    return true;
}

static bool dismiss(Bot *bot, Nanoseconds deadline)
{
    WireLine bye;
    wire_line_begin(&bye, "BYE");
    wire_line_end(&bye);
    send_line(bot, &bye);
    return bot_process_stop(&bot->link, deadline) != -1;
}

static bool begins_like_a_request(Span answer)
{
    static const char *const verbs[] = {"NEW", "FIRE", "MOVE", "GUESS", "SURRENDER", "QUIT"};
    Span word;
    span_next_word(&answer, WIRE_BLANKS, &word);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (span_is(word, verbs[i])) {
            return true;
        }
    }
    return false;
}

void bot_refuse(Bot *bot, Span answer, const Fault *fault)
{
    if (span_is(answer, "QUIT")) {
        dismiss(bot, after_ms(ERROR_GRACE_MS));
        record_forfeit(bot, FORFEIT_QUIT, "said QUIT");
        return;
    }
    WireLine error;
    fault_format(fault, &error);
    send_line(bot, &error);
    bot_process_stop(&bot->link, after_ms(ERROR_GRACE_MS));
    record_forfeit(bot, fault->code == FAULT_SYNTAX ? FORFEIT_MALFORMED : FORFEIT_ILLEGAL,
                   "said '%s': %s%s", quote(answer).text, fault->text,
                   begins_like_a_request(answer)
                       ? ""
                       : ". Stdout is for the protocol alone; print anything else to stderr");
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
    if (!bot_check_resources(bot, &error)) {
        return false;
    }
    bot->greeted = false;
    if (!bot_process_start(&bot->link, bot->core ? bot->core : &bot->own_core, bot->launch,
                           &error)) {
        return record_trouble(bot, errno, error.text);
    }
    WireLine hello;
    wire_line_begin(&hello, "HELLO ");
    wire_line_add(&hello, bot->game);
    wire_line_add_number(&hello, " ", WIRE_VERSION);
    wire_line_end(&hello);
    Span answer = {0};
    bot->greeted = exchange(bot, &hello, MAX(bot->times.start_ms, bot->times.move_ms), &answer);
    return bot->greeted && expect_new(bot, answer);
}

bool bot_open(Bot *bot, Error *error)
{
    return start(bot) || (bot_check_resources(bot, error) &&
                          error_set(error, "the bot %s did not start: it %s",
                                    bot->launch.spec->name, bot->forfeit.detail));
}

bool bot_begin_game(Bot *bot)
{
    const bool ready = bot->link.running || start(bot);
    bot->forfeit.cause = ready ? FORFEIT_NONE : FORFEIT_START;
    return ready;
}

static bool ask(Bot *bot, const WireLine *line, int allowed_ms, Span *answer)
{
    BotTrace *trace = bot->trace;
    if (!trace) {
        return exchange(bot, line, allowed_ms, answer);
    }
    WireLine varied = *line;
    if (trace->add_key) {
        varied.length--;
        wire_line_add(&varied, " future=key");
        wire_line_end(&varied);
    }
    const Nanoseconds asked = clock_now();
    const bool answered = exchange(bot, &varied, allowed_ms, answer);
    const Nanoseconds taken = answered ? clock_now() - asked : 0;
    trace->slowest_move = MAX(trace->slowest_move, taken);
    return answered;
}

bool bot_ask(Bot *bot, const WireLine *line, Span *answer)
{
    const Nanoseconds asked = clock_now();
    const bool answered = ask(bot, line, bot->times.move_ms, answer);
    const Nanoseconds waited = clock_now() - asked;
    const Nanoseconds taken = MIN(waited, bot->times.move_ms * MILLISECOND);
    bot_thinking_add(&bot->thinking, (BotThinking){1, taken, taken});
    return answered;
}

bool bot_end_game(Bot *bot, const WireLine *over)
{
    Span answer = {0};
    const bool patient = bot->ignored_overs < IGNORED_OVERS_TO_STOP_WAITING;
    const int allowed_ms = patient ? bot->times.move_ms : MIN(bot->times.move_ms, IMPATIENT_MS);
    const bool ready = ask(bot, over, allowed_ms, &answer) && expect_new(bot, answer);
    bot->after_over = !ready;
    const bool ignored = !ready && bot->forfeit.cause == FORFEIT_TIMEOUT;
    bot->ignored_overs = ignored ? bot->ignored_overs + (patient ? 1 : 0) : 0;
    return ready;
}

bool bot_close(Bot *bot)
{
    const bool polite = !bot->link.running || dismiss(bot, after_ms(END_GRACE_MS));
    buffer_free(&bot->link.log);
    return polite;
}
