/* Whole runs of `hunch-sim solve`: against mmstrat, on two cores, at ten digits, and at ten times
 * the work. Times include starting the program. */
#include "bench/speed/sections.h"

#include <math.h>

#define SOLVE(...)                                                                                 \
    ((const char *const[]){"hunch-sim", "solve", "--json", "--seed", "1", __VA_ARGS__, NULL})

enum { ROUNDS = 3, TEXT_SIZE = 96, PEER_TARGET = 10, MEMORY_TARGET_MIB = 256 };

static const double two_job_target = 1.7;
static const Timing untimed = {.seconds = NAN, .cpu_seconds = NAN, .peak_mib = NAN};

/* What the keys and the labels of some figures start with. */
typedef struct {
    const char *key;
    const char *what;
} Subject;

static void add(Speed *speed, Subject subject, Figure figure)
{
    char key[TEXT_SIZE] = "";
    char what[TEXT_SIZE] = "";
    text_append(key, sizeof key, "%s_%s", subject.key, figure.key);
    text_append(what, sizeof what, "%s: %s", subject.what, figure.what);
    figure.key = key;
    figure.what = what;
    speed_add(speed, figure);
}

/* Keeps the fastest run so far in `best`, without its JSON. */
static bool time_best(Speed *speed, const char *const *argv, int rounds, Timing *best)
{
    for (int round = 0; round < rounds; round++) {
        Timing timing = {0};
        if (!speed_time(speed, argv, &timing)) {
            return false;
        }
        json_decref(timing.json);
        timing.json = NULL;
        if (isnan(best->seconds) || timing.seconds < best->seconds) {
            *best = timing;
        }
    }
    return true;
}

static void add_cost(Speed *speed, Subject subject, Timing timing, Bound time_bound)
{
    add(speed, subject, (Figure){"seconds", "time", timing.seconds, "s", time_bound, 1});
    add(speed, subject,
        (Figure){"mib", "memory", timing.peak_mib, "MiB", AT_MOST, MEMORY_TARGET_MIB});
}

/* mmstrat uses one thread unless it is told otherwise, and its minavg is our expected. */
static bool race(Speed *speed, Subject subject, const char *digits, int peer_rounds)
{
    char rules[TEXT_SIZE] = "";
    text_append(rules, sizeof rules, "p%sc10n", digits);
    const char *const peer[] = {speed->mmstrat, "-r", rules, "-s", "minavg", "-q", "-S", NULL};
    Timing ours = untimed;
    Timing theirs = untimed;
    if (!time_best(speed, SOLVE("--solver", "expected", "--digits", digits, "--jobs", "1"), ROUNDS,
                   &ours) ||
        (speed->mmstrat && !time_best(speed, peer, peer_rounds, &theirs))) {
        return false;
    }
    add_cost(speed, subject, ours, NO_TARGET);
    add(speed, subject,
        (Figure){"mmstrat_seconds", "mmstrat, CPU time", theirs.cpu_seconds, "s", NO_TARGET, 0});
    add(speed, subject,
        (Figure){"speedup", "against mmstrat, in CPU time", theirs.cpu_seconds / ours.cpu_seconds,
                 "times", AT_LEAST, PEER_TARGET});
    return true;
}

/* The two take turns, so that a slow spell of the machine hits both. */
static bool measure_two_jobs(Speed *speed, Subject subject)
{
    Timing one = untimed;
    Timing two = untimed;
    for (int round = 0; round < ROUNDS; round++) {
        if (!time_best(speed, SOLVE("--solver", "expected", "--digits", "6", "--jobs", "1"), 1,
                       &one) ||
            !time_best(speed, SOLVE("--solver", "expected", "--digits", "6", "--jobs", "2"), 1,
                       &two)) {
            return false;
        }
    }
    add(speed, subject,
        (Figure){"two_jobs", "two jobs against one", one.seconds / two.seconds, "times", AT_LEAST,
                 two_job_target});
    return true;
}

static bool measure_expected(Speed *speed)
{
    const Subject five = {"expected_5", "expected, 5 digits"};
    const Subject six = {"expected_6", "expected, 6 digits"};
    return race(speed, five, "5", ROUNDS) && race(speed, six, "6", 1) &&
           measure_two_jobs(speed, six);
}

static bool measure_largest_game(Speed *speed)
{
    Timing game = untimed;
    if (!time_best(speed,
                   SOLVE("--solver", "expected", "--digits", "10", "--games", "1", "--jobs", "1"),
                   ROUNDS, &game)) {
        return false;
    }
    add_cost(speed, (Subject){"game_10", "expected, one 10-digit game"}, game, AT_MOST);
    return true;
}

static bool measure_growth(Speed *speed, Subject subject, const char *const *little,
                           const char *const *tenfold)
{
    Timing small = untimed;
    Timing large = untimed;
    if (!time_best(speed, little, 1, &small) || !time_best(speed, tenfold, 1, &large)) {
        return false;
    }
    add_cost(speed, subject, large, NO_TARGET);
    add(speed, subject,
        (Figure){"time_growth", "time against a tenth as many", large.seconds / small.seconds,
                 "times", NO_TARGET, 0});
    add(speed, subject,
        (Figure){"memory_growth", "memory against a tenth as many", large.peak_mib / small.peak_mib,
                 "times", NO_TARGET, 0});
    return true;
}

bool measure_solvers(Speed *speed)
{
    return measure_expected(speed) && measure_largest_game(speed) &&
           measure_growth(
               speed, (Subject){"games_10", "1,000 10-digit games"},
               SOLVE("--solver", "expected", "--digits", "10", "--games", "100", "--jobs", "1"),
               SOLVE("--solver", "expected", "--digits", "10", "--games", "1000", "--jobs", "1")) &&
           measure_growth(speed, (Subject){"population", "500 solvers"},
                          SOLVE("--population", "50", "--jobs", "1"),
                          SOLVE("--population", "500", "--jobs", "1"));
}
