/* bulls/hand.h: the record of one game. */
#pragma once

#include "bulls/rules.h"

typedef struct {
    int64_t index; /* its number in the history, from 1; 0 until it is recorded */
    BullsCode secret;
    BullsCode *guess_list; /* owned; every guess that was not malformed, in order */
    int attempt_count;
    int result; /* 1 if the player won, else 0 */
} Hand;

/* Appends a guess. False if memory ran out, and then the hand is as it was. */
bool hand_add_guess(Hand *hand, const BullsCode *guess);

void hand_free(Hand *hand);
