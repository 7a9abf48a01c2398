#include "apps/subhunt/recording.h"

#include "apps/subhunt/local.h"

#include "subhunt/roster.h"
#include "tests/support/expect.h"

enum { MOST_ROUNDS = 2000 };

static bool is_same_event(Event a, Event b)
{
    return a.kind == b.kind && (!event_is_shot(a) || cell_equal(a.target, b.target));
}

/* Plays at random, and notes where the foe really is after each round. */
static bool play_out(ClientGame *game, Cell truth[MOST_ROUNDS], bool *sonar_sound)
{
    Rng rng = rng_from_seed(1);
    client_game_start(game);
    while (!game->failed && !client_game_is_over(game) && game->view.turns < MOST_ROUNDS) {
        client_game_play(game, player_random.choose(NULL, &game->view, &rng));
        const Cell foe = game->connection->runner->match->views[SEAT_SECOND].at;
        truth[MAX(game->view.turns - 1, 0)] = foe;
        *sonar_sound &= belief_odds(&game->sonar, foe) > 0;
    }
    return !game->failed;
}

Test(recording, a_replay_is_the_game_that_was_played_and_the_sonar_never_ruled_the_foe_out)
{
    Error error;
    ClientGame game = {.connection = connection_open_local((SubhuntRules){5, 5, 0}, 9, &error)};
    cr_assert_not_null(game.connection);
    for (size_t i = 0; i < roster_count(); i++) {
        game.terms.opponent = roster_at(i)->name;
        Cell truth[MOST_ROUNDS] = {0};
        bool sonar_sound = true;
        Recording recording;
        cr_assert(play_out(&game, truth, &sonar_sound) &&
                  recording_of_game(&recording, &game, &error));
        cr_expect(sonar_sound, "%s", game.terms.opponent);

        const int last = recording_last_frame(&recording);
        cr_assert_eq(last, 2 * game.view.turns - (game.state == GAME_WON));
        int differences = 0;
        for (int index = 1; index <= last; index++) {
            const ReplayFrame frame = recording.frames.items[index];
            const int number = (index - 1) / 2;
            const SeenRound round = game.rounds.items[number + 1];
            differences += frame.mover == SEAT_FIRST
                               ? !is_same_event(frame.event, round.own.event)
                               : !is_same_event(frame.event, round.foe.event) ||
                                     !cell_equal(frame.subs[SEAT_SECOND].at, truth[number]);
        }
        cr_expect_eq(differences, 0, "%s", game.terms.opponent);
        free(recording.frames.items);
    }
    client_game_free(&game);
}
