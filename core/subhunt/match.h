/* subhunt/match.h: the whole truth of one match, which no player ever sees. Nothing allocates.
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

/* The seed of a seat's own random generator. It tells nothing about the other seat. */
uint64_t match_seat_seed(const Match *match, Seat seat);

/* "win", "loss" or "draw"; and "none", "score", "surrender", "forfeit" or "limit". */
const char *match_result_name(MatchResult result);
const char *match_end_name(MatchEnd end);

static inline Seat seat_other(Seat seat)
{
    return seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
}

/* match_play for a caller that knows that the match is on and that `seat` is to move. It is here so
 * that a loop over both seats compiles to straight code. */
__attribute__((always_inline)) static inline bool match_play_seat(Match *match, Seat seat,
                                                                  Action action)
{
    View *mover = &match->views[seat];
    View *other = &match->views[seat_other(seat)];
    if (!action_is_legal(action, mover->at, mover->rules.size)) {
        return false;
    }

    Event event = {.kind = EVENT_MOVED};
    if (action.kind == ACTION_MOVE) {
        mover->at = cell_step(mover->at, action.direction);
    } else if (cell_equal(action.target, other->at)) {
        event = (Event){EVENT_HIT, action.target};
        other->foe_score = ++mover->own_score;
    } else {
        event = (Event){EVENT_MISS, action.target};
    }
    mover->own = event;
    mover->foe.kind = EVENT_NONE;
    other->foe = event;
    mover->turns++;
    match->to_move = seat_other(seat);

    if (mover->own_score == mover->rules.win) {
        match->end = END_SCORE;
        match->winner = seat;
    } else if (seat == SEAT_SECOND && mover->turns == mover->rules.turn_limit) {
        match->end = END_LIMIT;
    }
    return true;
}
