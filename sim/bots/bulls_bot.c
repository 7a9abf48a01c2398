#include "sim/bots/bulls_bot.h"

#include "wire/bulls_referee.h"

#include <assert.h>

/* Where a leading zero is banned, the bot's 0 must be the alphabet's. This converts either way. */
static BullsCode swap_zero(BullsRules rules, BullsCode code)
{
    const char zero = (char)('0' + MAX(bulls_banned_first(rules), 0));
    for (char *digit = code.text; *digit != '\0'; digit++) {
        *digit = (char)(*digit == zero ? '0' : (*digit == '0' ? zero : *digit));
    }
    return code;
}

void bulls_bot_play(Bot *bot, BullsRules rules, const BullsCode *secret, uint64_t seed,
                    BullsBotGame *game)
{
    BullsReferee referee;
    WireLine line;
    const BullsRules plain = {rules.digits, rules.symbols, rules.repeats, rules.no_leading_zero,
                              ""};
    const BullsCode hidden = swap_zero(rules, *secret);
    bulls_referee_start(&referee, plain, &hidden, seed, &line);
    bool playing = bot_begin_game(bot);
    while (playing && referee.game.state == BULLS_PLAYING) {
        Span answer;
        Fault fault;
        playing = bot_ask(bot, &line, &answer);
        if (playing && !bulls_referee_answer(&referee, answer, &line, &fault)) {
            bot_refuse(bot, answer, &fault);
            playing = false;
        }
    }
    const Hand *hand = &referee.game.hand;
    *game = (BullsBotGame){.guesses = referee.game.state == BULLS_WON ? hand->attempt_count : 0,
                           .attempts = hand->attempt_count,
                           .forfeit = bot->forfeit};
    assert(game->attempts <= (int)COUNT_OF(game->guess_list));
    for (int i = 0; i < game->attempts; i++) {
        game->guess_list[i] = swap_zero(rules, hand->guess_list[i]);
    }
    if (playing) {
        bot_end_game(bot, &line);
    }
    bulls_referee_free(&referee);
}
