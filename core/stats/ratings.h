/* stats/ratings.h: one scale for a pool of players, and what moving first is worth in it. Nothing
 * here allocates. */
#pragma once

#include "stats/elo.h"

#include <stdbool.h>

enum { RATINGS_MAX_PLAYERS = 64 };

/* The games between players `a` and `b`, as `a` sees them. */
typedef struct {
    int a;
    int b;
    Results as_first;
    Results as_second;
} Pairing;

static inline Results pairing_results(const Pairing *pairing)
{
    return results_sum(pairing->as_first, pairing->as_second);
}

typedef struct {
    Rating players[RATINGS_MAX_PLAYERS];
    /* Some players took every point from the rest, which has no finite best fit. So each pairing
     * that one side swept was given one imagined draw. */
    bool tempered;
} Ratings;

/* The ratings under which the scores are likeliest (the Bradley-Terry model), with a mean of 0.
 * They are NAN unless games link all the players. */
void ratings_fit(Ratings *ratings, int player_count, const Pairing *pairings, int pairing_count);

/* The Elo that a player gains by moving first against an equal. Each pairing is compared only with
 * itself, so lopsided ones do not dilute it. */
Rating ratings_first_move(const Pairing *pairings, int pairing_count);
