#include "bench/check/odds.h"

#include "base/macros.h"

#include <assert.h>
#include <math.h>

enum { MILLION = 1000000 };

static_assert(ALARMS_ALIKE_CLIENTS + ALARMS_PLAYER_START + ALARMS_BLIND_SHOTS + ALARMS_AIMED_SHOTS +
                      ALARMS_FOE_START + ALARMS_SHARED_START + ALARMS_FIRST_GAMES +
                      ALARMS_FOE_SHOTS + ALARMS_REACTIONS <
                  MILLION / 10000,
              "a right server must fail less than once in 10,000 runs");

/* The other chances are those of a cheat that turns this share of its misses into hits, or of its
 * hits into misses. */
static const double cheating_rates[ODDS_RATES] = {0.04, 0.17, 0.5, 0.98};

static double log_ratio(double chance, double other, bool hit)
{
    return log(hit ? other / chance : (1 - other) / (1 - chance));
}

OddsTrial odds_trial(double chance, bool hit, TestSides sides)
{
    OddsTrial trial = {.chance = chance, .hit = hit};
    const bool is_certain = chance <= 0 || chance >= 1;
    for (int i = 0; i < ODDS_RATES && !is_certain; i++) {
        const double rate = cheating_rates[i];
        trial.log_ratios[i] = log_ratio(chance, chance + rate * (1 - chance), hit);
        if (sides == AGAINST_TOO_MANY_OR_FEW) {
            trial.log_ratios[ODDS_RATES + i] = log_ratio(chance, chance * (1 - rate), hit);
        }
    }
    return trial;
}

void odds_add(OddsTally *tally, const OddsTrial *trial)
{
    tally->trials++;
    tally->hits += trial->hit;
    tally->expected += trial->chance;
    tally->evidence = -INFINITY;
    for (int i = 0; i < ODDS_RATIOS; i++) {
        tally->log_ratios[i] += trial->log_ratios[i];
        tally->evidence = MAX(tally->evidence, tally->log_ratios[i]);
    }
    tally->most_evidence = MAX(tally->most_evidence, tally->evidence);
}

/* Each ratio of each tally gets an equal share of the false alarms. */
double odds_threshold(int tallies, int alarms)
{
    return log((double)tallies * ODDS_RATIOS * MILLION / alarms);
}

/* Each of the C(clients, alike) groups shares a cell with a chance of cells^(1 - alike). */
int odds_too_many_alike(int clients, int cells)
{
    int alike = 1;
    for (double groups = clients; groups * MILLION >= ALARMS_ALIKE_CLIENTS; alike++) {
        groups *= (double)(clients - alike) / (alike + 1) / cells;
    }
    return alike;
}

int odds_too_many_in_a_row(int cells, int boards)
{
    return (int)ceil(log((double)cells * boards * MILLION / ALARMS_FIRST_GAMES) / log(cells));
}
