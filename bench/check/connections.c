/* The checks of how clients come and go: greeting, hangup, concurrent and rude. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"

#include <netinet/tcp.h>

enum { GREETED_CLIENTS = 3, RUDE_CLIENTS_OF_A_KIND = 2, UNREAD_TURNS = 40, SETTLE_MS = 20 };

static bool greets(Exam *exam)
{
    Probe probe = {.exam = exam};
    Error error;
    const bool hello = probe_join(&probe);
    exam->says_hello |= hello;
    const bool right = hello && reply_parse(probe.line, &probe.reply, &error);
    if (hello && !right) {
        exam->blame.cause = NULL;
        exam_fail(exam, "%s", error.text);
    }
    probe_leave(&probe);
    return right;
}

void check_greeting(Exam *exam)
{
    exam->blame.covers_greeting = true;
    exam->blame.cause = "it ends after one client or when a signal interrupts accept, or the "
                        "process that serves a client ends or sticks before it greets";
    for (int i = 0; i < GREETED_CLIENTS; i++) {
        if (!greets(exam)) {
            return;
        }
    }
    exam_pass(exam, "it greeted %d clients in a row", GREETED_CLIENTS);
}

static bool hangs_up(Probe *probe, bool in_game)
{
    Exam *exam = probe->exam;
    exam->blame = (Blame){.check = CHECK_RULES};
    if (!probe_join(probe) || (in_game && !probe_be_in_game(probe, SUBHUNT_DEFAULT_SIZE)) ||
        !probe_quit(probe)) {
        return false;
    }
    exam->blame = (Blame){
        .check = CHECK_HANGUP,
        .cause = "the parent still holds the client's socket, or the loop goes on after QUIT",
    };
    const int heard = probe->lines_heard;
    return probe_await_close(probe, "BYE") &&
           (probe->lines_heard == heard || exam_fail(exam, "it said more after BYE"));
}

void check_hangup(Exam *exam)
{
    bool sound = true;
    for (int in_game = 0; sound && in_game <= !exam->cannot_play; in_game++) {
        Probe probe = {.exam = exam};
        sound = hangs_up(&probe, in_game);
        probe_leave(&probe);
    }
    exam_pass(exam, "it closed the connection after BYE");
}

typedef enum { IDLE_AFTER_GREETING, IDLE_IN_GAME, IDLE_IN_REQUEST } IdlePoint;

/* Only one client sits idle, so that a pool of any size above one passes. */
static bool serves_beside(Probe *idle, Probe *active, IdlePoint point)
{
    static const char *const situations[] = {
        "while client A sat idle",
        "while client A sat idle in a game",
        "while client A paused in the middle of a request",
    };
    static const char *const causes[] = {
        "it serves a client to the end before it accepts the next, or waits for each child",
        "clients share one game, or one lock is held for a whole game",
        "one loop serves all clients, and blocks until it has a whole line",
    };
    Exam *exam = idle->exam;
    const Request shot = {.kind = REQUEST_PLAY, .action = action_fire((Cell){1, 2})};
    exam->blame = (Blame){.check = CHECK_RULES};
    if (!probe_join(idle) || (point >= IDLE_IN_GAME && !probe_be_in_game(idle, SUBHUNT_MAX_SIZE))) {
        return false;
    }
    if (point == IDLE_IN_REQUEST) {
        probe_send(idle, span_of("FIRE 1"));
        clock_sleep(SETTLE_MS * MILLISECOND);
    }
    exam->blame = (Blame){CHECK_CONCURRENT, situations[point], causes[point], true};
    const bool served = probe_join(active) &&
                        (exam->cannot_play ||
                         (probe_be_in_game(active, SUBHUNT_MIN_SIZE) && probe_ask(active, shot)));
    if (point >= IDLE_IN_GAME) {
        probe_send(idle, span_of(point == IDLE_IN_GAME ? "FIRE 1 2\n" : " 2\n"));
    }
    if (!served || exam->cannot_play) {
        return served;
    }
    /* A server that got to B only by throwing A out has kept B waiting. */
    exam->blame.situation = "when client A went on after B had played";
    exam->blame.cause = "clients share one game, or it serves one at a time and gave up on A";
    return point >= IDLE_IN_GAME ? probe_follow(idle, &shot)
                                 : probe_be_in_game(idle, SUBHUNT_MAX_SIZE);
}

void check_concurrent(Exam *exam)
{
    const bool framing_is_sound = exam_grade(exam, CHECK_FRAMING) == GRADE_PASS;
    const IdlePoint last = exam->cannot_play  ? IDLE_AFTER_GREETING
                           : framing_is_sound ? IDLE_IN_REQUEST
                                              : IDLE_IN_GAME;
    bool sound = true;
    for (IdlePoint point = IDLE_AFTER_GREETING; sound && point <= last; point++) {
        Probe idle = {.exam = exam, .label = "A "};
        Probe active = {.exam = exam, .label = "B "};
        sound = serves_beside(&idle, &active, point);
        probe_leave(&idle);
        probe_leave(&active);
    }
    exam_pass(exam, "it served one client while another sat idle");
}

typedef struct {
    const char *situation;
    const char *last_bytes; /* NULL if it does not even wait for the greeting */
    int copies;
    bool reset;
} Departure;

static bool depart(Exam *exam, const Departure *departure)
{
    Probe probe = {.exam = exam};
    const bool came = departure->last_bytes
                          ? probe_join(&probe) && probe_be_in_game(&probe, SUBHUNT_MAX_SIZE)
                          : probe_connect(&probe);
    char packet[WIRE_LINE_LIMIT] = "";
    for (int i = 0; i < departure->copies; i++) {
        text_append(packet, sizeof packet, "%s", departure->last_bytes);
    }
    if (came && *packet) {
        /* Held back until we close, so that the server cannot answer while we are still there. */
        setsockopt(probe.channel.output, IPPROTO_TCP, TCP_CORK, &(int){1}, sizeof(int));
        probe_send(&probe, span_of(packet));
    }
    probe_vanish(&probe, departure->reset);
    return came;
}

void check_rude(Exam *exam)
{
    static const Departure departures[] = {
        {"after clients closed in a game", "", 0, false},
        {"after clients closed in the middle of a request", "FIRE 1", 1, false},
        {"after clients reset their connections in a game", "", 0, true},
        {"after clients closed without reading their replies", "FIRE 1 2\n", UNREAD_TURNS, false},
        {"after clients closed before the greeting", NULL, 0, false},
        {"after clients reset their connections before the greeting", NULL, 0, true},
    };
    exam->blame = (Blame){
        .check = CHECK_RUDE,
        .cause = "SIGPIPE is not ignored, or a read that gives 0 or an error is not taken as the "
                 "end of that one client",
        .covers_greeting = true,
    };
    for (size_t i = 0; i < COUNT_OF(departures); i++) {
        exam->blame.situation = departures[i].situation;
        for (int j = 0; j < RUDE_CLIENTS_OF_A_KIND; j++) {
            if (!depart(exam, &departures[i])) {
                return;
            }
        }
        clock_sleep(SETTLE_MS * MILLISECOND);
        if (!probe_visit(exam)) {
            return;
        }
    }
    exam_pass(exam, "it went on serving after clients vanished in %zu ways", COUNT_OF(departures));
}
