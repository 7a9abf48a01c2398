#include "sim/bulls/solve/luck.h"

#include "sim/bulls/solve/solver_result.h"

#include <math.h>
#include <string.h>

typedef struct {
    int64_t count;
    double sum;
    double squares;
} GameSums;

/* What a game adds to a mean, or NAN if it has no part in it. */
typedef double GameMeasure(char game);

static double failures_in(char game)
{
    return game == GAME_FAILED;
}

static double guesses_in(char game)
{
    return game == GAME_FAILED ? NAN : (double)(game - GAME_FAILED);
}

static void add_value(GameSums *sums, double value)
{
    if (!isnan(value)) {
        *sums = (GameSums){sums->count + 1, sums->sum + value, sums->squares + value * value};
    }
}

/* Games that all went alike would show no spread, however few they were. So the spread is at least
 * that of one game which differs by one. */
static MeanGap estimate(GameSums sums)
{
    const double count = (double)sums.count;
    if (sums.count < 2) {
        return (MeanGap){sums.count > 0 ? sums.sum : NAN, NAN};
    }
    const double spread = fmax(sums.squares - sums.sum * sums.sum / count, 1);
    return (MeanGap){sums.sum / count,
                     student_95(sums.count - 1) * sqrt(spread / (count - 1) / count)};
}

static MeanGap estimate_alone(GameList list, GameMeasure *measure)
{
    GameSums sums = {0};
    for (const char *game = list.games; *game; game++) {
        add_value(&sums, measure(*game));
    }
    const MeanGap alone = estimate(sums);
    return (MeanGap){alone.mean, list.sampled ? alone.error : 0};
}

static MeanGap measure_gap(GameList ahead, GameList behind, GameMeasure *measure)
{
    if (!ahead.sampled || !behind.sampled || strcmp(ahead.draw, behind.draw) != 0) {
        const MeanGap first = estimate_alone(ahead, measure);
        const MeanGap second = estimate_alone(behind, measure);
        return (MeanGap){second.mean - first.mean, hypot(first.error, second.error)};
    }
    GameSums sums = {0};
    for (size_t i = 0; ahead.games[i] && behind.games[i]; i++) {
        add_value(&sums, measure(behind.games[i]) - measure(ahead.games[i]));
    }
    return estimate(sums);
}

static bool is_clear(MeanGap gap)
{
    return gap.mean > gap.error;
}

BotGap luck_compare(GameList ahead, GameList behind)
{
    const MeanGap failures = measure_gap(ahead, behind, failures_in);
    const MeanGap guesses = measure_gap(ahead, behind, guesses_in);
    return (BotGap){failures, guesses, !is_clear(failures) && !is_clear(guesses)};
}
