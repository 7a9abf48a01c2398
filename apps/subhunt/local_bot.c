/* A person against a bot. */
#include "apps/subhunt/local.h"
#include "apps/subhunt/logged_bot.h"
#include "apps/subhunt/outside.h"
#include "bots/bot_match.h"
#include "os/interrupt.h"

static bool hear_bot(LocalReferee *local, Error *error)
{
    Bot *bot = local->bot;
    Match *match = &local->match;
    if (match->end == END_NONE && match->to_move == SEAT_SECOND) {
        bot_match_take_turn(&local->runner, bot);
    }
    if (match->end == END_FORFEIT && interrupt_seen()) {
        /* It was the person who cut the bot's time short. */
        match->end = END_NONE;
        match_concede(match, SEAT_FIRST, END_SURRENDER);
    } else if (match->end == END_FORFEIT) {
        error_set(&local->connection.concession, "Your bot forfeits: it %s", bot->forfeit.detail);
    } else if (match->end != END_NONE && !interrupt_seen()) {
        bot_match_tell_the_end(match, SEAT_SECOND, bot);
    }
    if (match->end != END_NONE) {
        logged_bot_end_game(bot);
    }
    return bot_check_resources(bot, error);
}

RefereeConnection *connection_open_bot(SubhuntRules rules, uint64_t seed, Bot *bot, Error *error)
{
    RefereeConnection *connection = connection_open_local(rules, seed, error);
    if (connection) {
        LocalReferee *local = (LocalReferee *)connection;
        connection->foe = FOE_BOT;
        local->bot = bot;
        local->hear_bot = hear_bot;
    }
    return connection;
}
