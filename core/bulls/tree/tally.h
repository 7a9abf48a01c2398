/* bulls/tree/tally.h: how many guesses a strategy took, over many secrets. Zeroed, it is empty. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

enum { TALLY_MAX_GUESSES = 64 };

typedef struct {
    int64_t histogram[TALLY_MAX_GUESSES]; /* [i] counts the secrets found with i + 1 guesses */
} Tally;

/* `guesses` runs from 1 to TALLY_MAX_GUESSES, and includes the winning one. */
static inline void tally_add(Tally *tally, int guesses)
{
    assert(guesses >= 1 && guesses <= TALLY_MAX_GUESSES);
    tally->histogram[guesses - 1]++;
}

void tally_merge(Tally *tally, const Tally *other);

int64_t tally_games(const Tally *tally);
int64_t tally_total(const Tally *tally);

/* The most guesses that a secret took, which is also how much of the histogram is in use. */
int tally_worst(const Tally *tally);

/* NAN when there are no games. */
double tally_mean(const Tally *tally);
