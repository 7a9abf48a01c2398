/* apps/bulls/words.h: the phrases that every mode of the game uses or understands. */
#pragma once

#include "bulls/game.h"

enum { PHRASE_SIZE = 160 };

typedef struct {
    char text[PHRASE_SIZE];
} Phrase;

/* "1 bull, 2 cows" */
Phrase phrase_for_score(BullsScore score);

/* How a game ended, with its secret. */
Phrase phrase_for_ending(const BullsGame *game);

/* The error says what is allowed. */
bool digit_count_parse(Span text, int *digits, Error *error);
