#include "bulls/hand.h"

#include <stdlib.h>

bool hand_add_guess(Hand *hand, const BullsCode *guess)
{
    BullsCode *list = realloc(hand->guess_list, ((size_t)hand->attempt_count + 1) * sizeof *list);
    if (!list) {
        return false;
    }
    list[hand->attempt_count++] = *guess;
    hand->guess_list = list;
    return true;
}

void hand_free(Hand *hand)
{
    free(hand->guess_list);
    *hand = (Hand){0};
}
