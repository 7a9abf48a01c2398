#include "bulls/tree/tally.h"

#include <math.h>

void tally_merge(Tally *tally, const Tally *other)
{
    for (int i = 0; i < TALLY_MAX_GUESSES; i++) {
        tally->histogram[i] += other->histogram[i];
    }
}

int64_t tally_games(const Tally *tally)
{
    int64_t games = 0;
    for (int i = 0; i < TALLY_MAX_GUESSES; i++) {
        games += tally->histogram[i];
    }
    return games;
}

int64_t tally_total(const Tally *tally)
{
    int64_t total = 0;
    for (int i = 0; i < TALLY_MAX_GUESSES; i++) {
        total += (i + 1) * tally->histogram[i];
    }
    return total;
}

int tally_worst(const Tally *tally)
{
    int worst = TALLY_MAX_GUESSES;
    while (worst > 0 && tally->histogram[worst - 1] == 0) {
        worst--;
    }
    return worst;
}

double tally_mean(const Tally *tally)
{
    const int64_t games = tally_games(tally);
    return games > 0 ? (double)tally_total(tally) / (double)games : NAN;
}
