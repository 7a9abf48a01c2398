#include "tests/sim/subhunt/tournament/pool.h"

#include "tests/support/expect.h"
#include "tests/support/scratch.h"

static void release_settings(void *settings)
{
    settings_free(settings);
    free(settings);
}

static void release_standings(void *standings)
{
    standings_free(standings);
    free(standings);
}

static void *allocate(size_t size, void (*release)(void *))
{
    void *memory = calloc(1, size);
    if (!memory) {
        abort();
    }
    scratch_defer(release, memory);
    return memory;
}

Settings *pool_settings(const char *kinds, GameOrder order, int64_t games_per_pair)
{
    Settings *settings = allocate(sizeof *settings, release_settings);
    *settings = (Settings){.games_per_pair = games_per_pair,
                           .order = order,
                           .rules = {.size = 3, .win = 1},
                           .times = bot_default_times()};
    for (int i = 0; kinds[i]; i++) {
        const EntrantKind kind = kinds[i] == 'p'   ? ENTRANT_PLAYER
                                 : kinds[i] == 'c' ? ENTRANT_COMMAND
                                                   : ENTRANT_ENTRY;
        Entrant entrant = settings_newcomer(settings, kind, short_text("%c", 'a' + i).text);
        text_append(entrant.spec.command, BOT_COMMAND_SIZE, "true");
        Error error;
        cr_assert(settings_add(settings, &entrant, &error));
    }
    return settings;
}

Standings *pool_standings(const Settings *settings)
{
    Standings *standings = allocate(sizeof *standings, release_standings);
    Error error;
    cr_assert(standings_open(standings, settings, false, &error));
    return standings;
}

Game pool_game(const Standings *standings, int winner, int loser, ForfeitCause forfeit)
{
    const Fixture fixture =
        fixture_of(winner, loser, results_games(standings_between(standings, winner, loser)));
    const bool first_wins = fixture.seated[SEAT_FIRST] == winner;
    const Scorecard card = {.result = first_wins ? RESULT_WIN : RESULT_LOSS,
                            .end = forfeit == FORFEIT_NONE ? END_SCORE : END_FORFEIT,
                            .turns = 3,
                            .forfeit = forfeit};
    return (Game){standings->games, fixture, card, span_of("LRL"),
                  span_of(forfeit == FORFEIT_NONE ? "" : "failed")};
}

void pool_play(Standings *standings, int winner, int loser, ForfeitCause forfeit, int count)
{
    for (int i = 0; i < count; i++) {
        const Game game = pool_game(standings, winner, loser, forfeit);
        standings_add(standings, &game);
    }
}
