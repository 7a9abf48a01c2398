#include "sim/subhunt/tournament/game.h"

#include "sim/subhunt/tournament/seeds.h"
#include "subhunt/runner.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

Fixture fixture_of(int a, int b, int64_t round)
{
    assert(a != b);
    const bool swapped = (round % 2 != 0) != (b < a);
    return (Fixture){round, pair_number(a, b), {swapped ? b : a, swapped ? a : b}};
}

bool fixture_has_bot(Fixture fixture, const Settings *settings)
{
    return entrant_is_bot(&settings->entrants[fixture.seated[SEAT_FIRST]]) ||
           entrant_is_bot(&settings->entrants[fixture.seated[SEAT_SECOND]]);
}

Scorecard scorecard_of(const Match *match, ForfeitCause forfeit)
{
    const View *first = &match->views[SEAT_FIRST];
    return (Scorecard){.result = match_result(match, SEAT_FIRST),
                       .end = match->end,
                       .hits = {first->own_score, first->foe_score},
                       .turns = first->turns + match->views[SEAT_SECOND].turns,
                       .forfeit = forfeit};
}

static bool play_again(Game *game, const Settings *settings, Buffer *moves, Error *error)
{
    const Player *players[SEAT_COUNT];
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        players[seat] = entrant_player(&settings->entrants[game->fixture.seated[seat]], error);
        if (!players[seat]) {
            return false;
        }
    }
    Match match;
    seeds_start_match(settings, game->index, &match);
    buffer_clear(moves);
    runner_play_out(&match, players[SEAT_FIRST], players[SEAT_SECOND], moves);
    game->moves = buffer_span(moves);
    return !moves->failed || error_out_of_memory(error);
}

void game_replay(const Game *game, const Settings *settings, Replay *replay)
{
    Match start;
    seeds_start_match(settings, game->index, &start);
    replay_start(replay, &start, game->moves);
}

bool game_moves_fit(const Game *game, const Settings *settings)
{
    Replay replay;
    game_replay(game, settings, &replay);
    while (replay_next(&replay)) {
    }
    Match *match = &replay.match;
    const MatchEnd end = game->card.end;
    if (match->end == END_NONE && (end == END_SURRENDER || end == END_FORFEIT)) {
        match_concede(match, match->to_move, end);
    }
    if (replay.rest.length > 0 || match->end == END_NONE) {
        return false;
    }
    const Scorecard card = scorecard_of(match, game->card.forfeit);
    return memcmp(&card, &game->card, sizeof card) == 0;
}

bool game_restore_moves(Game *game, const Settings *settings, Buffer *moves, Error *error)
{
    if (!fixture_has_bot(game->fixture, settings) && !play_again(game, settings, moves, error)) {
        return false;
    }
    return game_moves_fit(game, settings) ||
           error_set(error,
                     "game %" PRId64 " does not play out as it is recorded, so its row has been "
                     "changed, or the files of this tournament do not belong together",
                     game->index + 1);
}
