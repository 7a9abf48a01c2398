#include "sim/subhunt/tournament/setup.h"

#include "os/interrupt.h"
#include "os/sandbox/sandbox.h"
#include "sim/subhunt/tournament/entrants/admission.h"
#include "sim/subhunt/tournament/entrants/sources.h"
#include "sim/subhunt/tournament/play/schedule.h"
#include "sim/subhunt/tournament/seeds.h"
#include "sim/subhunt/tournament/store/old_formats.h"
#include "sim/subhunt/tournament/store/resume.h"
#include "sim/subhunt/tournament/store/settings_file.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool open_store(Tournament *tournament, Error *error)
{
    TournamentArguments *arguments = &tournament->arguments;
    tournament->store = arguments->run.out ? &tournament->folder : NULL;
    return !tournament->store ||
           store_open(tournament->store, arguments->run.out, arguments->run.label,
                      &arguments->settings, arguments->mode, error);
}

static Intake intake_of(const TournamentArguments *arguments)
{
    return (Intake){.role = ROLE_BOT,
                    .out = arguments->run.out,
                    .confinement = arguments->settings.confinement,
                    .jobs = arguments->run.jobs};
}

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
    char *folder = tournament->arguments.settings.folder.text;
    const char *file = tournament->store->files.settings.text;
    Path here;
    if (!folder[0]) {
        program_warn("%s does not say where the bots first ran, so from now on they run in the "
                     "current folder",
                     file);
    } else if (access(folder, X_OK) != 0 && tournament->arguments.entrants.bots.count == 0) {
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
    const Settings *settings = &tournament->arguments.settings;
    program_warn("going on after game %" PRId64, tournament->standings.games);
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        if (entrant->kind == ENTRANT_COMMAND && !entrant->retired) {
            program_warn("the bot %s is: %s", entrant->spec.name, entrant->spec.command);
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

/* What the bots that can play need, before any is started. */
static bool check_bots(Tournament *tournament, Error *error)
{
    const Settings *settings = &tournament->arguments.settings;
    bool needs_sandbox = false;
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (!standings_can_play(&tournament->standings, i)) {
            continue;
        }
        needs_sandbox |= settings_sandbox(settings, i);
        if (entrant->kind == ENTRANT_ENTRY && !entrant->spec.files.text[0] &&
            !frozen_find(tournament->arguments.run.out, &entrant->hand_in.hash, &entrant->spec,
                         error)) {
            return error_set(error,
                             "the frozen copy of %s is missing; give --extend and --bots with "
                             "its submission, or --retire it",
                             entrant->spec.name);
        }
    }
    return !needs_sandbox || sandbox_check(error);
}

/* A league settles who takes part before its first game. Any other tournament learns from its
 * workers whether the bots start, and so replaces no stored game until one has been played. */
static bool begin(Tournament *tournament, Error *error)
{
    TournamentArguments *arguments = &tournament->arguments;
    TournamentStore *store = tournament->store;
    if (arguments->settings.order == ORDER_BLOCKS) {
        return admission_run(&arguments->settings, &tournament->standings, store, &arguments->run,
                             error);
    }
    return !store || store_goes_on(store->mode) || store->had_games || store_begin(store, error);
}

static ExitStatus set_up_new(Tournament *tournament)
{
    TournamentArguments *arguments = &tournament->arguments;
    const EntrantOptions *given = &arguments->entrants;
    Settings *settings = &arguments->settings;
    const Intake intake = intake_of(arguments);
    Error error;
    /* As far as can be, wrong usage is refused before the folder is made. */
    if (!entrants_name(given, settings, &error) ||
        (!given->source && !entrants_settle(given, &tournament->stored, settings, &error))) {
        return program_misused(&error);
    }
    if (!report_open(&tournament->report, &arguments->run, "tournament", &error) ||
        !open_store(tournament, &error) ||
        !sources_read(settings, given->source, &intake, false, &error)) {
        return program_fail(&error);
    }
    if (given->source && !entrants_settle(given, &tournament->stored, settings, &error)) {
        return program_misused(&error);
    }
    const bool ready =
        (!given->source || seeds_mix_with_entries(settings, &error)) &&
        standings_open(&tournament->standings, settings, tournament->store != NULL, &error) &&
        check_bots(tournament, &error) && begin(tournament, &error);
    return ready ? STATUS_DONE : program_fail(&error);
}

/* The settings are read only once the run is locked, so no other run can have changed them since.
 */
static bool load_settings(Tournament *tournament, Error *error)
{
    const Settings *stored = &tournament->stored;
    const char *path = tournament->folder.files.settings.text;
    tournament->arguments.settings = (Settings){0};
    bool sound = open_store(tournament, error) && settings_load(&tournament->stored, path, error) &&
                 settings_load(&tournament->arguments.settings, path, error);
    for (int i = 0; sound && i < stored->entrant_count; i++) {
        sound = entrant_is_bot(&stored->entrants[i]) || entrant_player(&stored->entrants[i], error);
    }
    return sound;
}

/* An entry with games that once failed to start is tried again. */
static bool read_sources_again(Tournament *tournament, Error *error)
{
    TournamentArguments *arguments = &tournament->arguments;
    Settings *settings = &arguments->settings;
    const Intake intake = intake_of(arguments);
    for (int i = 0; i < settings->entrant_count; i++) {
        if (!settings->entrants[i].untried && !settings->entrants[i].retired) {
            settings->entrants[i].set_aside_reason[0] = '\0';
        }
    }
    return sources_read(settings, arguments->entrants.source, &intake, !arguments->run.quiet,
                        error);
}

static bool refuse_moved_league(Error *error)
{
    return error_set(error,
                     "the entries of this league are no longer where they were; give --extend "
                     "and --bots with their new place, or --extend alone to retire them");
}

/* Only --extend without --bots gives up the entries of 1.1.0 when none of them can be found. */
static TakeoverStatus take_over(Tournament *tournament, Error *error)
{
    TournamentArguments *arguments = &tournament->arguments;
    const bool extending = arguments->mode == STORE_EXTEND;
    const Intake intake = intake_of(arguments);
    const TakeoverStatus status =
        old_formats_take_over(&arguments->settings, tournament->store->files.settings.text, &intake,
                              !extending || arguments->entrants.source, error);
    if (status == TAKEOVER_PUT_OFF && extending) {
        refuse_moved_league(error);
        return TAKEOVER_FAILED;
    }
    return status;
}

/* The stored games are in the standings. Entries are frozen by now, so a seed that is drawn here is
 * one that none of them can know. */
static bool go_on(Tournament *tournament, TakeoverStatus takeover, Error *error)
{
    TournamentArguments *arguments = &tournament->arguments;
    Settings *settings = &arguments->settings;
    const int64_t games = tournament->standings.games;
    const bool extending = arguments->mode == STORE_EXTEND;
    int64_t missing = 0;
    if (!schedule_count_missing(&tournament->standings, &missing, error)) {
        return false;
    }
    if (missing == 0 && !extending && !arguments->run.quiet) {
        program_warn("no game is missing; if an --extend was stopped before its first game, give "
                     "that command again");
    }
    if (missing == 0) {
        const bool changed =
            takeover == TAKEOVER_DONE || (extending && settings->order == ORDER_BLOCKS);
        return !changed || store_begin(tournament->store, error);
    }
    if (takeover == TAKEOVER_PUT_OFF) {
        return refuse_moved_league(error);
    }
    const bool is_fresh = extending && settings_have(settings, ENTRANT_ENTRY);
    if (!(is_fresh ? seeds_draw : seeds_keep_latest)(settings, games, error) ||
        !check_bots(tournament, error) ||
        (commands_share_a_folder(settings) && !place_bots(tournament, error))) {
        return false;
    }
    if (!arguments->run.quiet) {
        announce_resumption(tournament);
    }
    return begin(tournament, error);
}

static ExitStatus set_up_stored(Tournament *tournament, int argc, char **argv)
{
    TournamentArguments *arguments = &tournament->arguments;
    const EntrantOptions *given = &arguments->entrants;
    const Settings *stored = &tournament->stored;
    Settings *settings = &arguments->settings;
    const bool extending = arguments->mode == STORE_EXTEND;
    Error error;
    if (!load_settings(tournament, &error)) {
        return program_fail(&error);
    }
    arguments_override(arguments, argc, argv);
    if (extending ? !entrants_name(given, settings, &error)
                  : !entrants_restate(given, stored, settings, &error)) {
        return program_misused(&error);
    }
    if (!(extending ? settings_extend : settings_agree)(stored, settings, &error) ||
        !report_open(&tournament->report, &arguments->run, "tournament", &error)) {
        return program_fail(&error);
    }
    if (!extending && given->source) {
        program_warn("--resume plays the entries as they were frozen; --extend reads %s again",
                     given->source);
    }
    const TakeoverStatus takeover = take_over(tournament, &error);
    if (takeover == TAKEOVER_FAILED || (extending && !read_sources_again(tournament, &error))) {
        return program_fail(&error);
    }
    if (extending && !entrants_settle(given, stored, settings, &error)) {
        return program_misused(&error);
    }
    const bool ready =
        standings_open(&tournament->standings, settings, true, &error) &&
        resume_load(tournament->store, stored, &tournament->standings, &arguments->run, &error) &&
        go_on(tournament, takeover, &error);
    return ready ? STATUS_DONE : program_fail(&error);
}

ExitStatus setup_tournament(Tournament *tournament, int argc, char **argv)
{
    arguments_parse(&tournament->arguments, argc, argv);
    interrupt_catch();
    return store_goes_on(tournament->arguments.mode) ? set_up_stored(tournament, argc, argv)
                                                     : set_up_new(tournament);
}

void setup_free(Tournament *tournament)
{
    standings_free(&tournament->standings);
    if (tournament->store) {
        store_close(tournament->store);
    }
    settings_free(&tournament->arguments.settings);
    settings_free(&tournament->stored);
}
