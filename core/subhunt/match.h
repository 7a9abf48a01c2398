/* subhunt/match.h: the whole truth of one match, which only a referee holds. Nothing allocates.
 *
 * All chance in a match comes from one seed: the start cells, and a stream for each seat. */
#pragma once

#include "subhunt/view.h"

typedef enum { SEAT_FIRST, SEAT_SECOND } Seat;
enum { SEAT_COUNT = 2 };

typedef enum { RESULT_WIN, RESULT_LOSS, RESULT_DRAW } MatchResult;

/* Why it ended. */
typedef enum { END_NONE, END_SCORE, END_SURRENDER, END_FORFEIT, END_LIMIT } MatchEnd;

typedef struct {
    View views[SEAT_COUNT];
    uint64_t seed;
    Seat to_move;
    MatchEnd end;
    Seat winner; /* once it has ended, other than by END_LIMIT */
} Match;

/* SEAT_FIRST moves first. */
void match_start(Match *match, SubhuntRules rules, uint64_t seed);

/* Plays the turn of `to_move`. False, with nothing changed, if the action leaves the board or the
 * match is over. */
bool match_play(Match *match, Action action);

/* Ends the match as a loss for `loser`, by END_SURRENDER or END_FORFEIT. */
void match_concede(Match *match, Seat loser, MatchEnd end);

/* For a match that has ended. */
MatchResult match_result(const Match *match, Seat seat);

/* The seed of a seat's own dice. It tells nothing about the other seat. */
uint64_t match_seat_seed(const Match *match, Seat seat);

/* "win", "loss" or "draw"; and "none", "score", "surrender", "forfeit" or "limit". */
const char *match_result_name(MatchResult result);
const char *match_end_name(MatchEnd end);

static inline Seat seat_other(Seat seat)
{
    return seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
}
