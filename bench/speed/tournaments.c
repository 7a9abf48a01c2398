/* Whole tournaments through the real command, with their statistics and their files: how fast they
 * play, how they use two cores, what memory they take, and how fast a bot can play in one. */
#include "bench/servers/process_stats.h"
#include "bench/speed/bare_loop.h"
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"

#include <math.h>
#include <unistd.h>

#define TOURNAMENT(speed, ...)                                                                     \
    WORDS("hunch-sim", "tournament", "--seed=1", "--json", "--quiet", "--overwrite", "--out",      \
          (speed)->scratch.text, __VA_ARGS__)

static const char built_in[] = "--players=classic,random";

/* The kernel's figure for a child that has ended would cover gnuplot and this program too. */
static double measure_peak_mib(Speed *speed, const char *games)
{
    const ProcessPlan plan = {TOURNAMENT(speed, built_in, games, "--jobs=2"), NULL, STREAM_NULL,
                              STREAM_NULL, STREAM_INHERIT};
    Process process;
    timing_start(speed, &process, plan);
    double mib = 0;
    while (speed->ok && !process_wait(&process, 0)) {
        mib = fmax(mib, process_stats_peak_kib(process.pid) / KIB_PER_MIB);
        clock_sleep(2 * MILLISECOND);
    }
    const int status = process_end(&process);
    speed_require(speed, status == 0, "hunch-sim tournament failed");
    return mib;
}

/* The two take turns, so that both meet the same load. */
static void compare_with_bare_loop(Speed *speed, Figure figure, int games)
{
    const ShortText option = short_text("--games=%d", games);
    Samples ratios = {0};
    for (int round = 0; speed->ok && round < 2 * TIMING_ROUNDS; round++) {
        const Nanoseconds start = clock_now();
        const int64_t bare_wins = bare_loop_play(1, games);
        const double bare = clock_seconds_since(start);
        json_t *json = NULL;
        const Timing timing =
            timing_run(speed, TOURNAMENT(speed, built_in, option.text, "--jobs=1"), &json);
        spread_add(&ratios, bare / timing.work_seconds);
        json_int_t wins = -1;
        json_unpack(json, "{s:[{s:I}]}", "pairs", "wins", &wins);
        json_decref(json);
        speed_require(speed, wins == bare_wins,
                      "the bare loop played other games than the tournament");
    }
    speed_add_rounds(speed, figure, &ratios);
}

void measure_tournaments(Speed *speed)
{
    enum { GAMES = 500000 };
    const ShortText games = short_text("--games=%d", GAMES);
    const Speedup jobs =
        timing_speedup(speed, TIMING_ROUNDS, TOURNAMENT(speed, built_in, games.text, "--jobs=1"),
                       TOURNAMENT(speed, built_in, games.text, "--jobs=2"));
    speed_add_rounds(speed, (Figure){"two_jobs", "Two jobs against one", 0, "times", NO_TARGET, 0},
                     &jobs.ratios);
    const double few = measure_peak_mib(speed, "--games=10000");
    const double many = measure_peak_mib(speed, "--games=10000000");
    speed_add(speed, (Figure){"matches_per_s", "classic v random with games.csv, one job",
                              GAMES / jobs.least_alone, "matches/s", AT_LEAST, 200000});
    compare_with_bare_loop(
        speed,
        (Figure){"bare_loop_ratio", "The same against a bare loop", 0, "times", AT_LEAST, 0.75},
        200000);
    compare_with_bare_loop(speed,
                           (Figure){"bare_loop_ratio_watched",
                                    "The same while the heat maps are filled", 0, "times",
                                    NO_TARGET, 0},
                           10000);
    speed_add_plain(speed, "peak_mib_few", "Peak memory, ten thousand matches", few, "MiB");
    speed_add_plain(speed, "peak_mib_many", "Peak memory, ten million matches", many, "MiB");
    /* The batches that wait to be written differ a little from run to run. */
    speed_add(speed, (Figure){"memory_ratio", "Ten million against ten thousand", many / few,
                              "times", AT_MOST, 1.1});
}

static double bot_moves_per_second(Speed *speed)
{
    json_t *json = NULL;
    timing_run(
        speed,
        TOURNAMENT(speed, "--players=random", "--bot=c=\"$HUNCH_BOT\"", "--games=400", "--jobs=1"),
        &json);
    double rate = 0;
    double turns = 0;
    json_t *forfeits = NULL;
    const bool sound = json_unpack(json, "{s:F, s:[{s:F}], s:o}", "games_per_s", &rate, "pairs",
                                   "mean_turns", &turns, "forfeits", &forfeits) == 0 &&
                       json_array_size(forfeits) == 0;
    json_decref(json);
    speed_require(speed, sound, "the tournament with the bot had forfeits");
    return rate * turns / 2;
}

/* The floor: a line goes to `cat` and comes back, with one write and one read on each side. */
static double bare_lines_per_second(Speed *speed)
{
    enum { EXCHANGES = 40000 };
    char line[] = "TURN at=3,2 score=0,0 you=miss foe=miss:4,5\n";
    const ssize_t length = sizeof line - 1;
    const ProcessPlan plan = {WORDS("cat"), NULL, STREAM_PIPE, STREAM_PIPE, STREAM_INHERIT};
    Process cat;
    speed->ok = speed->ok && process_start(&cat, &plan, &speed->error);
    if (!speed->ok) {
        return 0;
    }
    const Nanoseconds start = clock_now();
    int done = 0;
    while (done < EXCHANGES && write(cat.input, line, (size_t)length) == length &&
           read(cat.output, line, (size_t)length) == length) {
        done++;
    }
    const double rate = done / clock_seconds_since(start);
    process_end(&cat);
    speed_require(speed, done == EXCHANGES, "cat did not echo a line");
    return rate;
}

static void compare_with_floor(Speed *speed, const char *key, const char *where)
{
    Samples bare = {0};
    Samples bot = {0};
    Samples percents = {0};
    for (int round = 0; round < 2 * TIMING_ROUNDS; round++) {
        const double lines = bare_lines_per_second(speed);
        const double moves = bot_moves_per_second(speed);
        spread_add(&bare, lines);
        spread_add(&bot, moves);
        spread_add(&percents, 100 * moves / lines);
    }
    speed_add_rounds(speed,
                     (Figure){short_text("bare_per_s%s", key).text,
                              short_text("Bare exchange of lines, %s", where).text, 0, "lines/s",
                              NO_TARGET, 0},
                     &bare);
    speed_add_rounds(speed,
                     (Figure){short_text("bot_per_s%s", key).text,
                              short_text("The C example in a tournament, %s", where).text, 0,
                              "moves/s", NO_TARGET, 0},
                     &bot);
    speed_add_rounds(speed,
                     (Figure){short_text("bot_percent%s", key).text,
                              short_text("The bot against the bare exchange, %s", where).text, 0,
                              "%", AT_LEAST, 70},
                     &percents);
}

/* Waking a process on another core can cost far more than the exchange itself, and would hide our
 * own work. With both on one core nothing is hidden. */
static void compare_on_one_core(Speed *speed)
{
    compare_with_floor(speed, "_one_core", "one core");
}

void measure_bots(Speed *speed)
{
    compare_with_floor(speed, "", "any core");
    timing_on_one_core(speed, compare_on_one_core);
}
