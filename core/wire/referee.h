/* wire/referee.h: the referee of Submarine Hunter, with a computer player as the foe. It takes a
 * line and returns a line; a socket, a pipe, a test and the local game only carry those. The player
 * always has SEAT_FIRST. Nothing here allocates. */
#pragma once

#include "subhunt/player.h"
#include "wire/reply.h"

enum { REFEREE_ERROR_LIMIT = 20 };

/* What NEW starts when it does not say otherwise. */
typedef struct {
    const Player *opponent;
    SubhuntRules rules;
    uint64_t seed; /* game k, from 0, is played from rng_derive(seed, k) */
} RefereeSettings;

typedef enum { REFEREE_BETWEEN_GAMES, REFEREE_IN_GAME, REFEREE_CLOSED } RefereeState;

typedef struct {
    RefereeSettings settings;
    RefereeState state; /* once REFEREE_CLOSED, send the reply and hang up */
    uint64_t games_started;
    int errors_in_a_row;
    Reply reply; /* the last one, for a log */
    Match match; /* the current or last game */
    Agent foe;   /* last, because most of its memory is never touched */
} Referee;

/* `greeting` is the first line to send. */
void referee_open(Referee *referee, const RefereeSettings *settings, WireLine *greeting);

/* Gives the one reply to `request`, which is a line without its end. */
void referee_answer(Referee *referee, Span request, WireLine *answer);

/* Closes for a reason that only the carrier can see: FAULT_LIMIT for a line that is too long,
 * FAULT_TIMEOUT or FAULT_SHUTDOWN. */
void referee_dismiss(Referee *referee, FaultCode code, WireLine *answer);
