/* apps/bulls/review.h: a game that has ended, guess by guess, with skill and luck told apart.
 *
 * Each position has a value: the guesses that best play still needs there, on average. A guess
 * *loses* what it adds to that value before its answer is known, and its answer's *luck* is what it
 * then takes off, beyond what the average answer would. So the guesses of a game that was won are
 * the value of the start, plus all that was lost, less all the luck.
 *
 * Where the attempts are scarce, a game is about winning at all. The value of a position is then
 * the chance to win, and what is lost and the luck are shares of that.
 *
 * It is made a row at a time, because a row can take a second or two. */
#pragma once

#include "apps/bulls/hints.h"
#include "apps/bulls/messages.h"
#include "bulls/advice/chance.h"
#include "report/table.h"

#define REVIEW_KEY                                                                                 \
    "Fit: the secrets that were left after the answer.\n"                                          \
    "Lost: what your guess costs on average, against Best.\n"                                      \
    "Luck: the guesses saved, against the average answer.\n"
#define REVIEW_CHANCE_KEY "% is of the chance to win, where attempts were scarce.\n"
#define REVIEW_ESTIMATE_KEY "~ marks an estimate: exact search would take too long.\n"

typedef struct {
    const BullsGame *game; /* borrowed */
    Hints hints;
    int rows;
    Appraisal next; /* of the guess of the next row */
    Chance next_chance;
    Appraisal opening;
    Chance opening_chance;
    Expectation lost; /* these two are sums over the rows */
    Expectation luck;
    int scarce_rows;         /* which those sums leave out */
    Expectation chance_lost; /* the sum over these, in percent */
    bool estimated;          /* some figure is not exact */
    Table table;
    Buffer text; /* a line of headings, and a line for each row so far */
} Review;

Review review_start(const BullsGame *game);

bool review_is_complete(const Review *review);

/* Fails only if memory ran out. */
bool review_add_row(Review *review, Error *error);

/* The rows so far in two lines, the second without its end. */
ShortText review_summary(const Review *review);

/* Explains the columns and the marks that it has, a line each. */
ShortText review_key(const Review *review);

/* It leaves a zeroed Review, which may be freed again. */
void review_free(Review *review);
