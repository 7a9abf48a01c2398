#include "apps/subhunt/local.h"

#include "subhunt/roster.h"

#include <stdlib.h>

static bool start_game(LocalReferee *local, Span opponent, Error *error)
{
    match_start(&local->match, local->rules, rng_derive(local->seed, local->connection.games++));
    buffer_clear(&local->moves);
    const Player *player = local->bot ? NULL : roster_find(opponent, error);
    if (player) {
        runner_seat(&local->runner, SEAT_SECOND, player, &local->agent);
    }
    return player || local->bot;
}

static bool ask(RefereeConnection *connection, const Request *request, Error *error)
{
    LocalReferee *local = (LocalReferee *)connection;
    Fault fault;
    if (request->kind == REQUEST_NEW) {
        if (!start_game(local, request->opponent, error)) {
            return false;
        }
    } else if (!referee_obey(&local->runner, request, &fault)) {
        return error_set(error, "%s", fault.text);
    }
    runner_advance(&local->runner);
    const bool ok = !local->bot || local->hear_bot(local, error);
    connection_follow_runner(connection);
    return ok;
}

static void close_local(RefereeConnection *connection)
{
    buffer_free(connection->runner->moves);
    free(connection);
}

RefereeConnection *connection_open_local(SubhuntRules rules, uint64_t seed, Error *error)
{
    LocalReferee *local = malloc(sizeof *local);
    if (!local) {
        error_out_of_memory(error);
        return NULL;
    }
    *local = (LocalReferee){
        .connection = {.ask = ask,
                       .close = close_local,
                       .descriptor = -1,
                       .foe = FOE_COMPUTER,
                       .runner = &local->runner,
                       .seat = SEAT_FIRST},
        .rules = rules,
        .seed = seed,
        .runner = {.match = &local->match, .moves = &local->moves},
    };
    return &local->connection;
}
