/* Two MPI ranks against one, and how many threads rank 0 could keep busy. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"

#include <unistd.h>

/* Its files are written, since that is most of rank 0's work. */
#define TOURNAMENT(speed, program, ranks, ...)                                                     \
    WORDS("/bin/sh", "tests/mpi/local-mpirun.sh", "-n", ranks, program, "tournament", "--jobs=1",  \
          "--seed=1", "--json", "--quiet", "--overwrite", "--out", (speed)->scratch.text,          \
          __VA_ARGS__)

#define LONG_PROOF(program, ranks)                                                                 \
    WORDS("/bin/sh", "tests/mpi/local-mpirun.sh", "-n", ranks, program, "optimal",                 \
          LONG_PROOF_RULES, "--jobs=1", "--json")

static double microseconds_each(double seconds, int games)
{
    return seconds * SECOND / MICROSECOND / games;
}

/* Returns the microseconds that a game takes on one rank. */
static double measure_scaling(Speed *speed, const char *program)
{
    enum { GAMES = 40000 };
    const ShortText games = short_text("--games=%d", GAMES);
    const Speedup ranks = timing_speedup(
        speed, TIMING_ROUNDS, TOURNAMENT(speed, program, "1", "--players=ace,tracker", games.text),
        TOURNAMENT(speed, program, "2", "--players=ace,tracker", games.text));
    speed_add_rounds(
        speed, (Figure){"two_ranks_speedup", "Two ranks against one", 0, "times", NO_TARGET, 0},
        &ranks.ratios);
    speed_add_plain(speed, "one_rank_games_per_s", "ace v tracker, one rank of one job",
                    GAMES / ranks.least_alone, "games/s");
    return microseconds_each(ranks.least_alone, GAMES);
}

static void measure_long_proof(Speed *speed, const char *program)
{
    const Speedup ranks =
        timing_speedup(speed, 1, LONG_PROOF(program, "1"), LONG_PROOF(program, "2"));
    speed_add_rounds_about(speed, LONG_PROOF_PREFIX,
                           (Figure){"two_ranks", "two ranks against one", 0, "times", NO_TARGET, 0},
                           &ranks.ratios);
}

/* With games that are over at once, nearly all that is left is handing out, collecting and writing.
 * All of it is charged to rank 0, so the estimates err on the low side. */
static void measure_feeding(Speed *speed, const char *program, double game_us)
{
    enum { BUILT_IN_GAMES = 3000000, BOT_GAMES = 20000 };
    const ShortText many = short_text("--games=%d", BUILT_IN_GAMES);
    const ShortText few = short_text("--games=%d", BOT_GAMES);
    const char *const *built_in_games = TOURNAMENT(speed, program, "2", "--size=3", "--win=1",
                                                   many.text, "--players=classic,random");
    const char *const *bot_games = TOURNAMENT(speed, program, "2", "--size=3", "--win=1", few.text,
                                              "--players=classic", "--bot=quick=\"$HUNCH_BOT\"");
    const Timing built_in = timing_run(speed, built_in_games, NULL);
    const Timing bot = timing_run(speed, bot_games, NULL);
    const double built_in_us = microseconds_each(built_in.cpu_seconds, BUILT_IN_GAMES);
    const double bot_us = microseconds_each(bot.cpu_seconds, BOT_GAMES);
    speed_add_plain(speed, "built_in_game_us", "Rank 0's cost of a built-in game, at most",
                    built_in_us, "µs");
    speed_add_plain(speed, "bot_batch_us", "Rank 0's cost of a batch of one bot game, at most",
                    bot_us, "µs");
    speed_add_plain(speed, "fed_built_in", "It could feed, with ace v tracker (estimate)",
                    game_us / built_in_us, "ranks of one job");
    speed_add_plain(speed, "fed_bots", "It could feed, with bots' games of 1 s (estimate)",
                    BOT_GAMES / bot.cpu_seconds, "ranks of one job");
}

void measure_mpi(Speed *speed)
{
    Path program = {""};
    speed->ok = path_beside_program(&program, "../bin/hunch-sim-mpi", &speed->error);
    if (speed->ok && access(program.text, X_OK) != 0) {
        report_say(&speed->report, "Not run: `make bench MPI=1` builds hunch-sim-mpi for it.");
        return;
    }
    const double game_us = measure_scaling(speed, program.text);
    measure_long_proof(speed, program.text);
    measure_feeding(speed, program.text, game_us);
}
