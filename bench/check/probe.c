#include "bench/check/probe.h"

#include "wire/reply_check.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_PAUSE_MS = 50, SHOWN_BYTES = 60 };

static const char other_protocol[] = "it speaks another protocol, or prints a banner or a prompt "
                                     "to the client";

static const char misspelt[] = "the line is not spelled as the protocol spells it, or it is no "
                               "reply but a banner, a prompt or debugging output";

/* For a line that cannot be read, this is surer than any cause that the running check knows. */
static void blame_any_nul(Exam *exam, Span heard)
{
    if (memchr(heard.data, '\0', heard.length)) {
        exam->blame.cause = "it sends NUL bytes, shown as ?, after a line. Write strlen(line) "
                            "bytes, and not one more or the size of the buffer";
    }
}

/* `mark` is '>' for what it sent, '<' for what it heard, and a space for what happened. */
static void note(const Probe *probe, char mark, Span text)
{
    char shown[EXCERPT_LINE_SIZE];
    span_copy_printable(text, shown, sizeof shown);
    const ShortText line = short_text("%s%c %s", probe->label ? probe->label : "", mark, shown);
    excerpt_add(&probe->exam->dialogue, span_of(line.text));
}

static void blame_greeting(Exam *exam)
{
    if (!exam->blame.covers_greeting) {
        exam->blame = (Blame){CHECK_GREETING, "after it had served others",
                              "the accept loop ends, or a count of clients never goes down", true};
    }
}

static int connect_to_server(Exam *exam, Error *error)
{
    const Nanoseconds deadline = exam_deadline(exam);
    if (!exam->plan.program && exam->address.any.sa_family == AF_UNSPEC) {
        errno = 0;
        return endpoint_connect(&exam->plan.endpoint, deadline, &exam->address, error);
    }
    const int socket = exam->plan.program
                           ? server_connect(&exam->server, deadline)
                           : endpoint_connect_first(&exam->address, 1, deadline, NULL);
    if (socket < 0) {
        error_from_errno(error, "a client cannot connect");
    }
    return socket;
}

bool probe_connect(Probe *probe)
{
    Exam *exam = probe->exam;
    *probe = (Probe){.exam = exam,
                     .label = probe->label,
                     .lenient = probe->lenient,
                     .perseveres = probe->perseveres};
    Error error;
    const int socket = connect_to_server(exam, &error);
    if (socket < 0) {
        if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM ||
            errno == EADDRNOTAVAIL) {
            return exam_abandon(exam, error.text);
        }
        blame_greeting(exam);
        if (!exam->plan.program && !exam->says_hello) {
            exam->blame.cause = "the server has ended, or listens at another address or port";
        }
        return exam_fail_with(exam, errno == ETIMEDOUT ? SYMPTOM_LATE : SYMPTOM_WRONG, "%s",
                              error.text);
    }
    channel_open(&probe->channel, socket, socket);
    probe->open = true;
    exam->clients_open++;
    note(probe, ' ', span_of("(connects)"));
    return true;
}

/* Line ends are spelled out, but for the LF of a lone line. */
static void note_sent(const Probe *probe, Span bytes)
{
    const bool lone = memchr(bytes.data, '\n', bytes.length) == &bytes.data[bytes.length - 1] &&
                      bytes.length > 1 && bytes.data[bytes.length - 2] != '\r';
    char shown[EXCERPT_LINE_SIZE] = "";
    for (size_t i = 0; i < MIN(bytes.length - lone, SHOWN_BYTES); i++) {
        const char byte[] = {bytes.data[i], '\0'};
        text_append(shown, sizeof shown, "%s",
                    *byte == '\n'   ? "\\n"
                    : *byte == '\r' ? "\\r"
                                    : byte);
    }
    if (bytes.length > SHOWN_BYTES) {
        text_append(shown, sizeof shown, "... (%zu bytes)", bytes.length);
    }
    note(probe, '>', span_of(shown));
}

void probe_send(Probe *probe, Span bytes)
{
    note_sent(probe, bytes);
    channel_write(&probe->channel, bytes, exam_deadline(probe->exam));
}

ChannelStatus probe_listen(Probe *probe, Nanoseconds deadline)
{
    /* A server that writes a line in two pieces would wait 40 ms for our delayed ACK each time. */
    setsockopt(probe->channel.input, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
    const ChannelStatus status = channel_read(&probe->channel, deadline, &probe->line);
    const Framer *framer = &probe->channel.framer;
    if (status == CHANNEL_OK) {
        probe->lines_heard++;
        note(probe, '<', probe->line);
    } else if (status == CHANNEL_CLOSED) {
        note(probe, ' ', span_of("(the server closes)"));
    } else if (framer->length > 0) {
        note(probe, '<', (Span){framer->text, framer->length});
    }
    return status;
}

/* A C program may send a string with its final NUL. */
static bool is_a_reply(Span text)
{
    Reply reply;
    Error ignored;
    return reply_parse((Span){text.data, strnlen(text.data, text.length)}, &reply, &ignored);
}

/* Says QUIT to a silent server and closes our half, which brings out what it has held back. */
static bool fail_for_silence(Probe *probe, const char *awaited)
{
    Exam *exam = probe->exam;
    if (exam->blame.check == CHECK_GREETING || exam->blame.check == CHECK_RULES) {
        probe_say_quit(probe);
        shutdown(probe->channel.output, SHUT_WR);
        const bool spoke = probe_listen(probe, exam_brief_deadline(exam)) == CHANNEL_OK;
        if (spoke && !is_a_reply(probe->line)) {
            exam->blame.cause = other_protocol;
            return exam_fail(exam, "no %s came, and its answer to QUIT is no line of this protocol",
                             awaited);
        }
        /* A server that has greeted others in time does flush its greeting. */
        if (spoke && !(exam->blame.check == CHECK_GREETING && exam->says_hello)) {
            exam->blame.cause = "it does not flush, or waits for more input before it speaks";
        }
    }
    return exam_fail_with(exam, SYMPTOM_LATE, "no %s came within %g s", awaited,
                          exam->plan.patience);
}

static bool fail_to_hear(Probe *probe, ChannelStatus status, const char *awaited)
{
    Exam *exam = probe->exam;
    probe->spoilt = true;
    if (status == CHANNEL_CLOSED) {
        return exam_fail_with(exam, SYMPTOM_DROPPED, "it closed the connection with no %s",
                              awaited);
    }
    const Span unfinished = {probe->channel.framer.text, probe->channel.framer.length};
    if (status == CHANNEL_TOO_LONG) {
        exam->blame.cause = other_protocol;
        blame_any_nul(exam, unfinished);
        return exam_fail(exam, "the %s is longer than %d bytes", awaited, WIRE_LINE_LIMIT);
    }
    if (unfinished.length == 0) {
        return fail_for_silence(probe, awaited);
    }
    if (!is_a_reply(unfinished)) {
        exam->blame.cause = other_protocol;
        return exam_fail(exam, "what came in place of the %s is no line of this protocol", awaited);
    }
    exam->blame.cause = "the line lacks its \\n";
    return exam_fail_with(exam, SYMPTOM_LATE, "the %s never came to an end", awaited);
}

bool probe_heard_error(const Probe *probe, FaultCode code)
{
    Reply reply;
    Error ignored;
    return reply_parse(probe->line, &reply, &ignored) && reply.kind == REPLY_ERROR &&
           reply.fault.code == code;
}

static bool is_hello(const Probe *probe)
{
    Span rest = probe->line;
    Span word;
    return span_next_word(&rest, WIRE_BLANKS, &word) && span_is(word, "HELLO");
}

bool probe_join(Probe *probe)
{
    Exam *exam = probe->exam;
    /* What the clients before did matters only if it may be why this one is not greeted. */
    if (exam->clients_open == 0 && !exam->blame.covers_greeting) {
        exam->dialogue.count = 0;
    }
    for (const Nanoseconds deadline = exam_deadline(exam); probe_connect(probe);) {
        const ChannelStatus status = probe_listen(probe, exam_deadline(exam));
        if (status == CHANNEL_OK && is_hello(probe)) {
            return true;
        }
        if (status != CHANNEL_OK || !probe_heard_error(probe, FAULT_BUSY)) {
            blame_greeting(exam);
            if (status != CHANNEL_OK) {
                return fail_to_hear(probe, status, "greeting");
            }
            exam->blame.cause = other_protocol;
            return exam_fail(exam, "the first line is not HELLO subhunt 1");
        }
        probe_vanish(probe, false);
        if (clock_now() >= deadline && exam->clients_open > 0) {
            return exam_skip(exam,
                             "it has room for one client, and tells a second that it is busy");
        }
        if (clock_now() >= deadline) {
            blame_greeting(exam);
            return exam_fail_with(exam, SYMPTOM_LATE, "it was busy for %g s", exam->plan.patience);
        }
        clock_sleep(BUSY_PAUSE_MS * MILLISECOND);
    }
    return false;
}

bool probe_hear(Probe *probe, const char *awaited, bool refusal_is_due)
{
    const ChannelStatus status = probe_listen(probe, exam_deadline(probe->exam));
    /* A check that covers the greeting is about lost clients, and knows a likelier cause. */
    if (status == CHANNEL_CLOSED && !probe->exam->blame.covers_greeting) {
        probe->exam->blame.cause =
            probe->said_quit
                ? "it closes the connection before it has sent and flushed its last reply"
                : "the process or thread that served this client crashed, as on an uncaught "
                  "exception";
    }
    if (status == CHANNEL_TIMEOUT && probe->exam->blame.check == CHECK_RULES) {
        probe->exam->blame.cause = "the process or thread that served this client has ended, while "
                                   "another holds the socket, or it loops for ever";
    }
    if (status != CHANNEL_OK) {
        return fail_to_hear(probe, status, awaited);
    }
    Error error;
    probe->reply.kind = REPLY_ERROR;
    if (reply_parse(probe->line, &probe->reply, &error) ||
        (refusal_is_due && probe->reply.kind != REPLY_ERROR)) {
        return true;
    }
    if (probe->exam->blame.check == CHECK_RULES) {
        probe->exam->blame.cause = misspelt;
    }
    blame_any_nul(probe->exam, probe->line);
    return exam_fail(probe->exam, "the %s is malformed: %s", awaited, error.text);
}

/* Takes the reply's word for what has happened. */
static bool follow_leniently(Probe *probe, const Request *request, Error *error)
{
    const Reply *reply = &probe->reply;
    if (reply->kind == REPLY_START) {
        probe->view.rules = (SubhuntRules){.size = reply->size, .win = reply->win};
    }
    probe->view.at = reply->at;
    return reply_answers(request->kind, reply->kind) ||
           error_set(error, "%s does not answer the request", reply_kind_name(reply->kind));
}

bool probe_follow(Probe *probe, const Request *request)
{
    WireLine line;
    request_format(request, &line);
    const ShortText asked = short_text("%.*s", (int)line.length - 1, line.text);
    const ShortText awaited = short_text("reply to %s", asked.text);
    if (!probe_hear(probe, awaited.text, false)) {
        return false;
    }
    const Reply *reply = &probe->reply;
    probe->in_game = reply->kind == REPLY_START || reply->kind == REPLY_TURN;
    probe->said_quit |= reply->kind == REPLY_BYE;
    if (request->kind == REQUEST_NEW && reply->kind == REPLY_BYE && probe->games > 0) {
        return true;
    }
    probe->games += reply->kind == REPLY_START;
    Error error;
    const bool lenient = probe->lenient || exam_failed(probe->exam, CHECK_RULES);
    if (reply->kind == REPLY_ERROR) {
        error_set(&error, "it refused %s", asked.text);
    } else if (lenient ? follow_leniently(probe, request, &error)
                       : reply_check(&probe->view, request, reply, &error)) {
        return true;
    } else {
        error_set(&error, "the %s is wrong: %s", awaited.text, error.text);
    }
    if (probe->perseveres &&
        (reply->kind == REPLY_ERROR || reply_answers(request->kind, reply->kind))) {
        exam_note_failure(probe->exam, "%s", error.text);
        return true;
    }
    return exam_fail(probe->exam, "%s", error.text);
}

bool probe_ask(Probe *probe, Request request)
{
    WireLine line;
    request_format(&request, &line);
    probe_send(probe, (Span){line.text, line.length});
    probe->said_quit |= request.kind == REQUEST_QUIT;
    return probe_follow(probe, &request);
}

bool probe_play(Probe *probe, Action action)
{
    return probe_ask(probe, (Request){.kind = REQUEST_PLAY, .action = action});
}

bool probe_surrender(Probe *probe)
{
    return !probe->in_game || probe_ask(probe, (Request){.kind = REQUEST_SURRENDER});
}

bool probe_quit(Probe *probe)
{
    return probe_ask(probe, (Request){.kind = REQUEST_QUIT});
}

Request probe_long_game(const Probe *probe, int size)
{
    return exam_failed(probe->exam, CHECK_RULES)
               ? (Request){.kind = REQUEST_NEW}
               : (Request){.kind = REQUEST_NEW, .size = size, .win = SUBHUNT_MAX_WIN};
}

bool probe_start(Probe *probe, Request request)
{
    if (!probe_ask(probe, request)) {
        return false;
    }
    if (probe->reply.kind != REPLY_BYE) {
        return true;
    }
    probe_leave(probe);
    return probe_join(probe) && probe_ask(probe, request);
}

bool probe_be_in_game(Probe *probe, int size)
{
    return probe->in_game || probe_start(probe, probe_long_game(probe, size));
}

/* Reads on to the end of the connection, or to a BYE if `bye_will_do`. */
static bool read_to_end(Probe *probe, Nanoseconds deadline, bool bye_will_do)
{
    ChannelStatus status = CHANNEL_OK;
    while (status == CHANNEL_OK && clock_now() < deadline) {
        status = probe_listen(probe, deadline);
        Reply reply;
        Error ignored;
        if (bye_will_do && status == CHANNEL_OK && reply_parse(probe->line, &reply, &ignored) &&
            reply.kind == REPLY_BYE) {
            return true;
        }
    }
    return status == CHANNEL_CLOSED;
}

bool probe_await_close(Probe *probe, const char *last_reply)
{
    return read_to_end(probe, exam_deadline(probe->exam), false) ||
           exam_fail_with(probe->exam, SYMPTOM_LATE, "the connection was still open %g s after %s",
                          probe->exam->plan.patience, last_reply);
}

void probe_say_quit(Probe *probe)
{
    if (probe->open && !probe->said_quit) {
        probe_send(probe, span_of("QUIT\n"));
        probe->said_quit = probe->owed_bye = true;
    }
}

void probe_leave(Probe *probe)
{
    Exam *exam = probe->exam;
    probe_say_quit(probe);
    if (probe->open && probe->owed_bye) {
        const bool brief = probe->spoilt || exam->ignores_quit;
        const bool answered =
            read_to_end(probe, brief ? exam_brief_deadline(exam) : exam_deadline(exam), true);
        exam->ignores_quit |= !answered && !brief;
    }
    probe_vanish(probe, false);
}

void probe_vanish(Probe *probe, bool reset)
{
    if (!probe->open) {
        return;
    }
    const struct linger linger = {.l_onoff = reset};
    setsockopt(probe->channel.input, SOL_SOCKET, SO_LINGER, &linger, sizeof linger);
    close(probe->channel.input);
    probe->open = false;
    probe->exam->clients_open--;
    note(probe, ' ', span_of(reset ? "(resets)" : "(closes)"));
}

bool probe_visit(Exam *exam)
{
    Probe probe = {.exam = exam};
    const bool greeted = probe_join(&probe);
    probe_leave(&probe);
    return greeted;
}
