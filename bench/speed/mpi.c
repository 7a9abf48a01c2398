/* Two MPI ranks against one, and how many threads rank 0 could keep busy. */
#include "bench/speed/sections.h"
#include "os/clock.h"
#include "os/file.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* A tournament of two entrants. Its files are written, since that is most of rank 0's work. */
typedef struct {
    const char *ranks;
    const char *players;
    const char *bot; /* or NULL */
    const char *games;
    bool tiny; /* over after a few turns */
} Trial;

typedef struct {
    double games_per_second;
    double cpu_us_per_game; /* of all processes */
} Pace;

static bool measure_pace(Speed *speed, Trial trial, Pace *pace)
{
    Path program;
    Path folder;
    Timing timing;
    if (!path_beside_program(&program, "../bin/hunch-sim-mpi", &speed->error) ||
        !path_beside_program(&folder, "../mpi-trial", &speed->error)) {
        return false;
    }
    const char *const argv[] = {"/bin/sh",
                                "tests/mpi/local-mpirun.sh",
                                "-n",
                                trial.ranks,
                                program.text,
                                "tournament",
                                "--jobs=1",
                                "--seed=1",
                                "--json",
                                "--quiet",
                                "--overwrite",
                                "--out",
                                folder.text,
                                "--players",
                                trial.players,
                                "--games",
                                trial.games,
                                trial.tiny ? "--size=3" : "--size=7",
                                trial.tiny ? "--win=1" : "--win=5",
                                trial.bot ? "--bot" : NULL,
                                trial.bot,
                                NULL};
    if (!speed_time(speed, argv, &timing)) {
        return false;
    }
    const double games = json_number_value(json_object_get(timing.json, "games"));
    *pace = (Pace){games / json_number_value(json_object_get(timing.json, "seconds")),
                   timing.cpu_seconds / games * SECOND / MICROSECOND};
    json_decref(timing.json);
    return true;
}

static bool measure_scaling(Speed *speed, double *cpu_us_per_game)
{
    enum { ROUNDS = 3 };
    static const double target = 1.7;
    double best[2] = {0};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        Pace pace;
        if (!measure_pace(speed, (Trial){i % 2 ? "2" : "1", "ace,tracker", NULL, "40000", false},
                          &pace)) {
            return false;
        }
        best[i % 2] = fmax(best[i % 2], pace.games_per_second);
    }
    *cpu_us_per_game = (double)SECOND / MICROSECOND / best[0];
    speed_add(speed, (Figure){"one_rank_games_per_s", "ace v tracker, one rank of one job", best[0],
                              "games/s", NO_TARGET, 0});
    speed_add(speed, (Figure){"two_ranks_speedup", "Two ranks against one", best[1] / best[0],
                              "times", AT_LEAST, target});
    return true;
}

/* With games that are over at once, nearly all that is left is handing out, collecting and writing.
 * All of it is charged to rank 0, so the estimates err on the low side. */
static bool measure_feeding(Speed *speed, double cpu_us_per_game)
{
    Pace built_in;
    Pace bot;
    if (!measure_pace(speed, (Trial){"2", "classic,random", NULL, "3000000", true}, &built_in) ||
        !measure_pace(speed, (Trial){"2", "classic", "quick=\"$HUNCH_BOT\"", "20000", true},
                      &bot)) {
        return false;
    }
    speed_add(speed, (Figure){"built_in_game_us", "Rank 0's cost of a built-in game, at most",
                              built_in.cpu_us_per_game, "µs", NO_TARGET, 0});
    speed_add(speed, (Figure){"bot_batch_us", "Rank 0's cost of a batch of one bot game, at most",
                              bot.cpu_us_per_game, "µs", NO_TARGET, 0});
    speed_add(speed, (Figure){"fed_built_in", "It could feed, with ace v tracker (estimate)",
                              cpu_us_per_game / built_in.cpu_us_per_game, "ranks of one job",
                              NO_TARGET, 0});
    speed_add(speed, (Figure){"fed_bots", "It could feed, with bots' games of 1 s (estimate)",
                              (double)SECOND / MICROSECOND / bot.cpu_us_per_game,
                              "ranks of one job", NO_TARGET, 0});
    return true;
}

bool measure_mpi(Speed *speed)
{
    Path path;
    if (!path_beside_program(&path, "../bin/hunch-sim-mpi", &speed->error)) {
        return false;
    }
    if (access(path.text, X_OK) != 0) {
        report_say(&speed->report, "Not run: `make bench MPI=1` builds hunch-sim-mpi for it.");
        return true;
    }
    double cpu_us_per_game = 0;
    return path_beside_program(&path, "../examples/subhunt_bot", &speed->error) &&
           setenv("HUNCH_BOT", path.text, 1) == 0 && measure_scaling(speed, &cpu_us_per_game) &&
           measure_feeding(speed, cpu_us_per_game);
}
