/* hunch-sim optimal: searches for the best strategy, for as long as it is allowed to. */
#include "os/file.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/commands.h"
#include "sim/optimal/optimal_report.h"
#include "sim/trees/tree_file.h"

enum { MEBIBYTE = 1 << 20, MAX_MEBIBYTES = 1 << 20, MAX_SECONDS = 365 * 24 * 3600 };

static const double min_seconds = 0.001;

typedef struct {
    OptimalSettings settings;
    const char *tree_path; /* may be NULL */
    double seconds;        /* 0 for no limit */
    RunOptions run;
} Request;

typedef struct {
    Progress progress;
    Nanoseconds deadline;
    Ending ending;
} Watch;

static void show(Watch *watch, const OptimalProgress *now)
{
    enum { TEXT_SIZE = 32 };
    char task[TEXT_SIZE] = "";
    char best[TEXT_SIZE] = "";
    text_append(task, sizeof task, now->width > 0 ? "width %d" : "proving", now->width);
    text_append(best, sizeof best, now->total == OPTIMAL_NONE ? "none yet" : "%d", now->total);
    progress_line(&watch->progress, "%.0f s, %s: best %s, lower bound %d, table %zu MiB",
                  clock_seconds_since(watch->progress.start), task, best, now->lower_bound,
                  now->table_bytes / MEBIBYTE);
}

static bool keep_going(void *context, const OptimalProgress *now)
{
    Watch *watch = context;
    if (now->lower_bound != OPTIMAL_NONE) {
        show(watch, now);
    }
    if (interrupt_seen()) {
        watch->ending = ENDING_INTERRUPTED;
    } else if (clock_now() >= watch->deadline) {
        watch->ending = ENDING_OUT_OF_TIME;
    }
    return watch->ending == ENDING_FINISHED;
}

/* A search with a time limit is of use even where a proof has no room, so it just keeps widening.
 */
static bool check_memory(Request *request, Error *error)
{
    OptimalSettings *settings = &request->settings;
    if (request->seconds > 0 && settings->width == 0 && !optimal_fits(settings, error)) {
        settings->width = OPTIMAL_MAX_WIDTH;
    }
    return optimal_fits(settings, error) ||
           error_set(error, "%s: raise --memory%s", error->text,
                     settings->width > 0 ? "" : ", or do without the proof by --time or --width");
}

static ExitStatus search(Request *request)
{
    Error error;
    Report report;
    interrupt_catch();
    if (!check_memory(request, &error) || !report_open(&report, &request->run, "optimal", &error) ||
        (request->tree_path && !file_check_replaceable(request->tree_path, &error))) {
        return program_fail(&error);
    }
    Watch watch = {
        .progress = progress_start(request->run.quiet),
        .deadline = request->seconds > 0 ? clock_after(request->seconds) : NO_DEADLINE,
    };
    OptimalSettings settings = request->settings;
    settings.watcher = keep_going;
    settings.context = &watch;
    const Nanoseconds start = clock_now();
    OptimalResult result;
    const bool searched = optimal_search(&settings, &result, &error);
    const double seconds = clock_seconds_since(start);
    progress_clear(&watch.progress);
    if (!searched) {
        return program_fail(&error);
    }
    /* The figures are shown even if the tree cannot be written. */
    const bool found = result.total != OPTIMAL_NONE;
    const bool written = !found || !request->tree_path ||
                         tree_file_write(request->tree_path, &result.tree, settings.size, &error);
    tree_free(&result.tree);
    const ExitStatus status =
        report_finish(&report, optimal_report(&report, &settings, &result, watch.ending, seconds));
    if (!written) {
        return program_fail(&error);
    }
    if (!found && request->tree_path) {
        program_warn("no strategy, so %s was not written", request->tree_path);
        return STATUS_FAILED;
    }
    /* A proof that there is no strategy is an answer too. */
    return found || result.lower_bound == OPTIMAL_NONE ? status : STATUS_FAILED;
}

ExitStatus optimal_command(int argc, char **argv)
{
    Request request = {.settings = {.size = {BULLS_DEFAULT_DIGITS, BULLS_MAX_SYMBOLS},
                                    .mebibytes = OPTIMAL_DEFAULT_MEBIBYTES}};
    OptimalSettings *settings = &request.settings;
    const Option options[] = {
        option_int("digits", "N", &settings->size.digits, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS,
                   "digits in a secret"),
        option_int("symbols", "K", &settings->size.symbols, 1, BULLS_MAX_SYMBOLS,
                   "play with the digits 0 to K-1"),
        option_text("tree", "FILE", &request.tree_path, "write the strategy"),
        option_int("max-guesses", "N", &settings->max_guesses, 1, TALLY_MAX_GUESSES,
                   "find every secret within N guesses"),
        option_double("time", "SECONDS", &request.seconds, min_seconds, MAX_SECONDS,
                      "stop then, with the best strategy so far"),
        option_int("width", "N", &settings->width, 1, OPTIMAL_MAX_WIDTH,
                   "try only the most promising guesses, and no proof"),
        option_int("memory", "MIB", &settings->mebibytes, 1, MAX_MEBIBYTES,
                   "the most memory to use"),
    };
    const Command command = {
        .name = "hunch-sim optimal",
        .summary =
            "Find the Bulls and Cows strategy with the fewest guesses in all, and prove it.\n"
            "Ctrl-C stops the search with the best strategy so far and a lower bound.",
        .examples = "  hunch-sim optimal --tree best.tree\n"
                    "  hunch-sim optimal --max-guesses 6\n"
                    "  hunch-sim optimal --digits 5 --time 60 --out report\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    Parsed parsed;
    if (!run_options_parse(&request.run, &command, argc, argv, &parsed)) {
        return parsed.status;
    }
    settings->jobs = request.run.jobs;
    Error error;
    return bulls_size_check(settings->size, &error) ? search(&request) : program_misused(&error);
}
