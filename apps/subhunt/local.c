/* A person against a built-in player or a bot. The person always moves first. */
#include "apps/subhunt/connection.h"

#include "apps/subhunt/logged_bot.h"
#include "bots/bot_match.h"
#include "os/interrupt.h"
#include "subhunt/roster.h"

typedef struct {
    RefereeConnection connection;
    SubhuntRules rules;
    uint64_t seed;
    Bot *bot;
    Match match;
    Buffer moves;
    Runner runner;
    Agent agent;
} LocalReferee;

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

static bool hear_bot(LocalReferee *local, Error *error)
{
    Match *match = &local->match;
    if (match->end == END_NONE && match->to_move == SEAT_SECOND) {
        bot_match_take_turn(&local->runner, local->bot);
    }
    if (match->end == END_FORFEIT && interrupt_seen()) {
        /* It was the person who cut the bot's time short. */
        match->end = END_NONE;
        match_concede(match, SEAT_FIRST, END_SURRENDER);
    } else if (match->end == END_FORFEIT) {
        error_set(&local->connection.concession, "Your bot forfeits: it %s",
                  local->bot->forfeit.detail);
    } else if (match->end != END_NONE && !interrupt_seen()) {
        bot_match_tell_the_end(match, SEAT_SECOND, local->bot);
    }
    if (match->end != END_NONE) {
        logged_bot_end_game(local->bot);
    }
    return bot_check_resources(local->bot, error);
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
    const bool ok = !local->bot || hear_bot(local, error);
    connection_follow_runner(connection);
    return ok;
}

static void close_local(RefereeConnection *connection)
{
    buffer_free(connection->runner->moves);
    free(connection);
}

RefereeConnection *connection_open_local(SubhuntRules rules, uint64_t seed, Bot *bot, Error *error)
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
                       .foe = bot ? FOE_BOT : FOE_COMPUTER,
                       .runner = &local->runner,
                       .seat = SEAT_FIRST},
        .rules = rules,
        .seed = seed,
        .bot = bot,
        .runner = {.match = &local->match, .moves = &local->moves},
    };
    return &local->connection;
}
