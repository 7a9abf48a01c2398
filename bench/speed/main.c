/* hunch-speed: the benchmarks behind `make bench`. It is not installed. */
#include "bench/compare/spread.h"
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"

typedef struct {
    const char *name;
    const char *title;
    void (*measure)(Speed *speed);
} SpeedSection;

static const SpeedSection sections[] = {
    {"kernel", "The split kernel", measure_kernel},
    {"solvers", "Bulls and Cows solvers", measure_solvers},
    {"optimal", "Exact search", measure_optimal},
    {"proofs", "Five proofs on one core", measure_proofs},
    {"history", "Waiting in bulls: a long history, and hints", measure_history},
    {"matches", "Matches between built-in players", measure_matches},
    {"players", "The time that a player takes for a turn", measure_players},
    {"ladder", "Each level against the one below", measure_ladder},
    {"tournaments", "Tournaments of built-in players", measure_tournaments},
    {"bots", "A compiled bot against bare pipes", measure_bots},
    {"sandbox", "A bot in the sandbox against the same bot outside", measure_sandbox},
    {"entries", "A class from its zip to the first game", measure_entries},
    {"statistics", "Error rates and coverage, by simulation", measure_statistics},
    {"server", "The server against the floor and its peers", measure_server},
    {"generator", "The load generator against a bare client", measure_generator},
    {"soak", "The server over very many connections", measure_soak},
    {"mpi", "MPI ranks", measure_mpi},
};

/* The files of ten million matches are too large to leave behind, even after a failure. */
static void remove_scratch(Speed *speed)
{
    Speed removal = {.ok = true};
    timing_run(&removal, WORDS("/bin/rm", "-rf", speed->scratch.text), NULL);
    speed_require(speed, removal.ok, removal.error.text);
}

/* `speed` holds the settings. */
static ExitStatus run_section(const SpeedSection *section, RunOptions run, Speed speed)
{
    static const Column columns[] = {{"measure", "Measure"}, {"value", "Value"},
                                     {"unit", "Unit"},       {"target", "Target"},
                                     {"verdict", "Verdict"}, {"range", "Range"}};
    run.label = section->name;
    run.overwrite = true; /* the label says what is measured */
    speed.run = &run;
    speed.table = (Table){.columns = columns, .column_count = COUNT_OF(columns)};
    if (!path_beside_program(&speed.bot, "../examples/subhunt_bot", &speed.error) ||
        !path_beside_program(&speed.scratch, "scratch-tournament", &speed.error) ||
        !report_open(&speed.report, &run, "speed", &speed.error)) {
        return program_fail(&speed.error);
    }
    setenv("HUNCH_BOT", speed.bot.text, 1);
    speed.figures = json_object();
    report_title(&speed.report, "%s", section->title);
    fflush(stdout);
    section->measure(&speed);
    remove_scratch(&speed);
    if (!speed.ok) {
        report_failure(&speed.report, "%s", speed.error.text);
    }
    report_finding(&speed.report, "Targets met: %d of %d.", speed.targets - speed.missed,
                   speed.targets);
    report_table(&speed.report, "figures", &speed.table);
    const ExitStatus status = report_finish(&speed.report, speed.figures);
    return speed.ok ? status : program_fail(&speed.error);
}

int main(int argc, char **argv)
{
    program_start();
    const char *names[COUNT_OF(sections) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        names[i] = sections[i].name;
    }
    int only = -1;
    Speed settings = {.rounds = 3, .connections = 200000, .ok = true};
    const Option options[] = {
        option_choice("only", "SECTION", &only, names, "run one section"),
        option_text("mmstrat", "PATH", &settings.mmstrat,
                    "time this built mmstrat beside our solvers"),
        option_text("baseline", "DIR", &settings.baseline,
                    "time the proofs beside release 1.1.0, which is built in DIR"),
        option_int("rounds", "N", &settings.rounds, 1, SPREAD_MAX_REPEATS,
                   "of the server and generator sections"),
        option_int("connections", "N", &settings.connections, 100, 10000000, "of the soak section"),
        {0},
    };
    const Command command = {
        .name = "hunch-speed",
        .summary = "Measure hunch against its speed targets. Keep the machine idle meanwhile.",
        .examples = "  hunch-speed --only matches\n",
        .options = options,
    };
    RunOptions run = {0};
    run_options_parse(&run, &command, argc, argv);
    ExitStatus status = STATUS_DONE;
    for (int i = 0; i < (int)COUNT_OF(sections); i++) {
        if ((only < 0 || only == i) && run_section(&sections[i], run, settings) != STATUS_DONE) {
            status = STATUS_FAILED;
        }
    }
    return program_finish(status);
}
