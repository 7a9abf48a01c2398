#include "sim/subhunt/tournament/play/play.h"

#include "report/progress.h"
#include "sim/subhunt/tournament/play/worker.h"

#include <inttypes.h>

typedef struct {
    Standings *standings;
    TournamentStore *store;
    const RunOptions *run;
    const Schedule *schedule;
    bool schedule_is_stale; /* a bot has been set aside */
    Progress progress;
    bool warned[MAX_ENTRANTS];
} GameCollector;

static void follow_bot(GameCollector *collector, const PlayedGame *played, Seat seat)
{
    Standings *standings = collector->standings;
    const Game *game = &played->game;
    const int entrant = game->fixture.seated[seat];
    const char *name = settings_name(standings->settings, entrant);
    bot_thinking_add(&standings->entrants[entrant].thinking, played->reports[seat].thinking);
    if (standings_set_aside(standings, entrant)) {
        collector->schedule_is_stale = true;
        progress_clear(&collector->progress);
        if (!collector->run->quiet) {
            program_warn("%s is set aside after game %" PRId64, name, game->index + 1);
        }
    }
    Error warning;
    if (bot_report_warning(&played->reports[seat], name, &collector->warned[entrant], &warning)) {
        progress_clear(&collector->progress);
        program_warn("%s", warning.text);
    }
}

static bool store_bot_output(TournamentStore *store, const PlayedGame *played, Seat seat,
                             Error *error)
{
    const Game *game = &played->game;
    const int entrant = game->fixture.seated[seat];
    store_add_thinking(store, &(ThinkingRow){game->index, entrant, played->reports[seat].thinking});
    const ShortText occasion = short_text("game %" PRId64, game->index + 1);
    return store_log(store, entrant, occasion.text, &played->reports[seat], error);
}

static bool add_game(GameCollector *collector, const PlayedGame *played, Error *error)
{
    Standings *standings = collector->standings;
    TournamentStore *store = collector->store;
    const Game *game = &played->game;
    standings_add(standings, game);
    if (standings->watching && game->fixture.round < WATCHED_ROUNDS) {
        standings_watch(standings, game);
    }
    if (store) {
        store_add(store, game);
    }
    for (Seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        if (entrant_is_bot(&standings->settings->entrants[game->fixture.seated[seat]])) {
            follow_bot(collector, played, seat);
            if (store && !store_bot_output(store, played, seat, error)) {
                return false;
            }
        }
    }
    return true;
}

static void show_progress(GameCollector *collector)
{
    const Standings *standings = collector->standings;
    if (standings->settings->has_sprt) {
        progress_line(&collector->progress,
                      "%" PRId64 " games  score %.1f%%  LLR %+.2f, and it ends at -%.2f or +%.2f",
                      standings->games, 100.0 * results_score(standings_between(standings, 0, 1)),
                      standings->sprt.llr, SPRT_BOUND, SPRT_BOUND);
    } else {
        progress_bar(&collector->progress, "games", standings->games,
                     collector->schedule->games.end);
    }
}

/* It goes game by game, so that an SPRT stops, and a bot is set aside, at the same one however
 * the batches are cut. Either ends the job, and the games that were played ahead are dropped. */
static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    GameCollector *collector = context;
    const Standings *standings = collector->standings;
    TournamentStore *store = collector->store;
    bool sound = !store || store_begin(store, error);
    bool enough = false;
    for (int64_t i = batch.first; sound && !enough && i < batch.end; i++) {
        PlayedGame played;
        played.game.index = i;
        played.game.fixture = schedule_fixture(collector->schedule, standings->settings, i);
        played_game_take(&results, standings->settings, &played);
        sound = add_game(collector, &played, error);
        enough = collector->schedule_is_stale || standings_have_verdict(standings);
    }
    if (!sound || (store && !store_flush(store, error))) {
        return JOB_FAILED;
    }
    show_progress(collector);
    return enough ? JOB_FINISHED : JOB_GOING;
}

static JobStatus play_schedule(GameCollector *collector, const Schedule *schedule, Error *error)
{
    collector->schedule = schedule;
    collector->schedule_is_stale = false;
    if (schedule->games.first == schedule->games.end) {
        return JOB_FINISHED;
    }
    Buffer flat = {0};
    Job job = worker_job(collector->standings->settings, schedule, collector->run->jobs, &flat);
    job.collect = collect;
    job.context = collector;
    const bool packed = !flat.failed || error_out_of_memory(error);
    const JobStatus status = packed ? job_run(&job, error) : JOB_FAILED;
    buffer_free(&flat);
    return status;
}

JobStatus play_missing_games(Standings *standings, TournamentStore *store, const RunOptions *run,
                             Error *error)
{
    GameCollector collector = {standings, store, run, .progress = progress_start(run->quiet)};
    collector.progress.done_at_start = standings->games;
    JobStatus status = JOB_FINISHED;
    do {
        Schedule *schedule = schedule_plan(standings, error);
        status = schedule ? play_schedule(&collector, schedule, error) : JOB_FAILED;
        free(schedule);
    } while (status == JOB_FINISHED && collector.schedule_is_stale);
    progress_clear(&collector.progress);
    return status;
}
