/* Five proofs on one core: how long they take beside release 1.1.0, and how well each foresees its
 * own end. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"

#include <math.h>

#define PROVE(program, proof, ...)                                                                 \
    WORDS(program, "optimal", "--json", (proof)->rules[0], (proof)->rules[1], (proof)->rules[2],   \
          __VA_ARGS__)

enum {
    MEAN_TARGET = 2,
    FORECAST_TARGET = 5,
    ENOUGH_SECONDS = 8, /* of one proof and its baseline, after which no further round starts */
};

typedef struct {
    FigurePrefix prefix;
    const char *rules[3];
} Proof;

static const Proof proofs[] = {
    {{"none_4_10", "4 digits"}, {"--digits=4", "--symbols=10", "--repeats=none"}},
    {{"no_zero_4_10", "4 digits, no leading 0"},
     {"--digits=4", "--symbols=10", "--no-leading-zero"}},
    {{"none_5_8", "5 digits, 8 symbols"}, {"--digits=5", "--symbols=8", "--repeats=none"}},
    {{"mastermind_4_9", "Mastermind 4/9"}, {"--digits=4", "--symbols=9", "--repeats=all"}},
    {{"mastermind_5_6", "Mastermind 5/6"}, {"--digits=5", "--symbols=6", "--repeats=all"}},
};

typedef struct {
    Timing timing;
    json_int_t total;
} ProofRun;

static ProofRun prove(Speed *speed, const char *program, const Proof *proof)
{
    json_t *json = NULL;
    ProofRun run = {.timing = timing_run(speed, PROVE(program, proof, "--jobs=1"), &json)};
    int proven = false;
    json_unpack(json, "{s:I, s:b}", "total", &run.total, "proven", &proven);
    json_decref(json);
    speed_require(speed, proven, "a search ended without a proof");
    return run;
}

/* One value for each round. Those of the baseline stay empty if there is none. */
typedef struct {
    Samples seconds;
    Samples work_seconds;
    Samples baseline_seconds;
    Samples ratios;
} ProofRounds;

/* The two take turns, so that a slow spell of the machine hits both. */
static ProofRounds time_rounds(Speed *speed, const Proof *proof, const char *baseline)
{
    ProofRounds rounds = {0};
    const Nanoseconds start = clock_now();
    for (int i = 0; i < TIMING_ROUNDS && clock_seconds_since(start) < ENOUGH_SECONDS; i++) {
        const ProofRun ours = prove(speed, "hunch-sim", proof);
        spread_add(&rounds.seconds, ours.timing.cpu_seconds);
        spread_add(&rounds.work_seconds, ours.timing.work_seconds);
        if (baseline) {
            const ProofRun theirs = prove(speed, baseline, proof);
            speed_require(speed, theirs.total == ours.total, "the baseline proved another total");
            spread_add(&rounds.baseline_seconds, theirs.timing.cpu_seconds);
            spread_add(&rounds.ratios, theirs.timing.cpu_seconds / ours.timing.cpu_seconds);
        }
    }
    return rounds;
}

/* Stops the proof after a quarter of its time, and compares what it says is left with the rest. */
static void measure_forecast(Speed *speed, const Proof *proof, double seconds)
{
    const ShortText quarter = short_text("--time=%.3f", seconds / 4);
    json_t *json = NULL;
    timing_run(speed, PROVE("hunch-sim", proof, "--jobs=1", quarter.text), &json);
    const double ratio =
        json_number_value(json_object_get(json, "seconds_left")) / (seconds * 3 / 4);
    json_decref(json);
    /* A search that gives no estimate is infinitely far off. */
    speed_add_about(speed, proof->prefix,
                    (Figure){"forecast_error", "error of the time left, after a quarter",
                             fmax(ratio, 1 / ratio), "times", AT_MOST, FORECAST_TARGET});
}

/* Returns how many times as fast as the baseline it is, or NAN without one. */
static double measure_proof(Speed *speed, const Proof *proof, const char *baseline)
{
    const ProofRounds rounds = time_rounds(speed, proof, baseline);
    speed_add_rounds_about(speed, proof->prefix,
                           (Figure){"seconds", "CPU time", 0, "s", NO_TARGET, 0}, &rounds.seconds);
    if (baseline) {
        speed_add_rounds_about(
            speed, proof->prefix,
            (Figure){"baseline_seconds", "the baseline, CPU time", 0, "s", NO_TARGET, 0},
            &rounds.baseline_seconds);
        speed_add_rounds_about(speed, proof->prefix,
                               (Figure){"speedup", "against the baseline", 0, "times", AT_LEAST, 1},
                               &rounds.ratios);
    }
    measure_forecast(speed, proof, spread_of_samples(&rounds.work_seconds).median);
    return spread_of_samples(&rounds.ratios).median;
}

static void measure_all(Speed *speed)
{
    Path program = {""};
    if (speed->baseline) {
        speed->ok = path_format(&program, &speed->error, "%s/build/bin/hunch-sim", speed->baseline);
    } else {
        report_say(&speed->report, "Left out: the ratios to release 1.1.0. `make bench "
                                   "BASELINE=DIR` adds them, if it is built in DIR.");
    }
    double product = 1;
    for (size_t i = 0; i < COUNT_OF(proofs); i++) {
        product *= measure_proof(speed, &proofs[i], speed->baseline ? program.text : NULL);
    }
    if (speed->baseline) {
        const size_t count = COUNT_OF(proofs);
        speed_add(speed, (Figure){"speedup", "Against the baseline, geometric mean",
                                  pow(product, 1 / (double)count), "times", AT_LEAST, MEAN_TARGET});
    }
}

void measure_proofs(Speed *speed)
{
    timing_on_one_core(speed, measure_all);
}
