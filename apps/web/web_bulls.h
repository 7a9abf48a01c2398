/* apps/web/web_bulls.h: a session of Bulls and Cows, told to page/bulls.js. The functions that
 * take `json` add members to an object that is open there. */
#pragma once

#include "apps/bulls/play_options.h"
#include "apps/bulls/review.h"

/* Start from a zeroed one, which must not move. */
typedef struct {
    BullsSession session;
    PlayOptions options;
    Review review;
} WebBulls;

bool web_bulls_start(WebBulls *bulls, BullsKind kind, Span settings, Error *error);

/* Takes a line as the terminal would. */
void web_bulls_play(WebBulls *bulls, Span line);

/* Adds a BullsState. */
bool web_bulls_describe(WebBulls *bulls, Buffer *json, Error *error);

/* Works out the next row of the review, and adds it as a ReviewRow. A row can be had once the game
 * is over, or another guess has followed its own. */
bool web_bulls_review(WebBulls *bulls, Buffer *json, Error *error);

/* Adds `line`: the game that is over, as a line of a history file with that index. */
void web_bulls_hand(WebBulls *bulls, int index, Buffer *json);
