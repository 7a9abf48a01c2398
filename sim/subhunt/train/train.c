/* hunch-sim train: finds admiral's tables, board by board, by playing it against exploiters that
 * learn with it, and writes them as C. */
#include "os/file/file.h"
#include "report/progress.h"
#include "report/report.h"
#include "sim/commands.h"
#include "sim/jobs/team_options.h"
#include "sim/subhunt/exploit/gradient.h"
#include "sim/subhunt/train/training.h"

#include <assert.h>
#include <inttypes.h>

enum {
    DEFAULT_ROUNDS = 750,
    MAX_ROUNDS = 1000000,
    DEFAULT_GAMES = 32,
    MIN_GAMES = 2,
    MAX_GAMES = 1000000,
    CURVE_POINTS = 200,
    WEIGHTS_PER_LINE = 8,
};

/* Small boards are cheap, so what is learnt on one is handed on to the next. */
static const struct {
    int size;
    int after; /* the board that it goes on from, or 0 to start as ace */
    int share; /* of the rounds, in multiples of --rounds */
} stages[] = {{5, 0, 4}, {4, 5, 4}, {3, 4, 3}, {6, 5, 3}, {7, 6, 5}, {8, 7, 2}};
static_assert(COUNT_OF(stages) == ADMIRAL_BOARD_COUNT, "every board needs a stage");

typedef struct {
    int rounds;
    int games; /* against each exploiter in a round */
    Training boards[ADMIRAL_BOARD_COUNT];
    int rounds_done;
    int rounds_per_point;
    int points;
    double curve[START_COUNT * CURVE_POINTS]; /* mean scores, by exploiter and then by point */
} Course;

static int rounds_in_all(const Course *course)
{
    int shares = 0;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        shares += stages[i].share;
    }
    return shares * course->rounds;
}

static void note_scores(Course *course, const double scores[TRAINING_RIVAL_COUNT])
{
    const int point = course->rounds_done++ / course->rounds_per_point;
    for (int i = 0; i < START_COUNT && point < course->points; i++) {
        course->curve[i * course->points + point] += scores[i] / course->rounds_per_point;
    }
}

static bool course_run(Course *course, const RunOptions *run, Progress *progress, Error *error)
{
    const int all = rounds_in_all(course);
    course->rounds_per_point = (all + CURVE_POINTS - 1) / CURVE_POINTS;
    course->points = all / course->rounds_per_point;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        Training *training = &course->boards[admiral_board(stages[i].size)];
        training_start(training,
                       stages[i].after ? &course->boards[admiral_board(stages[i].after)] : NULL);
        TrainingRound round = {.size = stages[i].size,
                               .rounds = stages[i].share * course->rounds,
                               .games = course->games,
                               .threads = run->jobs};
        for (; round.round < round.rounds; round.round++) {
            double scores[TRAINING_RIVAL_COUNT];
            round.seed = rng_derive(run->seed.value, (uint64_t)course->rounds_done);
            if (!training_play(training, &round, scores, error)) {
                return false;
            }
            note_scores(course, scores);
            progress_bar(progress, "rounds", course->rounds_done, all);
        }
    }
    return true;
}

#define SOURCE_MARK "Written by: hunch-sim train"

static void print_table(Buffer *text, const char *name, const float *table)
{
    buffer_print(text, "    [%s] = {", name);
    for (int i = 0; i < TABLE_SIZE; i++) {
        buffer_print(text, "%s %7.4fF,", i % WEIGHTS_PER_LINE == 0 ? "\n       " : "", table[i]);
    }
    buffer_print(text, "\n    },\n");
}

static bool write_source(const Course *course, uint64_t seed, const char *path, Error *error)
{
    static const char *const names[JUDGEMENT_COUNT] = {[JUDGE_AIM] = "JUDGE_AIM",
                                                       [JUDGE_HIDE] = "JUDGE_HIDE",
                                                       [JUDGE_MOVE] = "JUDGE_MOVE",
                                                       [JUDGE_LEAVE] = "JUDGE_LEAVE"};
    Buffer text = {0};
    buffer_print(&text,
                 "/* " SOURCE_MARK " --seed %" PRIu64 " --rounds %d --games %d --source FILE */\n"
                 "#include \"subhunt/players/ace/ace.h\"\n\n/* clang-format off */\n"
                 "const AdmiralTables admiral_tables[ADMIRAL_BOARD_COUNT] = {\n",
                 seed, course->rounds, course->games);
    for (int size = SUBHUNT_MIN_SIZE; size <= ADMIRAL_LAST_BOARD; size++) {
        buffer_print(&text, "{{ /* %d by %d */\n", size, size);
        for (int i = 0; i < JUDGEMENT_COUNT; i++) {
            print_table(&text, names[i], course->boards[admiral_board(size)].mean.by_judgement[i]);
        }
        buffer_print(&text, "}},\n");
    }
    buffer_print(&text, "};\n/* clang-format on */\n");
    const bool written = file_replace(path, &text, error);
    buffer_free(&text);
    return written;
}

static ExitStatus train_and_report(Course *course, const char *source, const RunOptions *run)
{
    const Nanoseconds start = clock_now();
    Error error;
    Report report;
    if (!report_open(&report, run, "train", &error) || !file_check_replaceable(source, &error) ||
        !(run->overwrite || file_check_marked(source, SOURCE_MARK, &error))) {
        return program_fail(&error);
    }
    Progress progress = progress_start(run->quiet);
    const bool learnt = course_run(course, run, &progress, &error);
    progress_clear(&progress);
    if (!learnt || !write_source(course, run->seed.value, source, &error)) {
        return program_fail(&error);
    }
    const int weights = ADMIRAL_BOARD_COUNT * JUDGEMENT_COUNT * TABLE_SIZE;
    int64_t games = 0;
    for (int i = 0; i < TRAINING_RIVAL_COUNT; i++) {
        games += (int64_t)course->rounds_done * training_games_against(i, course->games);
    }
    report_title(&report, "Training admiral (seed %" PRIu64 ")", run->seed.value);
    report_subject(&report, "Submarine Hunter");
    report_finding(&report, "It learnt %d weights in %" PRId64 " games.", weights, games);
    report_say(&report, "Wrote %d weights, learnt in %" PRId64 " games, to %s.", weights, games,
               source);
    gradient_report(&report, course->curve, course->points,
                    (int64_t)course->rounds_per_point * course->games);
    return report_finish(&report,
                         json_pack("{s:I, s:i, s:I, s:o}", "seed", (json_int_t)run->seed.value,
                                   "rounds", course->rounds, "games", (json_int_t)games, "seconds",
                                   json_measure(clock_seconds_since(start))));
}

ExitStatus train_command(int argc, char **argv)
{
    int rounds = DEFAULT_ROUNDS;
    int games = DEFAULT_GAMES;
    const char *source = NULL;
    const Option options[] = {
        option_text("source", "FILE", &source, "write the weights there, as C"),
        option_int("rounds", "N", &rounds, 1, MAX_ROUNDS,
                   "steps of learning; each board gets two to five times N"),
        option_int("games", "N", &games, MIN_GAMES, MAX_GAMES, "against each exploiter in a round"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim train",
        .summary =
            "Find admiral's weights for each board, by playing it against exploiters that learn\n"
            "with it. They take effect when they replace\n"
            "core/subhunt/players/ace/admiral_tables.c in a build.",
        .examples = "  hunch-sim train --seed 1 --source admiral_tables.c\n",
        .options = options,
    };
    RunOptions run = {0};
    team_options_parse(&run, &command, argc, argv);
    Error error;
    if (!source) {
        error_set(&error, "--source FILE is needed, to say where the weights go");
        return program_misused(&error);
    }
    Course *course = calloc(1, sizeof *course);
    if (!course) {
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    course->rounds = rounds;
    course->games = games;
    const ExitStatus status = train_and_report(course, source, &run);
    free(course);
    return status;
}
