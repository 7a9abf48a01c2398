/* bench/check/odds.h: what chance allows in the statistical checks. Pure.
 *
 * A trial is an event whose exact chance on a right server is known beforehand, given all that went
 * before. A tally compares that chance with a few higher and lower ones by their likelihood ratios.
 * On a right server each ratio is a martingale with mean 1, so by Ville's inequality it ever
 * reaches r with a chance of at most 1/r. That holds however many trials are made, and even if they
 * are chosen by the results so far. */
#pragma once

#include <stdbool.h>

/* The most false alarms that each test may raise in a million checks of a right server. All of them
 * together must stay below 100, which is one run in 10,000. */
enum {
    ALARMS_ALIKE_CLIENTS = 30, /* `dice` */
    ALARMS_PLAYER_START = 5,   /* `dice` */
    ALARMS_BLIND_SHOTS = 10,   /* `fair` */
    ALARMS_AIMED_SHOTS = 5,    /* `fair` */
    ALARMS_FOE_START = 10,     /* `start` */
    ALARMS_SHARED_START = 10,  /* `start` */
    ALARMS_FIRST_GAMES = 4,    /* `start` */
    ALARMS_FOE_SHOTS = 10,     /* `honest` */
    ALARMS_REACTIONS = 10,     /* `strategy`, which fails for want of evidence: see reactions.h */
};

enum { ODDS_RATES = 4, ODDS_RATIOS = 2 * ODDS_RATES };

typedef enum { AGAINST_TOO_MANY, AGAINST_TOO_MANY_OR_FEW } TestSides;

typedef struct {
    double chance;
    bool hit;
    double log_ratios[ODDS_RATIOS];
} OddsTrial;

/* A zeroed one is empty. */
typedef struct {
    int trials;
    int hits;
    double expected; /* the hits that chance gives */
    double log_ratios[ODDS_RATIOS];
    double evidence;      /* the largest of them */
    double most_evidence; /* that it has ever had */
} OddsTally;

OddsTrial odds_trial(double chance, bool hit, TestSides sides);
void odds_add(OddsTally *tally, const OddsTrial *trial);

/* The evidence that any of so many tallies ever reaches in at most `alarms` runs of a million. */
double odds_threshold(int tallies, int alarms);

/* The fewest of `clients` that share one of `cells` only as often as ALARMS_ALIKE_CLIENTS allows.
 */
int odds_too_many_alike(int clients, int cells);

/* The fewest hits in a row that come at any of `cells`, on any of so many boards, only as often as
 * ALARMS_FIRST_GAMES allows. */
int odds_too_many_in_a_row(int cells, int boards);
