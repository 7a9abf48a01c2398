/* Whole runs of `hunch-sim optimal`: against mmstrat, on two cores, and for the worst case. Times
 * include starting the program. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"

#define OPTIMAL(...) WORDS("hunch-sim", "optimal", "--json", __VA_ARGS__)

enum {
    PEER_TARGET = 20,
    MASTERMIND_TARGET = 50,
    EIGHT_COLOURS_SECONDS = 120,
    REPEATS_TARGET = 10,
    WORST_CASE_SECONDS = 300,
};

static Timing time_proof(Speed *speed, FigurePrefix prefix, const char *const *argv)
{
    const Timing ours = timing_best(speed, argv, TIMING_ROUNDS);
    speed_add_about(speed, prefix, (Figure){"seconds", "time", ours.seconds, "s", NO_TARGET, 0});
    speed_add_about(speed, prefix, (Figure){"mib", "memory", ours.peak_mib, "MiB", NO_TARGET, 0});
    return ours;
}

static void measure_repeats(Speed *speed, Timing without)
{
    const FigurePrefix guesses = {"guesses_4", "optimal, 4 digits, repeats in guesses"};
    const FigurePrefix seven = {"mastermind_4_7", "optimal, Mastermind 4/7"};
    const FigurePrefix eight = {"mastermind_4_8", "optimal, Mastermind 4/8"};
    Timing ours = time_proof(speed, guesses, OPTIMAL("--repeats=guesses", "--jobs=1"));
    speed_add_about(speed, guesses,
                    (Figure){"slowdown", "CPU time against no repeats",
                             ours.cpu_seconds / without.cpu_seconds, "times", AT_MOST,
                             REPEATS_TARGET});
    ours = time_proof(speed, seven, OPTIMAL("--repeats=all", "--symbols=7", "--jobs=1"));
    timing_against_mmstrat(speed, seven, (PeerRun){"p4c7r", "optimal", MASTERMIND_TARGET}, ours);
    ours = timing_best(speed, OPTIMAL("--repeats=all", "--symbols=8", "--jobs=1"), TIMING_ROUNDS);
    speed_add_about(speed, eight,
                    (Figure){"seconds", "time", ours.seconds, "s", AT_MOST, EIGHT_COLOURS_SECONDS});
}

static void measure_threads(Speed *speed)
{
    const Speedup jobs = timing_speedup(speed, TIMING_ROUNDS, OPTIMAL(LONG_PROOF_RULES, "--jobs=1"),
                                        OPTIMAL(LONG_PROOF_RULES, "--jobs=2"));
    speed_add_about(speed, LONG_PROOF_PREFIX,
                    (Figure){"seconds", "time", jobs.least_alone, "s", NO_TARGET, 0});
    speed_add_rounds_about(speed, LONG_PROOF_PREFIX,
                           (Figure){"two_jobs", "two jobs against one", 0, "times", AT_LEAST, 1.7},
                           &jobs.ratios);
}

/* The search stops when its time is up, and has then missed the target. */
static void measure_worst_case(Speed *speed)
{
    const FigurePrefix prefix = {"worst_4", "the least worst case, 4 digits"};
    const ShortText limit = short_text("--time=%d", WORST_CASE_SECONDS);
    const Timing timing =
        timing_run(speed, OPTIMAL("--objective=worst", "--jobs=1", limit.text), NULL);
    speed_add_about(speed, prefix,
                    (Figure){"seconds", "time", timing.seconds, "s", AT_MOST, WORST_CASE_SECONDS});
    speed_add_about(speed, prefix, (Figure){"mib", "memory", timing.peak_mib, "MiB", NO_TARGET, 0});
}

void measure_optimal(Speed *speed)
{
    const FigurePrefix nine = {"optimal_4_9", "optimal, 4 digits, 9 symbols"};
    const FigurePrefix ten = {"optimal_4", "optimal, 4 digits"};
    const FigurePrefix limited = {"within_6", "no strategy within 6 guesses, 4 digits"};
    const Timing ours = time_proof(speed, nine, OPTIMAL("--symbols=9", "--jobs=1"));
    timing_against_mmstrat(speed, nine, (PeerRun){"p4c9n", "optimal", PEER_TARGET}, ours);
    measure_repeats(speed, time_proof(speed, ten, OPTIMAL("--jobs=1")));
    time_proof(speed, limited, OPTIMAL("--max-guesses", "6", "--jobs", "1"));
    measure_worst_case(speed);
    measure_threads(speed);
}
