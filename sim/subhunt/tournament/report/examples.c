#include "sim/subhunt/tournament/report/examples.h"

static int kind_of(const Scorecard *card, Seat seat)
{
    if (card->result == RESULT_DRAW) {
        return EXAMPLE_DRAW;
    }
    return scorecard_loser(card) == seat ? EXAMPLE_LOSS + (int)card->forfeit : EXAMPLE_WIN;
}

/* A game that was fought to its end shows the most, and so does a loss to the worst foe. */
static int merit_of(const Game *game, int kind, bool against_worst)
{
    return 1 + 2 * (game->card.end == END_SCORE) + (kind == EXAMPLE_LOSS && against_worst);
}

/* The detail of a foe's forfeit is left out, since it quotes what that foe wrote. */
static void offer(Ranking *ranking, const Game *game, Seat seat)
{
    EntrantRecord *record = &ranking->records[game->fixture.seated[seat]];
    const EntrantRecord *foe = &ranking->records[game->fixture.seated[seat_other(seat)]];
    const int kind = kind_of(&game->card, seat);
    const int merit = merit_of(game, kind, foe == record->worst_foe);
    ExampleGame *example = &record->examples[kind];
    if (merit <= example->merit || (record->rank > 0 && foe->rank == 0)) {
        return;
    }
    example->merit = merit;
    example->seat = seat;
    example->game = *game;
    buffer_free(&example->moves);
    buffer_free(&example->detail);
    example->moves = buffer_of(game->moves);
    example->detail = buffer_of(kind == EXAMPLE_WIN ? span_of("") : game->detail);
    example->game.moves = buffer_span(&example->moves);
    example->game.detail = buffer_span(&example->detail);
}

static bool read_games(Ranking *ranking, const RunFiles *files, Error *error)
{
    Reader reader;
    ReadStatus status =
        reader_open(&reader, files, ranking->settings, error) ? READ_GAME : READ_FAILED;
    Game game;
    while (status == READ_GAME && reader.next_index < ranking->standings->games &&
           (status = reader_next(&reader, &game, error)) == READ_GAME) {
        offer(ranking, &game, SEAT_FIRST);
        offer(ranking, &game, SEAT_SECOND);
    }
    reader_close(&reader);
    return status != READ_FAILED;
}

bool examples_pick(Ranking *ranking, const RunFiles *files, Error *error)
{
    bool sound = read_games(ranking, files, error);
    for (int i = 0; i < ranking->settings->entrant_count; i++) {
        for (int kind = 0; kind < EXAMPLE_KINDS; kind++) {
            ExampleGame *example = &ranking->records[i].examples[kind];
            if (example->merit > 0 &&
                !game_restore_moves(&example->game, ranking->settings, &example->moves, error)) {
                example->merit = 0;
                sound = false;
            }
        }
    }
    return sound;
}
