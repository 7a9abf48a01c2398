/* apps/bulls/session.h: the games of one sitting, however they are shown: where their secrets come
 * from, and where their hands go. */
#pragma once

#include "apps/bulls/history.h"
#include "bulls/game.h"
#include "os/seed.h"

enum { SESSION_MAX_ATTEMPTS = 1000 };

typedef struct {
    int digits;   /* 0 to ask before each game */
    int attempts; /* 0 for the default of the digit count */
    Seed seed;
    History history;
    uint64_t games_started;
    int64_t reported_damage; /* damaged lines of the history that the player has been told of */
} Session;

/* Settles the seed and looks at the history. Like session_record, it returns false with a warning
 * for the player, and the games go on. */
bool session_open(Session *session, Error *warning);

/* The caller frees the game. */
BullsGame session_start_game(Session *session, int digits);

/* Appends the game's hand to the history. A game that is still going is lost. */
bool session_record(Session *session, BullsGame *game, Error *warning);
