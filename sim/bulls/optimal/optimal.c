/* hunch-sim optimal: searches for the best strategy, for as long as it is allowed to. */
#include "cli/rules_options.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/bulls/optimal/checkpoint.h"
#include "sim/bulls/optimal/optimal_report.h"
#include "sim/bulls/optimal/ranks.h"
#include "sim/bulls/trees/tree_target.h"
#include "sim/commands.h"
#include "sim/jobs/cluster.h"
#include "sim/jobs/team_options.h"

#include <math.h>

enum { MEBIBYTE = 1 << 20, MAX_MEBIBYTES = 1 << 20, MAX_SECONDS = 365 * 24 * 3600 };

/* So that a kill loses less than a minute, even if saving is slow. */
enum { SECONDS_BETWEEN_SAVES = 20 };

typedef struct {
    OptimalSettings settings;
    const char *tree_path;       /* may be NULL */
    const char *checkpoint_path; /* likewise */
    double save_seconds;
    double seconds; /* 0 for no limit */
    RunOptions run;
} OptimalRequest;

typedef struct {
    const OptimalRequest *request;
    const Checkpoint *checkpoint; /* may be NULL */
    OptimalSearch *search;
    Progress progress;
    Nanoseconds start; /* of the search itself */
    Nanoseconds next_save;
    bool save_failed; /* the last time */
    Nanoseconds deadline;
    StopReason stop_reason;
} SearchMonitor;

/* At the pace of this run. NAN if there is no telling yet. */
static double seconds_left(double seconds, int64_t work, double work_left)
{
    return work > 0 ? seconds * work_left / (double)work : NAN;
}

static ShortText describe_standing(const OptimalProgress *now, int max_guesses)
{
    if (now->total == OPTIMAL_NONE || (max_guesses > 0 && now->goal.allowance > max_guesses)) {
        return short_text("no strategy yet");
    }
    if (now->goal.objective == OBJECTIVE_WORST) {
        return short_text("worst %d for %d, lower bound %d", now->goal.allowance, now->total,
                          now->lower_bound);
    }
    return short_text("best %d, lower bound %d", now->total, now->lower_bound);
}

static void show_progress(SearchMonitor *monitor, const OptimalProgress *now)
{
    const ShortText task = short_text(now->width > 0 ? "width %d" : "proving", now->width);
    const double left =
        seconds_left(clock_seconds_since(monitor->start), now->work, now->work_left);
    progress_line(&monitor->progress, "%.0f s, %s: %s, %zu MiB%s",
                  clock_seconds_since(monitor->progress.start), task.text,
                  describe_standing(now, monitor->request->settings.max_guesses).text,
                  now->table_bytes / MEBIBYTE,
                  isnan(left) ? "" : short_text(", about %s left", rough_duration(left).text).text);
}

/* A full disk does not end a long search: the earlier file stays, and the next save may work. */
static void save_when_due(SearchMonitor *monitor)
{
    const OptimalRequest *request = monitor->request;
    if (!monitor->checkpoint || clock_now() < monitor->next_save) {
        return;
    }
    Error error;
    const bool saved = checkpoint_save(monitor->checkpoint, monitor->search, &error);
    if (!saved && !monitor->save_failed) {
        progress_clear(&monitor->progress);
        program_warn("%s. The search goes on, and will try again", error.text);
    }
    monitor->save_failed = !saved;
    monitor->next_save = clock_after(request->save_seconds);
}

static bool keep_going(void *context, const OptimalProgress *now)
{
    SearchMonitor *monitor = context;
    if (now->lower_bound != OPTIMAL_NONE) {
        show_progress(monitor, now);
    }
    if (interrupt_seen()) {
        monitor->stop_reason = STOP_INTERRUPTED;
    } else if (clock_now() >= monitor->deadline) {
        monitor->stop_reason = STOP_OUT_OF_TIME;
    } else {
        save_when_due(monitor);
    }
    return monitor->stop_reason == STOP_FINISHED;
}

/* A search with a time limit is of use even where a proof has no room, so it keeps widening. */
static bool check_memory(OptimalRequest *request, Error *error)
{
    OptimalSettings *settings = &request->settings;
    if (bulls_secret_count(bulls_guess_rules(settings->rules)) > CANDIDATES_MAX) {
        return optimal_fits(settings, error); /* no option helps */
    }
    if (request->seconds > 0 && settings->width == 0 && !optimal_fits(settings, error)) {
        settings->width = OPTIMAL_MAX_WIDTH;
    }
    return optimal_fits(settings, error) ||
           error_set(error, "%s: raise --memory%s", error->text,
                     settings->width > 0 ? "" : ", or do without the proof by --time or --width");
}

static TreeTarget tree_target(const OptimalRequest *request)
{
    return (TreeTarget){.path = request->tree_path,
                        .rules = request->settings.rules,
                        .max_guesses = request->settings.max_guesses,
                        .candidates_only = request->settings.candidates_only,
                        .opening = request->settings.opening,
                        .by_worst = request->settings.objective == OBJECTIVE_WORST,
                        .overwrite = request->run.overwrite};
}

static bool write_unless_worse(const TreeTarget *target, SearchOutcome *outcome, Error *error)
{
    const OptimalResult *result = &outcome->result;
    const bool found = result->total != OPTIMAL_NONE;
    bool written = false;
    if (found && !tree_target_offer(target, &result->tree, &result->tally, &written, error)) {
        return false;
    }
    if (!written && tree_target_read(target, &outcome->kept)) {
        outcome->kept_in = target->path;
    }
    return written || outcome->kept_in ||
           error_set(error, "no strategy, so %s was not written", target->path);
}

/* A new checkpoint is written at once, so that one that cannot be is refused before the search. */
static OptimalSearch *open_search(const OptimalSettings *settings, const Checkpoint *checkpoint,
                                  bool overwrite, bool *resumed, Error *error)
{
    if (!checkpoint) {
        return optimal_open(settings, error);
    }
    OptimalSearch *search = checkpoint_load(checkpoint, settings, overwrite, resumed, error);
    if (search && !(*resumed ? file_check_replaceable(checkpoint->path, error)
                             : checkpoint_save(checkpoint, search, error))) {
        optimal_close(search);
        return NULL;
    }
    return search;
}

/* Whatever ends the search, the checkpoint is saved first. If that fails there is still a result.
 */
static bool run_search(const OptimalRequest *request, const Checkpoint *checkpoint,
                       SearchOutcome *outcome, Error *error)
{
    const Nanoseconds start = clock_now();
    SearchMonitor monitor = {.request = request,
                             .checkpoint = checkpoint,
                             .progress = progress_start(request->run.quiet)};
    OptimalSettings settings = request->settings;
    settings.watcher = keep_going;
    settings.context = &monitor;
    OptimalSearch *search = monitor.search =
        open_search(&settings, checkpoint, request->run.overwrite, &outcome->resumed, error);
    if (!search) {
        return false;
    }
    /* Loading does not count, or a short run would never get further. */
    const double spent = outcome->resumed ? 0 : clock_seconds_since(start);
    monitor.deadline = request->seconds > 0 ? clock_after(request->seconds - spent) : NO_DEADLINE;
    monitor.next_save = clock_after(request->save_seconds);
    monitor.start = clock_now();
    const bool ran = ranks_run(search, &settings, error);
    const double seconds_searched = clock_seconds_since(monitor.start);
    progress_clear(&monitor.progress);
    Error cause;
    if (!checkpoint || checkpoint_save(checkpoint, search, &cause)) {
        outcome->saved_in = request->checkpoint_path;
    } else {
        program_fail(&cause);
    }
    const bool done = ran && optimal_result(search, &outcome->result, error);
    optimal_close(search);
    outcome->stop_reason = interrupt_seen() ? STOP_INTERRUPTED : monitor.stop_reason;
    outcome->seconds_left =
        outcome->result.proven
            ? 0
            : seconds_left(seconds_searched, outcome->result.work, outcome->result.work_left);
    outcome->seconds = clock_seconds_since(start);
    return done;
}

static bool hold_checkpoint_and_search(const OptimalRequest *request, SearchOutcome *outcome,
                                       Error *error)
{
    if (!request->checkpoint_path) {
        return run_search(request, NULL, outcome, error);
    }
    Checkpoint checkpoint;
    if (!checkpoint_open(&checkpoint, request->checkpoint_path, error)) {
        return false;
    }
    const bool done = run_search(request, &checkpoint, outcome, error);
    checkpoint_close(&checkpoint);
    return done;
}

static ExitStatus search(OptimalRequest *request)
{
    Error error;
    Report report;
    SearchOutcome outcome = {0};
    const TreeTarget target = tree_target(request);
    interrupt_catch();
    if (!check_memory(request, &error) || !report_open(&report, &request->run, "optimal", &error) ||
        !tree_target_prepare(&target, &report, &error) ||
        !hold_checkpoint_and_search(request, &outcome, &error)) {
        return program_fail(&error);
    }
    /* The figures are shown even if the tree cannot be written. */
    const bool stored = !target.path || write_unless_worse(&target, &outcome, &error);
    const ExitStatus status =
        report_finish(&report, optimal_report(&report, &request->settings, &outcome));
    tree_free(&outcome.result.tree);
    if (!stored) {
        return program_fail(&error);
    }
    const bool saved = !request->checkpoint_path || outcome.saved_in;
    /* A proof that there is no strategy is an answer too. */
    const bool answered = outcome.result.total != OPTIMAL_NONE || outcome.kept_in ||
                          outcome.result.lower_bound == OPTIMAL_NONE;
    return answered && saved ? status : STATUS_FAILED;
}

static bool check_paths(const OptimalRequest *request, Error *error)
{
    if (request->save_seconds > 0 && !request->checkpoint_path) {
        return error_set(error, "--save-every needs --checkpoint");
    }
    return !request->tree_path || !request->checkpoint_path ||
           !file_is_same(request->tree_path, request->checkpoint_path) ||
           error_set(error, "--tree and --checkpoint need a file each");
}

static bool read_opening(OptimalSettings *settings, const char *text, Error *error)
{
    return !text ||
           (bulls_code_parse(settings->rules, span_trim(span_of(text)), &settings->opening,
                             error) &&
            optimal_check_opening(settings, error)) ||
           error_set(error, "--opening '%.40s': %s", text, error->text);
}

ExitStatus optimal_command(int argc, char **argv)
{
    OptimalRequest request = {.settings.mebibytes = OPTIMAL_DEFAULT_MEBIBYTES};
    OptimalSettings *settings = &request.settings;
    RulesOptions game;
    int objective = OBJECTIVE_TOTAL;
    const char *opening = NULL;
    const Option rules = rules_options(&game, REPEATS_NONE);
    const Option options[] = {
        rules_digits_option(&game),
        rules,
        option_choice(
            "objective", "WHAT", &objective, objective_names,
            "minimise the guesses in all, or the worst case and the secrets that need it"),
        option_text("opening", "CODE", &opening, "start with this guess"),
        option_flag("candidates-only", &settings->candidates_only,
                    "guess only codes that can still be the secret"),
        option_text("tree", "FILE", &request.tree_path,
                    "write the strategy, unless FILE holds a better one; - for stdout. One that is "
                    "better by the other objective moves to FILE.total or FILE.worst"),
        option_text("checkpoint", "FILE", &request.checkpoint_path,
                    "save the search there as it goes, and go on from there"),
        option_double("save-every", "SECONDS", &request.save_seconds, 0.001, MAX_SECONDS,
                      "the time between two saves of the checkpoint, instead of 20"),
        option_int("max-guesses", "N", &settings->max_guesses, 1, TALLY_MAX_GUESSES,
                   "find every secret within N guesses"),
        option_double("time", "SECONDS", &request.seconds, 0.001, MAX_SECONDS,
                      "stop then, with the best strategy so far"),
        option_int("width", "N", &settings->width, 1, OPTIMAL_MAX_WIDTH,
                   "try only the most promising guesses, and no proof"),
        option_int("memory", "MIB", &settings->mebibytes, 1, MAX_MEBIBYTES,
                   "the most memory to use"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim optimal",
        .summary =
            "Find the Bulls and Cows strategy with the fewest guesses in all for a rule set,\n"
            "or with the least worst case, and prove it.\n"
            "Ctrl-C stops the search with the best strategy so far and a lower bound.",
        .examples = "  hunch-sim optimal --tree best.tree\n"
                    "  hunch-sim optimal --objective worst\n"
                    "  hunch-sim optimal --max-guesses 6\n"
                    "  hunch-sim optimal --symbols 6 --repeats all --opening 0011\n"
                    "  hunch-sim optimal --digits 5 --time 60 --out report\n"
                    "  hunch-sim optimal --digits 5 --symbols 8 --checkpoint proof.checkpoint\n",
        .options = options,
    };
    team_options_parse(&request.run, &command, argc, argv);
    settings->rules = game.rules;
    settings->objective = (Objective)objective;
    settings->jobs = request.run.jobs;
    settings->helpers = cluster_size() - 1;
    Error error;
    const bool usable = bulls_rules_check(settings->rules, &error) &&
                        read_opening(settings, opening, &error) &&
                        tree_file_check_options(request.tree_path, &request.run, &error) &&
                        check_paths(&request, &error);
    request.save_seconds = request.save_seconds > 0 ? request.save_seconds : SECONDS_BETWEEN_SAVES;
    return usable ? search(&request) : program_misused(&error);
}
