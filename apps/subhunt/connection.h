/* apps/subhunt/connection.h: a person's seat at a referee. The rest of the game sees only this, so
 * it is the same against a built-in player (local.h), and against those of outside.h. Pure. */
#pragma once

#include "wire/referee.h"

typedef enum { FOE_COMPUTER, FOE_BOT, FOE_FRIEND } FoeKind;

typedef enum {
    GAME_STARTING, /* the friend has yet to agree to it, or to open it */
    GAME_OWN_TURN,
    GAME_FRIENDS_TURN,
    GAME_WON, /* from here on it is over */
    GAME_LOST,
    GAME_SURRENDERED,
    GAME_ABANDONED,
} ClientGameState;

#define FRIEND_HAS_LEFT "Your friend has left."

typedef struct RefereeConnection RefereeConnection;

struct RefereeConnection {
    /* Takes NEW, a legal turn or SURRENDER. It waits for a program's answer, but never for a
     * friend's. It fails only if the referee is gone or breaks the rules. */
    bool (*ask)(RefereeConnection *connection, const Request *request, Error *error);
    /* Takes in what a friend has sent, without waiting. Call it when `descriptor` can be read. */
    bool (*serve)(RefereeConnection *connection, Error *error);
    /* Hangs up, and frees the connection. */
    void (*close)(RefereeConnection *connection);
    int descriptor; /* -1 while there is no friend to listen to */

    FoeKind foe;
    ClientGameState state;
    uint64_t games; /* that have begun; `view` is of the latest */
    View view;
    Error concession;      /* how the foe gave that game up, or empty */
    bool rematch_offered;  /* only a host can know */
    const char *departure; /* why the friend is gone, or NULL */

    const Runner *runner; /* with the moves, if the referee is in this process; otherwise NULL */
    Seat seat;            /* in that runner's match */
};

/* For the kinds of connection: takes `view` and `state` from the runner, */
void connection_follow_runner(RefereeConnection *connection);

/* notes the end of a game, */
void connection_end_game(RefereeConnection *connection, MatchResult result, MatchEnd end);

/* and notes that the friend is gone. */
void connection_lose_friend(RefereeConnection *connection, const char *departure);
