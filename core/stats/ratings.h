/* stats/ratings.h: one scale for a pool of players, and what moving first is worth in it. */
#pragma once

#include "stats/elo.h"

enum { RATINGS_MAX_PLAYERS = 4096 };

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

/* If some players took every point from the rest, no finite ratings fit best. Some pairings are
 * then given one imagined draw. */
typedef enum {
    TEMPERED_NONE,
    TEMPERED_SWEEPS, /* those that one side swept */
    TEMPERED_ALL,    /* all, since the above would contradict the points of a full round robin */
} Tempering;

typedef struct {
    Rating players[RATINGS_MAX_PLAYERS];
    /* From 1, and shared by equals. They follow the ratings, which in a full round robin (every
     * pair has played equally often) follow the points. */
    int ranks[RATINGS_MAX_PLAYERS];
    Tempering tempered;
} Ratings;

/* The ratings under which the scores are likeliest (the Bradley-Terry model), with a mean of 0.
 * They are NAN unless games link all the players. False if memory ran out. */
bool ratings_fit(Ratings *ratings, int player_count, const Pairing *pairings, int pairing_count);

/* The Elo that a player gains by moving first against an equal. Each pairing is compared only with
 * itself, so lopsided ones do not dilute it. */
Rating ratings_first_move(const Pairing *pairings, int pairing_count);
