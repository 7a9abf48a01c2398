/* hunch-sim tournament: gets a run ready, plays its games, and reports. */
#include "os/interrupt.h"
#include "os/sandbox.h"
#include "report/progress.h"
#include "sim/commands.h"
#include "sim/subhunt/tournament/arguments.h"
#include "sim/subhunt/tournament/play/play.h"
#include "sim/subhunt/tournament/play/worker.h"
#include "sim/subhunt/tournament/report/summary.h"
#include "sim/subhunt/tournament/store/resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const RunOptions *run;
    Settings *settings;
    bool bots_given;        /* on this command line */
    TournamentStore *store; /* NULL without --out */
    Standings standings;
} Tournament;

static bool commands_share_a_folder(const Settings *settings)
{
    bool found = false;
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        found |= entrant->kind == ENTRANT_COMMAND && !entrant->retired && !entrant->folder.text[0];
    }
    return found;
}

/* A command such as ./bot means another program in another folder. So the bots run where they first
 * ran. If that is unknown, or is gone and the user has named them again, this folder takes its
 * place. */
static bool place_bots(Tournament *tournament, Error *error)
{
    char *folder = tournament->settings->folder.text;
    const char *file = tournament->store->files.settings.text;
    Path here;
    if (!folder[0]) {
        program_warn("%s does not say where the bots first ran, so from now on they run in the "
                     "current folder",
                     file);
    } else if (access(folder, X_OK) != 0 && !tournament->bots_given) {
        error_from_errno(error, "the bots first ran in %s", folder);
        return error_set(
            error, "%s; to run them in this folder, give each --bot again, or set \"folder\" in %s",
            error->text, file);
    } else if (access(folder, X_OK) != 0 ||
               (getcwd(here.text, sizeof here.text) && strcmp(here.text, folder) == 0)) {
        folder[0] = '\0';
    }
    return true;
}

/* The commands may have come from the folder, so the user is shown what will be run. */
static void announce_resumption(const Tournament *tournament)
{
    const Settings *settings = tournament->settings;
    program_warn("going on after game %" PRId64, tournament->standings.games);
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        if (entrant->kind == ENTRANT_COMMAND && !entrant->retired) {
            program_warn("the bot %s is: %s", entrant->spec.name, entrant->spec.command);
        } else if (entrant->untried && standings_can_play(&tournament->standings, i)) {
            program_warn("%s enters as %s, if it starts", entrant->spec.command,
                         entrant->spec.name);
        }
    }
    if (commands_share_a_folder(settings)) {
        program_warn("the bots run in %s",
                     settings->folder.text[0] ? settings->folder.text : "the current folder");
    }
    if (settings_have(settings, ENTRANT_ENTRY) && settings->confinement.sandbox == SANDBOX_OFF) {
        program_warn("the entries run without the sandbox, until you give --sandbox");
    }
}

static bool check_sandbox(const Tournament *tournament, Error *error)
{
    for (int i = 0; i < tournament->settings->entrant_count; i++) {
        if (settings_sandbox(tournament->settings, i) &&
            standings_can_play(&tournament->standings, i)) {
            return sandbox_check(error);
        }
    }
    return true;
}

static bool count_missing_games(const Standings *standings, int64_t *missing, Error *error)
{
    Schedule *schedule = schedule_plan(standings, error);
    if (!schedule) {
        return false;
    }
    *missing = schedule->games.end - schedule->games.first;
    free(schedule);
    return true;
}

static bool check_for_a_game(const Standings *standings, Error *error)
{
    int64_t missing = 0;
    if (!count_missing_games(standings, &missing, error)) {
        return false;
    }
    if (standings->games + missing > 0) {
        return true;
    }
    for (int i = 0; i < standings->settings->entrant_count; i++) {
        const Entrant *entrant = &standings->settings->entrants[i];
        if (entrant->absence[0] && !entrant->retired) {
            program_warn("%s is set aside: %s", entrant->spec.name, entrant->absence);
        }
    }
    return error_set(error, "no two players or bots are left to play a game");
}

/* An entry that does not start gets its absence, and what it wrote in `log`. It is an error if a
 * command does not start, or if an entry has changed. */
static bool try_bot(Settings *settings, int index, Buffer *log, Error *error)
{
    Entrant *entrant = &settings->entrants[index];
    const bool is_entry = entrant->kind == ENTRANT_ENTRY;
    if (is_entry && !entrant_check_unchanged(entrant, error)) {
        return false;
    }
    Bot bot = worker_bot(settings, index);
    const bool started = bot_open(&bot, error);
    const bool its_own_fault = !started && is_entry && bot_check_resources(&bot, error);
    if (its_own_fault) {
        text_append(entrant->absence, ABSENCE_SIZE, "it did not start: it %s%s", bot.forfeit.detail,
                    bot.silent ? ". " BOT_FLUSH_ADVICE : "");
        *log = buffer_of(buffer_span(&bot.link.log));
    }
    entrant->untried &= !started;
    bot_close(&bot);
    return started || its_own_fault;
}

static bool try_bots(Tournament *tournament, Buffer logs[MAX_ENTRANTS], Error *error)
{
    Settings *settings = tournament->settings;
    Progress progress = progress_start(tournament->run->quiet);
    int tried = 0;
    bool sound = true;
#pragma omp parallel for schedule(dynamic) num_threads(tournament->run->jobs)
    for (int i = 0; i < settings->entrant_count; i++) {
        Error trouble;
        const bool failed = !interrupt_seen() && entrant_is_bot(&settings->entrants[i]) &&
                            standings_can_play(&tournament->standings, i) &&
                            !try_bot(settings, i, &logs[i], &trouble);
#pragma omp critical(admission)
        {
            if (failed && sound) {
                *error = trouble;
                sound = false;
            }
            progress_bar(&progress, "bots tried", ++tried, settings->entrant_count);
        }
    }
    progress_clear(&progress);
    return interrupt_seen()
               ? error_set(error, "interrupted while trying the bots; nothing has changed")
               : sound;
}

/* Who takes part in a league is settled, and stored, before its first game. */
static bool admit(Tournament *tournament, Error *error)
{
    TournamentStore *store = tournament->store;
    Buffer logs[MAX_ENTRANTS] = {0};
    bool sound = try_bots(tournament, logs, error) &&
                 check_for_a_game(&tournament->standings, error) &&
                 (!store || store_begin(store, error));
    for (int i = 0; i < tournament->settings->entrant_count; i++) {
        sound = sound && (!store || store_log(store, i, "start", buffer_span(&logs[i]), error));
        buffer_free(&logs[i]);
    }
    return sound;
}

/* Stored games are left as they are until the bots have shown that they start. */
static bool prepare(Tournament *tournament, Error *error)
{
    TournamentStore *store = tournament->store;
    Standings *standings = &tournament->standings;
    const bool going_on = store && store_goes_on(store->mode);
    int64_t missing = 0;
    if (!standings_open(standings, tournament->settings, store != NULL, error) ||
        (going_on && !resume_load(store, standings, tournament->run, error)) ||
        !count_missing_games(standings, &missing, error)) {
        return false;
    }
    if (going_on && missing == 0) {
        return store->mode == STORE_RESUME || tournament->settings->format == FORMAT_ROUNDS ||
               store_begin(store, error);
    }
    if (!check_sandbox(tournament, error) ||
        (going_on && commands_share_a_folder(tournament->settings) &&
         !place_bots(tournament, error))) {
        return false;
    }
    if (going_on && !tournament->run->quiet) {
        announce_resumption(tournament);
    }
    if (tournament->settings->format == FORMAT_LEAGUE) {
        return admit(tournament, error);
    }
    return !store || going_on || store->had_games || store_begin(store, error);
}

static ExitStatus play_and_report(Tournament *tournament, Report *report)
{
    Error error;
    Standings *standings = &tournament->standings;
    TournamentStore *store = tournament->store;
    interrupt_catch();
    if (!prepare(tournament, &error)) {
        return program_fail(&error);
    }
    const int64_t recovered = standings->games;
    const Nanoseconds start = clock_now();
    const JobStatus status = play_missing_games(standings, store, tournament->run, &error);
    const RunProgress progress = {standings->games - recovered, clock_seconds_since(start),
                                  status == JOB_FINISHED};
    const bool resumable = store && (store->begun || store_goes_on(store->mode));
    if (status == JOB_FAILED || (store && !store_sync(store, &error))) {
        const ExitStatus failed = program_fail(&error);
        if (resumable && standings->games > 0) {
            program_warn("the games so far are kept; --resume goes on");
        }
        return failed;
    }
    const ExitStatus reported =
        standings->games > 0
            ? summary_report(report, standings, store ? &store->files : NULL, progress)
            : STATUS_FAILED;
    if (progress.complete) {
        return reported;
    }
    program_warn("interrupted after %" PRId64 " game%s%s", standings->games,
                 text_plural(standings->games), resumable ? "; --resume goes on" : "");
    return STATUS_FAILED;
}

static ExitStatus run_tournament(TournamentArguments *arguments)
{
    const RunOptions *run = &arguments->run;
    Error error;
    Report report;
    if (!report_open(&report, run, "tournament", &error)) {
        return program_fail(&error);
    }
    if (run->out && !realpath(run->out, arguments->settings.out.text)) {
        error_from_errno(&error, "cannot open %s", run->out);
        return program_fail(&error);
    }
    TournamentStore store;
    Tournament tournament = {run, &arguments->settings, arguments->entrants.bots.count > 0,
                             .store = run->out ? &store : NULL};
    const bool open = !run->out || store_open(&store, run->out, run->label, &arguments->settings,
                                              arguments->mode, &error);
    const ExitStatus status = open ? play_and_report(&tournament, &report) : program_fail(&error);
    standings_free(&tournament.standings);
    if (run->out) {
        store_close(&store);
    }
    return status;
}

ExitStatus tournament_command(int argc, char **argv)
{
    TournamentArguments *arguments = calloc(1, sizeof *arguments);
    if (!arguments) {
        Error error;
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    arguments_parse(arguments, argc, argv);
    const ExitStatus status = run_tournament(arguments);
    free(arguments);
    return status;
}
