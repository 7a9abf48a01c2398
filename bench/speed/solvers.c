/* Whole runs of `hunch-sim solve`: against mmstrat, on large games, at ten digits, and at ten times
 * the work. Times include starting the program. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"

#define SOLVE(...) WORDS("hunch-sim", "solve", "--json", "--seed", "1", __VA_ARGS__)
#define EXPECTED(...) SOLVE("--solver", "expected", __VA_ARGS__)

enum { PEER_TARGET = 10, MEMORY_TARGET_MIB = 256, LARGE_GAME_SECONDS = 10 };

/* The time has no target if `most_seconds` is 0. */
static void add_cost(Speed *speed, FigurePrefix prefix, Timing timing, double most_seconds)
{
    const Bound bound = most_seconds > 0 ? AT_MOST : NO_TARGET;
    speed_add_about(speed, prefix,
                    (Figure){"seconds", "time", timing.seconds, "s", bound, most_seconds});
    speed_add_about(speed, prefix,
                    (Figure){"mib", "memory", timing.peak_mib, "MiB", AT_MOST, MEMORY_TARGET_MIB});
}

/* mmstrat's minavg is our expected. */
static void against_mmstrat(Speed *speed, FigurePrefix prefix, const char *const *argv,
                            const char *rules)
{
    const Timing ours = timing_best(speed, argv, TIMING_ROUNDS);
    add_cost(speed, prefix, ours, 0);
    timing_against_mmstrat(speed, prefix, (PeerRun){rules, "minavg", PEER_TARGET}, ours);
}

static void measure_growth(Speed *speed, FigurePrefix prefix, const char *const *little,
                           const char *const *tenfold)
{
    const Timing small = timing_run(speed, little, NULL);
    const Timing large = timing_run(speed, tenfold, NULL);
    add_cost(speed, prefix, large, 0);
    speed_add_about(speed, prefix,
                    (Figure){"time_growth", "time against a tenth as many",
                             large.seconds / small.seconds, "times", NO_TARGET, 0});
    speed_add_about(speed, prefix,
                    (Figure){"memory_growth", "memory against a tenth as many",
                             large.peak_mib / small.peak_mib, "times", NO_TARGET, 0});
}

static void measure_large_game(Speed *speed)
{
    json_t *json = NULL;
    const Timing timing = timing_run(
        speed, EXPECTED("--digits=6", "--symbols=8", "--repeats=all", "--games=all", "--jobs=1"),
        &json);
    int sampled = true;
    json_unpack(json, "{s:[{s:b}]}", "solvers", "guesses_sampled", &sampled);
    json_decref(json);
    speed_require(speed, !sampled, "the solver sampled the guesses of Mastermind 6/8");
    add_cost(speed, (FigurePrefix){"expected_mastermind_6_8", "expected, Mastermind 6/8"}, timing,
             LARGE_GAME_SECONDS);
}

void measure_solvers(Speed *speed)
{
    const FigurePrefix five = {"expected_5", "expected, 5 digits"};
    const FigurePrefix six = {"expected_6", "expected, 6 digits"};
    const FigurePrefix mastermind = {"expected_mastermind_5_8", "expected, Mastermind 5/8"};
    against_mmstrat(speed, five, EXPECTED("--digits=5", "--jobs=1"), "p5c10n");
    against_mmstrat(speed, mastermind,
                    EXPECTED("--digits=5", "--symbols=8", "--repeats=all", "--jobs=1"), "p5c8r");
    add_cost(speed, six, timing_best(speed, EXPECTED("--digits=6", "--jobs=1"), TIMING_ROUNDS), 0);
    measure_large_game(speed);

    const Timing game =
        timing_best(speed, EXPECTED("--digits=10", "--games=1", "--jobs=1"), TIMING_ROUNDS);
    add_cost(speed, (FigurePrefix){"game_10", "expected, one 10-digit game"}, game, 1);
    measure_growth(speed, (FigurePrefix){"games_10", "1,000 10-digit games"},
                   EXPECTED("--digits=10", "--games=100", "--jobs=1"),
                   EXPECTED("--digits=10", "--games=1000", "--jobs=1"));
    measure_growth(speed, (FigurePrefix){"population", "500 solvers"},
                   SOLVE("--population=50", "--jobs=1"), SOLVE("--population=500", "--jobs=1"));
}
