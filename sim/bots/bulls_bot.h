/* sim/bots/bulls_bot.h: one game of a bot that guesses at Bulls and Cows. */
#pragma once

#include "bots/bot.h"
#include "bulls/rules.h"

typedef struct {
    int guesses;     /* that found the secret; 0 if the game was lost or forfeited */
    int attempts;    /* that it used, whatever the outcome */
    Forfeit forfeit; /* FORFEIT_NONE if the game was played out */
    BullsCode guess_list[2 * BULLS_MAX_DIGITS]; /* the first `attempts` are set */
} BullsBotGame;

/* Plays one game with a bot that was opened for "bulls". `seed` must not reveal the secret.
 * The bot gets the digits 0 to K-1, whatever the alphabet. */
void bulls_bot_play(Bot *bot, BullsRules rules, const BullsCode *secret, uint64_t seed,
                    BullsBotGame *game);
