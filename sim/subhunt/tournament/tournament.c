/* hunch-sim tournament: gets a run ready, plays its games, and reports. */
#include "sim/commands.h"
#include "sim/subhunt/tournament/play/play.h"
#include "sim/subhunt/tournament/report/summary.h"
#include "sim/subhunt/tournament/setup.h"

#include <inttypes.h>
#include <stdlib.h>

static ExitStatus play_and_report(Tournament *tournament)
{
    Error error;
    Standings *standings = &tournament->standings;
    TournamentStore *store = tournament->store;
    const int64_t recovered = standings->games;
    const Nanoseconds start = clock_now();
    const JobStatus status =
        play_missing_games(standings, store, &tournament->arguments.run, &error);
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
            ? summary_report(&tournament->report, standings, store ? &store->files : NULL, progress)
            : STATUS_FAILED;
    if (progress.complete) {
        return reported;
    }
    program_warn("interrupted after %" PRId64 " game%s%s", standings->games,
                 text_plural(standings->games), resumable ? "; --resume goes on" : "");
    return STATUS_FAILED;
}

ExitStatus tournament_command(int argc, char **argv)
{
    Tournament *tournament = calloc(1, sizeof *tournament);
    if (!tournament) {
        Error error;
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    ExitStatus status = setup_tournament(tournament, argc, argv);
    if (status == STATUS_DONE) {
        status = play_and_report(tournament);
    }
    setup_free(tournament);
    free(tournament);
    return status;
}
