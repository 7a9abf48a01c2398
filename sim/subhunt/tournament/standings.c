#include "sim/subhunt/tournament/standings.h"

#include "sim/subhunt/tournament/seeds.h"

#include <stdlib.h>

bool standings_open(Standings *standings, const Settings *settings, bool watching, Error *error)
{
    const size_t pairs = (size_t)pair_count(settings->entrant_count);
    *standings = (Standings){settings, watching, .sprt.stride = 1};
    standings->pairs = calloc(pairs, sizeof(PairCounts));
    standings->lengths = calloc(standings_are_small(standings) ? pairs : 1, sizeof(LengthCounts));
    standings->entrants = calloc((size_t)settings->entrant_count, sizeof(EntrantCounts));
    return (standings->pairs && standings->lengths && standings->entrants) ||
           error_out_of_memory(error);
}

static void note_example(ForfeitExample *example, const Game *game)
{
    example->number = game->index + 1;
    example->cause = game->card.forfeit;
    span_copy_printable(game->detail, example->detail, sizeof example->detail);
}

/* The game says nothing about the winner, whose own streak of forfeits thus goes on. */
static void count_forfeit(Standings *standings, const Game *game)
{
    const Seat seat = scorecard_loser(&game->card);
    const int loser = game->fixture.seated[seat];
    const bool later = loser > game->fixture.seated[seat_other(seat)];
    standings->pairs[game->fixture.pair].forfeits[later][game->card.forfeit]++;

    EntrantCounts *counts = &standings->entrants[loser];
    if (counts->first_forfeits[game->card.forfeit].number == 0) {
        note_example(&counts->first_forfeits[game->card.forfeit], game);
    }
    if (counts->streak.forfeits_in_a_row == 0) {
        note_example(&counts->streak_start, game);
    }
    bot_streak_add(&counts->streak, game->card.forfeit);
}

static void extend_path(SprtPath *path, int64_t games, double llr)
{
    path->llr = llr;
    if (games % path->stride == 0) {
        path->points[path->point_count++] = llr;
    }
    if (path->point_count == SPRT_PATH_POINTS) {
        path->point_count /= 2;
        path->stride *= 2;
        for (int i = 0; i < path->point_count; i++) {
            path->points[i] = path->points[2 * i + 1];
        }
    }
}

void standings_add(Standings *standings, const Game *game)
{
    const Scorecard *card = &game->card;
    const int *seated = game->fixture.seated;
    PairCounts *pair = &standings->pairs[game->fixture.pair];
    const Results first = {card->result == RESULT_WIN, card->result == RESULT_LOSS,
                           card->result == RESULT_DRAW};
    if (seated[SEAT_FIRST] < seated[SEAT_SECOND]) {
        pair->as_first = results_sum(pair->as_first, first);
    } else {
        pair->as_second = results_sum(pair->as_second, results_reversed(first));
    }
    pair->turns += card->turns;
    standings->lengths[standings_are_small(standings) ? game->fixture.pair : 0]
        .games[card->turns]++;
    standings->games++;

    if (card->forfeit != FORFEIT_NONE) {
        count_forfeit(standings, game);
    } else {
        bot_streak_add(&standings->entrants[seated[SEAT_FIRST]].streak, FORFEIT_NONE);
        /* A game can be over before the second seat has had a turn. */
        if (card->turns > 1) {
            bot_streak_add(&standings->entrants[seated[SEAT_SECOND]].streak, FORFEIT_NONE);
        }
    }
    if (standings->settings->has_sprt) {
        extend_path(&standings->sprt, standings->games,
                    sprt_llr(standings->settings->sprt, standings_between(standings, 0, 1)));
    }
}

void standings_watch(Standings *standings, const Game *game)
{
    const int *seated = game->fixture.seated;
    CellCounts *const cells[] = {&standings->entrants[seated[SEAT_FIRST]].cells,
                                 &standings->entrants[seated[SEAT_SECOND]].cells};
    Match start;
    seeds_start_match(standings->settings, game->index, &start);
    replay_count_cells(&start, game->moves, cells);
}

bool standings_have_verdict(const Standings *standings)
{
    return sprt_verdict(standings->sprt.llr) != SPRT_UNDECIDED;
}

bool standings_set_aside(const Standings *standings, int entrant)
{
    const Entrant *entered = &standings->settings->entrants[entrant];
    return entered->set_aside_reason[0] ||
           (entrant_is_bot(entered) && !entered->never_set_aside &&
            bot_streak_sets_aside(standings->entrants[entrant].streak));
}

bool standings_can_play(const Standings *standings, int entrant)
{
    return !standings->settings->entrants[entrant].retired &&
           !standings_set_aside(standings, entrant);
}

Results standings_between(const Standings *standings, int entrant, int foe)
{
    if (entrant == foe) {
        return (Results){0};
    }
    const PairCounts *pair = &standings->pairs[pair_number(entrant, foe)];
    const Results results = results_sum(pair->as_first, pair->as_second);
    return entrant < foe ? results : results_reversed(results);
}

const int64_t *standings_forfeits(const Standings *standings, int entrant, int foe)
{
    return standings->pairs[pair_number(entrant, foe)].forfeits[entrant > foe];
}

int64_t standings_forfeit_total(const Standings *standings, int entrant, int foe)
{
    int64_t total = 0;
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        total += standings_forfeits(standings, entrant, foe)[cause];
    }
    return total;
}

void standings_free(Standings *standings)
{
    free(standings->pairs);
    free(standings->lengths);
    free(standings->entrants);
}
