/* bench/check/probe.h: one client of a server that is being checked. It notes what is said in the
 * exam's dialogue. A function that returns false has given the running check its grade. */
#pragma once

#include "bench/check/exam.h"
#include "os/net/channel.h"
#include "wire/reply.h"
#include "wire/request.h"

/* Set `exam`, and `label` if there are two at once. It must not be moved while it is open. */
typedef struct {
    Exam *exam;
    const char *label;
    /* Whether a reply need only be of the right kind. That is so anyway once `rules` has failed. */
    bool lenient;
    /* Whether it goes on after a reply that refuses a request or breaks the rules. Such a reply
     * still fails the check that is to blame. */
    bool perseveres;

    bool open;
    bool spoilt;    /* something went wrong, so the server may never answer again */
    bool said_quit; /* or was told BYE */
    bool owed_bye;
    bool in_game;
    int games;
    int lines_heard;
    View view;
    Span line; /* the last one that it heard */
    Reply reply;
    Channel channel;
} Probe;

/* The second also waits for a line that starts with HELLO, and tries again while the server is
 * busy. Whatever they return, probe_leave or probe_vanish must follow. */
bool probe_connect(Probe *probe);
bool probe_join(Probe *probe);

/* Sends the bytes in one packet. If the server has gone, the next read shows that. */
void probe_send(Probe *probe, Span bytes);

/* Waits for the next line, and judges nothing. */
ChannelStatus probe_listen(Probe *probe, Nanoseconds deadline);

/* Whether the line that it has just heard is that ERROR. */
bool probe_heard_error(const Probe *probe, FaultCode code);

/* Takes the next line, which must be a reply. `awaited` is as in "no reply to NEW". Where a refusal
 * is due, the first word of any other reply is enough, since its keys may repeat the bad value. */
bool probe_hear(Probe *probe, const char *awaited, bool refusal_is_due);

/* Takes the reply to a legal request, which must be what the rules allow. */
bool probe_follow(Probe *probe, const Request *request);

/* Sends a legal request, and follows the reply. */
bool probe_ask(Probe *probe, Request request);
bool probe_play(Probe *probe, Action action);
bool probe_surrender(Probe *probe);
bool probe_quit(Probe *probe);

/* NEW for a game that will not end soon; without options, once `rules` has failed. */
Request probe_long_game(const Probe *probe, int size);

/* Asks for a game, on a new connection if the server has no more games for this one. */
bool probe_start(Probe *probe, Request request);

/* Starts a long game, unless one is going on. */
bool probe_be_in_game(Probe *probe, int size);

/* Whether the server closes the connection next. It fails the check if not. */
bool probe_await_close(Probe *probe, const char *last_reply);

/* Goes as a good client does, so that only `rude` depends on how the server takes the others. The
 * second calls the first, unless that has been done. Neither judges anything. */
void probe_say_quit(Probe *probe);
void probe_leave(Probe *probe);

/* Closes without a word; with `reset`, by RST as after a crash. */
void probe_vanish(Probe *probe, bool reset);

/* A client that comes, is greeted, and leaves. */
bool probe_visit(Exam *exam);
