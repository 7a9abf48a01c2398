/* subhuntd/activity_log.h: the server's totals, and what its log says. Every line is made of
 * numbers and of our own words, so no client can put a byte into it. */
#pragma once

#include "apps/subhuntd/log.h"
#include "apps/subhuntd/note.h"
#include "os/clock.h"
#include "os/net/address.h"
#include "subhunt/match.h"

/* What the log says about one connection, apart from its games. */
typedef struct {
    uint64_t number; /* from 1 */
    Address peer;    /* of family AF_UNSPEC if the player is not on an IP socket */
    Nanoseconds arrival;
    uint64_t games;
} ConnectionInfo;

/* Set the first two members and zero the rest. The log is off until log_open is called on it. */
typedef struct {
    bool quiet; /* no lines for connections and games */
    Nanoseconds start;
    uint64_t connections;
    uint64_t endings[ENDING_COUNT];
    uint64_t results[RESULT_DRAW + 1];
    uint64_t abandoned;
    uint64_t turns;
    Log log;
} ActivityLog;

/* Each call must be followed by one of activity_log_disconnect. */
ConnectionInfo activity_log_connect(ActivityLog *activity, const Address *peer);

/* `cause` is a word that explains the ending, or NULL. */
void activity_log_disconnect(ActivityLog *activity, const ConnectionInfo *info, Ending ending,
                             const char *cause);

/* A summary that no honest session could have made is ignored. */
void activity_log_game(ActivityLog *activity, ConnectionInfo *info, const GameSummary *game);

void activity_log_totals(ActivityLog *activity);
