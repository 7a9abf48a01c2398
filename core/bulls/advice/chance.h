/* bulls/advice/chance.h: the chance to win within the attempts that are left.
 *
 * The guess that needs the fewest guesses on average may lose a game that another would win. So
 * this counts the secrets that best play finds in time. The search tries ever more guesses at each
 * position, until it has tried all or has used a second or so of work. */
#pragma once

#include "bulls/advice/clues.h"

/* Each chance is from 0 to 1. They are set only if the attempts are scarce. */
typedef struct {
    bool scarce;          /* one of the two guesses may not find the secret in time */
    bool exact;           /* or else the chances are those of the best strategies that were found */
    BullsCode best_guess; /* of equals `played`, and then `usual` */
    double best;
    double played;
} Chance;

/* Sets two guesses against all others: `usual`, which is the best without a limit, and `played`,
 * which may be the same. Some secret must fit the clues, and an attempt must be left. In a game
 * too large to search, only the last attempt is scarce. Fails only if memory ran out. */
bool chance_assess(const Clues *clues, int attempts, const BullsCode *usual,
                   const BullsCode *played, Chance *chance, Error *error);
