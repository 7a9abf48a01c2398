/* Whole tournaments through the real command, with their statistics and their files: how fast they
 * play, how they use two cores, what memory they take, and how fast a bot can play in one. */
#include "base/number.h"
#include "bench/speed/sections.h"
#include "os/file.h"
#include "os/process.h"

#include <ftw.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Other work on the machine only ever slows a round down, so the best one counts. */
enum { ROUNDS = 3, OPEN_FOLDERS = 4, KIB_PER_MIB = 1024 };

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static bool in_a_temporary_folder(Speed *speed, bool (*measure)(Speed *, const char *))
{
    const char *parent = getenv("TMPDIR");
    Path folder;
    if (!path_format(&folder, &speed->error, "%s/hunch-speed-XXXXXX", parent ? parent : "/tmp")) {
        return false;
    }
    if (!mkdtemp(folder.text)) {
        return error_from_errno(&speed->error, "cannot make the folder %s", folder.text);
    }
    const bool measured = measure(speed, folder.text);
    nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return measured;
}

typedef struct {
    double matches_per_second;
    double turns_per_second; /* of one side */
} Pace;

/* `entrants` is one option. Each pace in `best` is raised if this round beats it. */
static bool time_tournament(Speed *speed, const char *folder, const char *entrants,
                            const char *games, const char *jobs, Pace *best)
{
    const char *const argv[] = {
        "hunch-sim", "tournament", "--players=random", entrants,  "--games",     games,   "--jobs",
        jobs,        "--seed=1",   "--json",           "--quiet", "--overwrite", "--out", folder,
        NULL};
    Timing timing;
    if (!speed_time(speed, argv, &timing)) {
        return false;
    }
    double rate = 0;
    double turns = 0;
    json_t *forfeits = NULL;
    const bool sound = json_unpack(timing.json, "{s:F, s:[{s:F}], s:o}", "games_per_s", &rate,
                                   "pairs", "mean_turns", &turns, "forfeits", &forfeits) == 0 &&
                       json_array_size(forfeits) == 0;
    json_decref(timing.json);
    *best = (Pace){fmax(best->matches_per_second, rate),
                   fmax(best->turns_per_second, rate * turns / 2)};
    return sound || error_set(&speed->error, "the tournament with %s had forfeits", entrants);
}

static double high_water_mib(pid_t pid)
{
    Path path;
    Error ignored;
    Buffer status = {0};
    path_format(&path, &ignored, "/proc/%d/status", pid);
    file_read(path.text, &status, &ignored);
    const char *line = strstr(buffer_string(&status), "VmHWM:");
    Span rest = span_of(line ? line + strlen("VmHWM:") : "");
    Span word;
    uint64_t kib = 0;
    span_next_word(&rest, " \t", &word);
    number_parse_uint64(word, &kib);
    buffer_free(&status);
    return (double)kib / KIB_PER_MIB;
}

/* The kernel's figure for a child that has ended would cover gnuplot and this program too. */
static bool measure_peak(Speed *speed, const char *folder, const char *games, double *mib)
{
    Path program;
    const char *const argv[] = {program.text, "tournament", "--players=classic,random",
                                "--games",    games,        "--jobs=2",
                                "--seed=1",   "--quiet",    "--overwrite",
                                "--out",      folder,       NULL};
    const ProcessPlan plan = {argv, NULL, STREAM_NULL, STREAM_NULL, STREAM_INHERIT};
    Process process;
    if (!path_beside_program(&program, "../bin/hunch-sim", &speed->error) ||
        !process_start(&process, &plan, &speed->error)) {
        return false;
    }
    *mib = 0;
    while (!process_wait(&process, 0)) {
        *mib = fmax(*mib, high_water_mib(process.pid));
        clock_sleep(2 * MILLISECOND);
    }
    return process_end(&process) == 0 || error_set(&speed->error, "hunch-sim tournament failed");
}

static bool measure_built_in(Speed *speed, const char *folder)
{
    static const double rate_target = 200000;
    static const double scaling_target = 1.7;
    /* The batches that wait to be written differ a little from run to run. */
    static const double memory_target = 1.1;
    static const char entrants[] = "--players=classic,random";
    Pace one = {0};
    Pace two = {0};
    for (int round = 0; round < ROUNDS; round++) {
        if (!time_tournament(speed, folder, entrants, "500000", "1", &one) ||
            !time_tournament(speed, folder, entrants, "500000", "2", &two)) {
            return false;
        }
    }
    speed_add(speed, (Figure){"matches_per_s", "classic v random with games.csv, one job",
                              one.matches_per_second, "matches/s", AT_LEAST, rate_target});
    speed_add(speed, (Figure){"two_jobs", "Two jobs against one",
                              two.matches_per_second / one.matches_per_second, "times", AT_LEAST,
                              scaling_target});
    double few = 0;
    double many = 0;
    if (!measure_peak(speed, folder, "10000", &few) ||
        !measure_peak(speed, folder, "10000000", &many)) {
        return false;
    }
    speed_add(speed, (Figure){"peak_mib_few", "Peak memory, ten thousand matches", few, "MiB",
                              NO_TARGET, 0});
    speed_add(speed, (Figure){"peak_mib_many", "Peak memory, ten million matches", many, "MiB",
                              NO_TARGET, 0});
    speed_add(speed, (Figure){"memory_ratio", "Ten million against ten thousand", many / few,
                              "times", AT_MOST, memory_target});
    return true;
}

bool measure_tournaments(Speed *speed)
{
    return in_a_temporary_folder(speed, measure_built_in);
}

/* The floor: a line goes to `cat` and comes back, with one write and one read on each side. */
static bool time_bare_exchange(Speed *speed, double *best)
{
    enum { EXCHANGES = 40000 };
    char line[] = "TURN at=3,2 score=0,0 you=miss foe=miss:4,5\n";
    const ssize_t length = sizeof line - 1;
    const char *const argv[] = {"cat", NULL};
    const ProcessPlan plan = {argv, NULL, STREAM_PIPE, STREAM_PIPE, STREAM_INHERIT};
    Process cat;
    if (!process_start(&cat, &plan, &speed->error)) {
        return false;
    }
    const Nanoseconds start = clock_now();
    int done = 0;
    while (done < EXCHANGES && write(cat.input, line, (size_t)length) == length &&
           read(cat.output, line, (size_t)length) == length) {
        done++;
    }
    *best = fmax(*best, done / clock_seconds_since(start));
    process_end(&cat);
    return done == EXCHANGES || error_set(&speed->error, "cat did not echo a line");
}

static bool compare_with_floor(Speed *speed, const char *folder, const char *key, const char *where)
{
    static const double target_percent = 70;
    Path bot;
    /* The path goes by the environment, so that the shell need not parse it. */
    if (!path_beside_program(&bot, "../examples/subhunt_bot", &speed->error)) {
        return false;
    }
    setenv("HUNCH_BOT", bot.text, 1);
    double bare = 0;
    Pace pace = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        if (!time_bare_exchange(speed, &bare) ||
            !time_tournament(speed, folder, "--bot=c=\"$HUNCH_BOT\"", "400", "1", &pace)) {
            return false;
        }
    }
    const Figure figures[] = {
        {"bare_per_s", "Bare exchange of lines", bare, "lines/s", NO_TARGET, 0},
        {"bot_per_s", "The C example in a tournament", pace.turns_per_second, "moves/s", NO_TARGET,
         0},
        {"bot_percent", "The bot against the bare exchange", 100.0 * pace.turns_per_second / bare,
         "%", AT_LEAST, target_percent},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        char full_key[REPORT_NAME_SIZE] = "";
        char what[REPORT_NAME_SIZE] = "";
        Figure figure = figures[i];
        text_append(full_key, sizeof full_key, "%s%s", figure.key, key);
        text_append(what, sizeof what, "%s, %s", figure.what, where);
        figure.key = full_key;
        figure.what = what;
        speed_add(speed, figure);
    }
    return true;
}

/* Waking a process on another core can cost far more than the exchange itself, and would hide our
 * own work. With both on one core nothing is hidden. */
static bool measure_bot(Speed *speed, const char *folder)
{
    cpu_set_t all;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    if (!compare_with_floor(speed, folder, "", "any core")) {
        return false;
    }
    if (sched_getaffinity(0, sizeof all, &all) != 0 ||
        sched_setaffinity(0, sizeof one, &one) != 0) {
        return error_from_errno(&speed->error, "cannot keep to one core");
    }
    const bool measured = compare_with_floor(speed, folder, "_one_core", "one core");
    sched_setaffinity(0, sizeof all, &all);
    return measured;
}

bool measure_bots(Speed *speed)
{
    return in_a_temporary_folder(speed, measure_bot);
}
