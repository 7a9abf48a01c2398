/* The check `errors`: bad requests get the right code, and change nothing. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"
#include "wire/referee.h"

#include <string.h>

/* A turn that the foe is given for a bad request shows only if it hits, so the list is repeated. */
enum { ROUNDS = 20, FEWEST_ROUNDS = 4, REPEATING_SECONDS = 1 };

enum { ALLOWED_LINE = 1000, LONG_LINE = 2 * WIRE_LINE_LIMIT };

typedef struct {
    const char *line;
    FaultCode code;
    bool may_be_syntax; /* the protocol can be read either way */
} BadRequest;

static const BadRequest outside_a_game[] = {
    {"DANCE", FAULT_SYNTAX, false},
    {"FIRE 1 1", FAULT_STATE, false},
    {"MOVE up", FAULT_STATE, false},
    {"SURRENDER", FAULT_STATE, false},
};

static const BadRequest in_a_game[] = {
    {"DANCE", FAULT_SYNTAX, false},         {"NEW", FAULT_STATE, false},
    {"FIRE 1", FAULT_SYNTAX, false},        {"FIRE one two", FAULT_SYNTAX, false},
    {"MOVE sideways", FAULT_SYNTAX, false}, {"MOVE", FAULT_SYNTAX, false},
    {"FIRE 99 0", FAULT_RANGE, false},      {"FIRE 0 -1", FAULT_RANGE, true},
    {"FIRE 1 2 3", FAULT_SYNTAX, false},
};

static const BadRequest bad_options[] = {
    {"NEW size=2", FAULT_RANGE, false},  {"NEW size=17", FAULT_RANGE, false},
    {"NEW win=0", FAULT_RANGE, true},    {"NEW win=100", FAULT_RANGE, true},
    {"NEW size=big", FAULT_RANGE, true},
};

static void set_blame(Exam *exam, ServerCheck check, const char *situation)
{
    exam->blame = (Blame){
        .check = check,
        .situation = situation,
        .cause = "a request is acted on before all of it has been checked",
    };
}

static bool is_refused(Probe *probe, BadRequest bad)
{
    Exam *exam = probe->exam;
    probe_send(probe, span_of(short_text("%s\n", bad.line).text));
    if (!probe_hear(probe, short_text("reply to %s", bad.line).text, true)) {
        return false;
    }
    const char *due = fault_code_name(bad.code);
    const FaultCode code = probe->reply.fault.code;
    if (probe->reply.kind != REPLY_ERROR) {
        return exam_fail(exam, "it accepted %s, which should get ERROR code=%s", bad.line, due);
    }
    if (code == bad.code || (bad.may_be_syntax && code == FAULT_SYNTAX)) {
        return true;
    }
    exam->blame.cause = code == FAULT_LIMIT || bad.code == FAULT_LIMIT
                            ? "errors in a row are not counted, or the count is never reset"
                            : "one code stands for several kinds of error";
    return exam_fail(exam, "%s got code=%s, and should get code=%s", bad.line,
                     fault_code_name(code), due);
}

static bool are_refused(Probe *probe, const BadRequest *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_refused(probe, list[i])) {
            return false;
        }
    }
    return true;
}

/* The reply to a good turn shows whether the cell, the score and the game are still what they were.
 * Afterwards a game is going on. */
static bool goes_on_unchanged(Probe *probe)
{
    set_blame(probe->exam, exam_rules_or_running(probe->exam), "after a bad request");
    return probe_be_in_game(probe, SUBHUNT_MIN_SIZE) &&
           probe_play(probe, action_fire(cell_random(SUBHUNT_MIN_SIZE, &probe->exam->rng))) &&
           probe_be_in_game(probe, SUBHUNT_MIN_SIZE);
}

static bool refuses_bad_words(Probe *probe)
{
    set_blame(probe->exam, CHECK_ERRORS, "outside a game");
    bool sound =
        are_refused(probe, outside_a_game, COUNT_OF(outside_a_game)) && goes_on_unchanged(probe);
    const Nanoseconds enough = clock_after(REPEATING_SECONDS);
    for (int round = 0; sound && round < (clock_now() < enough ? ROUNDS : FEWEST_ROUNDS); round++) {
        set_blame(probe->exam, CHECK_ERRORS, "in a game");
        sound = are_refused(probe, in_a_game, COUNT_OF(in_a_game)) && goes_on_unchanged(probe);
    }
    return sound;
}

static bool refuses_to_leave_board(Probe *probe, Direction direction)
{
    const View *view = &probe->view;
    const Action step = action_move(direction);
    set_blame(probe->exam, exam_rules_or_running(probe->exam), "at the edge of the board");
    for (int i = 0; i < SUBHUNT_MAX_SIZE && action_is_legal(step, view->at, view->rules.size);
         i++) {
        if (!probe_play(probe, step) || !probe_be_in_game(probe, SUBHUNT_MIN_SIZE)) {
            return false;
        }
    }
    const ShortText move = short_text("MOVE %s", direction_name(direction));
    const ShortText shot =
        short_text(direction == DIRECTION_DOWN ? "FIRE 0 %d" : "FIRE %d 0", view->rules.size);
    return is_refused(probe, (BadRequest){move.text, FAULT_RANGE, false}) &&
           is_refused(probe, (BadRequest){shot.text, FAULT_RANGE, false}) &&
           goes_on_unchanged(probe);
}

static bool refuses_bad_numbers(Probe *probe)
{
    Exam *exam = probe->exam;
    set_blame(exam, exam_rules_or_running(exam), "outside a game");
    bool sound = are_refused(probe, bad_options, COUNT_OF(bad_options)) && goes_on_unchanged(probe);
    for (Direction direction = DIRECTION_LEFT; sound && direction <= DIRECTION_DOWN; direction++) {
        sound = refuses_to_leave_board(probe, direction);
    }
    set_blame(exam, exam_rules_or_running(exam), "after a game had ended");
    return sound && probe_surrender(probe) &&
           are_refused(probe, outside_a_game, COUNT_OF(outside_a_game));
}

/* That it closes is demanded only of a server that is known to be able to. */
static bool closes_after_limit(Probe *probe)
{
    probe->said_quit = true;
    probe->exam->blame.cause = "it goes on reading after the error";
    return exam_grade(probe->exam, CHECK_HANGUP) != GRADE_PASS ||
           probe_await_close(probe, "ERROR code=limit");
}

static bool limits_errors_in_a_row(Probe *probe)
{
    set_blame(probe->exam, CHECK_ERRORS, "before the 20th error in a row");
    for (int count = 1; count < REFEREE_ERROR_LIMIT; count++) {
        if (!is_refused(probe, outside_a_game[0])) {
            return false;
        }
    }
    probe->exam->blame.situation = "as the 20th error in a row";
    return is_refused(probe, (BadRequest){outside_a_game[0].line, FAULT_LIMIT, false}) &&
           closes_after_limit(probe);
}

/* Sends one word of that length, and waits for the reply. */
static ChannelStatus send_long_line(Probe *probe, size_t length)
{
    char line[LONG_LINE + 1];
    memset(line, 'x', length);
    line[length] = '\n';
    probe_send(probe, (Span){line, length + 1});
    return probe_listen(probe, exam_deadline(probe->exam));
}

static bool fail_for_long_line(Exam *exam, ChannelStatus status, FaultCode due)
{
    /* One that takes each read for a request never sees a long line. */
    exam->blame.check = exam_failed(exam, CHECK_FRAMING) ? CHECK_FRAMING : CHECK_ERRORS;
    return exam_fail_with(exam, status == CHANNEL_TIMEOUT ? SYMPTOM_LATE : SYMPTOM_WRONG,
                          "the reply was not ERROR code=%s", fault_code_name(due));
}

static bool reads_a_line_within_the_limit(Probe *probe)
{
    probe->exam->blame = (Blame){CHECK_ERRORS, "after an unknown word of 1,000 bytes",
                                 "its limit for a line is below 1,024 bytes", true};
    const ChannelStatus status = send_long_line(probe, ALLOWED_LINE);
    return (status == CHANNEL_OK && probe_heard_error(probe, FAULT_SYNTAX)) ||
           fail_for_long_line(probe->exam, status, FAULT_SYNTAX);
}

static bool limits_a_line(Probe *probe)
{
    Exam *exam = probe->exam;
    exam->blame = (Blame){CHECK_ERRORS, "after a line of 2,048 bytes",
                          "a line is read without a limit, or past the end of its buffer", true};
    /* A server that closes with bytes unread resets the connection, which may lose its reply. */
    const ChannelStatus status = send_long_line(probe, LONG_LINE);
    if (status != CHANNEL_CLOSED &&
        !(status == CHANNEL_OK && probe_heard_error(probe, FAULT_LIMIT))) {
        return fail_for_long_line(exam, status, FAULT_LIMIT);
    }
    if (status == CHANNEL_OK && !closes_after_limit(probe)) {
        return false;
    }
    probe_vanish(probe, false);
    return probe_visit(exam);
}

typedef bool ErrorPart(Probe *probe);

void check_errors(Exam *exam)
{
    /* Each has a connection of its own. Those that another fault can spoil come last. */
    static ErrorPart *const parts[] = {refuses_bad_words, limits_errors_in_a_row, limits_a_line,
                                       reads_a_line_within_the_limit, refuses_bad_numbers};
    bool sound = true;
    for (size_t i = 0; sound && i < COUNT_OF(parts); i++) {
        Probe probe = {.exam = exam};
        set_blame(exam, CHECK_ERRORS, NULL);
        sound = probe_join(&probe) && parts[i](&probe);
        probe_leave(&probe);
    }
    exam_pass(exam, "each bad request got the right code, and left the game as it was");
}
