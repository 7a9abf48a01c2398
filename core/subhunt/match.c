#include "subhunt/match.h"

/* Streams 0 and 1 of the match's seed belong to the seats. */
enum { STREAM_START_CELLS = SEAT_COUNT };

void match_start(Match *match, SubhuntRules rules, uint64_t seed)
{
    *match = (Match){.seed = seed, .to_move = SEAT_FIRST};
    Rng dice = rng_stream(seed, STREAM_START_CELLS);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        match->views[seat] = (View){.rules = rules, .at = cell_random(rules.size, &dice)};
    }
}

bool match_play(Match *match, Action action)
{
    const Seat seat = match->to_move;
    View *mover = &match->views[seat];
    View *other = &match->views[seat_other(seat)];
    if (match->end != END_NONE || !action_is_legal(action, mover->at, mover->rules.size)) {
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

void match_concede(Match *match, Seat loser, MatchEnd end)
{
    match->end = end;
    match->winner = seat_other(loser);
    match->views[loser].own.kind = EVENT_NONE;
    match->views[loser].foe.kind = EVENT_NONE;
}

MatchResult match_result(const Match *match, Seat seat)
{
    if (match->end == END_LIMIT) {
        return RESULT_DRAW;
    }
    return match->winner == seat ? RESULT_WIN : RESULT_LOSS;
}

uint64_t match_seat_seed(const Match *match, Seat seat)
{
    return rng_derive(match->seed, seat);
}

const char *match_result_name(MatchResult result)
{
    static const char *const names[] = {"win", "loss", "draw"};
    return names[result];
}

const char *match_end_name(MatchEnd end)
{
    static const char *const names[] = {"none", "score", "surrender", "forfeit", "limit"};
    return names[end];
}
