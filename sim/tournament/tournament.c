/* hunch-sim tournament: plays the games, keeps them, and reports. */
#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/commands.h"
#include "sim/tournament/arguments.h"
#include "sim/tournament/summary.h"
#include "sim/tournament/worker.h"

#include <inttypes.h>
#include <stdlib.h>

/* A batch of built-in games takes a few milliseconds. A bot's game may take minutes, and is a batch
 * of its own, so that little is lost when the run is stopped. */
enum { LARGEST_BATCH = 512, LEAST_BATCHES_PER_JOB = 8 };

typedef struct {
    const RunOptions *run;
    const Settings *settings;
    Store *store; /* NULL without --out */
    Standings standings;
    Progress progress;
    bool warned[MAX_ENTRANTS];
} Tournament;

static bool pass_on_notes(Tournament *tournament, const Dispatch *dispatch, Seat seat, Error *error)
{
    const Game *game = &dispatch->game;
    const int entrant = game->fixture.seated[seat];
    const Span lapse = dispatch->lapses[seat];
    if (lapse.length > 0 && !tournament->warned[entrant]) {
        tournament->warned[entrant] = true;
        progress_clear(&tournament->progress);
        program_warn("after game %" PRId64 ", %s did not say NEW, and will be restarted whenever "
                     "that happens: it %.*s",
                     game->index + 1, tournament->settings->entrants[entrant].spec.name,
                     (int)lapse.length, lapse.data);
    }
    return !tournament->store || dispatch->logs[seat].length == 0 ||
           store_log(tournament->store, game, seat, dispatch->logs[seat], error);
}

static void show_progress(Tournament *tournament)
{
    const Standings *standings = &tournament->standings;
    if (tournament->settings->has_sprt) {
        progress_line(&tournament->progress,
                      "%" PRId64 " games  score %.1f%%  LLR %+.2f, and it ends at -%.2f or +%.2f",
                      standings->games, 100.0 * results_score(standings_results_of(standings, 0)),
                      standings->sprt.llr, SPRT_BOUND, SPRT_BOUND);
    } else {
        progress_bar(&tournament->progress, "games", standings->games,
                     settings_game_count(tournament->settings));
    }
}

/* It goes game by game, so that an SPRT stops at the same one however the batches are cut. */
static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    Tournament *tournament = context;
    Standings *standings = &tournament->standings;
    Store *store = tournament->store;
    bool sound = !store || store_begin(store, error);
    for (int64_t i = batch.first; sound && i < batch.end && !standings_are_final(standings); i++) {
        Dispatch dispatch;
        dispatch_take(&results, tournament->settings, i, &dispatch);
        standings_add(standings, &dispatch.game);
        if (store) {
            store_add(store, &dispatch.game);
        }
        sound = pass_on_notes(tournament, &dispatch, SEAT_FIRST, error) &&
                pass_on_notes(tournament, &dispatch, SEAT_SECOND, error);
    }
    if (!sound || (store && !store_flush(store, error))) {
        return JOB_FAILED;
    }
    show_progress(tournament);
    return standings_are_final(standings) ? JOB_FINISHED : JOB_GOING;
}

static JobStatus play(Tournament *tournament, Error *error)
{
    const Settings *settings = tournament->settings;
    if (standings_are_final(&tournament->standings)) {
        return JOB_FINISHED;
    }
    const JobRange items = {tournament->standings.games, settings_game_count(settings)};
    const int jobs = (int)MIN(tournament->run->jobs, items.end - items.first);
    const int64_t share = (items.end - items.first) / jobs / LEAST_BATCHES_PER_JOB;
    const Job job = {
        .kind = &tournament_job,
        .settings = settings,
        .settings_size = sizeof *settings,
        .items = items,
        .batch_size = settings_have_bots(settings) ? 1 : MIN(share + 1, LARGEST_BATCH),
        .threads = jobs,
        .collect = collect,
        .context = tournament,
    };
    tournament->progress = progress_start(tournament->run->quiet);
    tournament->progress.done_at_start = items.first;
    interrupt_catch();
    const JobStatus status = job_run(&job, error);
    progress_clear(&tournament->progress);
    return status;
}

/* The commands may have come from the folder, so the user is shown what will be run. */
static void announce_resumption(const Tournament *tournament)
{
    program_warn("going on after game %" PRId64, tournament->standings.games);
    for (int i = 0; i < tournament->settings->entrant_count; i++) {
        const Entrant *entrant = &tournament->settings->entrants[i];
        if (entrant_is_bot(entrant)) {
            program_warn("the bot %s is: %s", entrant->spec.name, entrant->spec.command);
        }
    }
}

static bool prepare_store(Tournament *tournament, Error *error)
{
    Store *store = tournament->store;
    if (store->mode == STORE_RESUME) {
        if (!store_recover(store, &tournament->standings, tournament->run->quiet, error)) {
            return false;
        }
        if (!tournament->run->quiet && !standings_are_final(&tournament->standings)) {
            announce_resumption(tournament);
        }
    }
    /* An old run is given up only once the bots of the new one have started. */
    const bool wait =
        store->mode == STORE_OVERWRITE && store->had_games && settings_have_bots(store->settings);
    return wait || store_begin(store, error);
}

static ExitStatus hold(Tournament *tournament, Report *report)
{
    Error error;
    const Standings *standings = &tournament->standings;
    const Store *store = tournament->store;
    if (!standings_open(&tournament->standings, tournament->settings, &error) ||
        (store && !prepare_store(tournament, &error))) {
        return program_fail(&error);
    }
    const int64_t recovered = standings->games;
    const Nanoseconds start = clock_now();
    const JobStatus status = play(tournament, &error);
    const Sitting sitting = {standings->games - recovered, clock_seconds_since(start)};
    if (status == JOB_FAILED || (store && !store_sync(store, &error))) {
        return program_fail(&error);
    }
    const ExitStatus reported =
        standings->games > 0 ? summary_report(report, standings, sitting) : STATUS_FAILED;
    if (standings_are_final(standings)) {
        return reported;
    }
    program_warn("interrupted after %" PRId64 " game%s%s", standings->games,
                 text_plural(standings->games), store && store->begun ? "; --resume goes on" : "");
    return STATUS_FAILED;
}

static ExitStatus organise(const Arguments *arguments)
{
    const RunOptions *run = &arguments->run;
    Error error;
    Report report;
    if (!report_open(&report, run, "tournament", &error)) {
        return program_fail(&error);
    }
    Store store;
    Tournament tournament = {run, &arguments->settings, .store = run->out ? &store : NULL};
    const bool open = !run->out || store_open(&store, run->out, run->label, &arguments->settings,
                                              arguments->mode, &error);
    const ExitStatus status = open ? hold(&tournament, &report) : program_fail(&error);
    standings_free(&tournament.standings);
    if (run->out) {
        store_close(&store);
    }
    return status;
}

ExitStatus tournament_command(int argc, char **argv)
{
    Arguments *arguments = calloc(1, sizeof *arguments);
    if (!arguments) {
        Error error;
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    ExitStatus status = STATUS_DONE;
    if (arguments_parse(arguments, argc, argv, &status)) {
        status = organise(arguments);
    }
    free(arguments);
    return status;
}
