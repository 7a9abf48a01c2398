/* apps/bulls/session.h: a player's games, one after another. It takes the lines that the player
 * types, draws the secrets and hands over the hands. It does no input or output, so the terminal
 * (modes.h) and the browser (apps/web) play the same games.
 *
 * A game has up to two halves: in `game` the player guesses, and in `guesser` the computer does. A
 * race is both at once. */
#pragma once

#include "apps/bulls/guesser.h"
#include "apps/bulls/hints.h"

enum { SESSION_MAX_ATTEMPTS = 1000 };

typedef enum { KIND_SOLO, KIND_ASSIST, KIND_RACE } BullsKind;

/* What the next line is for. */
typedef enum {
    PHASE_CHOOSING_DIGITS,
    PHASE_HIDING,
    PHASE_GUESSING,
    PHASE_ANSWERING,
    PHASE_GAME_OVER,
    PHASE_LEFT,
} BullsPhase;

/* Set the members above the gap, and zero the rest. */
typedef struct {
    BullsKind kind;
    BullsRules rules;
    bool asks_digits;         /* before each game; the answer goes into `rules` */
    int attempts;             /* 0 for the default of the digit count */
    int solver;               /* the guesser's: see advisor_open */
    bool lets_guesses_repeat; /* those that are typed into `assist`, though its own do not */
    uint64_t seed;
    /* Called with `history` at the end of each game, unless it is NULL. */
    void (*keep_hand)(void *history, Hand *hand, Error *warning);
    void *history;

    BullsPhase phase;
    BullsGame game; /* the latest */
    Hints hints;    /* for that game */
    Guesser guesser;
    BullsCode hidden;  /* the player's secret in a race; empty if they answer themselves */
    Response response; /* to the latest line */
    ShortText result;  /* how the latest game ended */
    uint64_t games_started;
    int games_ended;
    int games_won;
    bool failed; /* it could not go on, and has left */
} BullsSession;

/* Starts the first game. session_free must follow. */
void session_open(BullsSession *session, Audience audience);

/* What to ask for the next line, and what `help` says about it in plain mode. */
ShortText session_question(const BullsSession *session);
const char *session_help(const BullsSession *session);

bool session_is_playing(const BullsSession *session);

/* Whether an empty line takes a default. Otherwise it changes nothing. */
bool session_has_default(const BullsSession *session);

/* `line` is without the blanks around it. */
void session_take_line(BullsSession *session, Span line);

/* For the end of input. A game that is still going is recorded as lost. */
void session_leave(BullsSession *session);

void session_free(BullsSession *session);
