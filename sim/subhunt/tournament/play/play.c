#include "sim/subhunt/tournament/play/play.h"

#include "report/progress.h"
#include "sim/subhunt/tournament/play/worker.h"

#include <inttypes.h>

enum { TIMEOUTS_BEFORE_WARNING = 20 };

typedef struct {
    Standings *standings;
    TournamentStore *store;
    const RunOptions *run;
    const Schedule *schedule;
    bool schedule_is_stale; /* an entry has been set aside */
    Progress progress;
    bool warned[MAX_ENTRANTS];
    int timeouts[MAX_ENTRANTS]; /* in a row; it stops counting at the warning */
} GameCollector;

/* A game that the foe forfeited says nothing about a bot. Not starting in time is a timeout too. */
static void count_timeouts(GameCollector *collector, const Game *game, Seat seat)
{
    const ForfeitCause cause = game->card.forfeit;
    const int entrant = game->fixture.seated[seat];
    int *count = &collector->timeouts[entrant];
    if (*count == TIMEOUTS_BEFORE_WARNING ||
        (cause != FORFEIT_NONE && scorecard_loser(&game->card) != seat)) {
        return;
    }
    *count = cause == FORFEIT_TIMEOUT || cause == FORFEIT_START ? *count + 1 : 0;
    if (*count == TIMEOUTS_BEFORE_WARNING) {
        progress_clear(&collector->progress);
        program_warn(
            "%s has timed out or failed to start in %d games in a row: in game %" PRId64
            " it %.*s. The tournament plays on; try the bot with check-bot, or raise --move-time",
            settings_name(collector->standings->settings, entrant), *count, game->index + 1,
            (int)game->detail.length, game->detail.data);
    }
}

static void follow_bot(GameCollector *collector, const PlayedGame *played, Seat seat)
{
    Standings *standings = collector->standings;
    const Game *game = &played->game;
    const int entrant = game->fixture.seated[seat];
    const char *name = settings_name(standings->settings, entrant);
    bot_thinking_add(&standings->entrants[entrant].thinking, played->thinking[seat]);
    if (!standings_set_aside(standings, entrant)) {
        count_timeouts(collector, game, seat);
    } else {
        collector->schedule_is_stale = true;
        progress_clear(&collector->progress);
        if (!collector->run->quiet) {
            program_warn("%s is set aside after game %" PRId64, name, game->index + 1);
        }
    }
    const Span lapse = played->lapses[seat];
    if (lapse.length > 0 && !collector->warned[entrant]) {
        collector->warned[entrant] = true;
        progress_clear(&collector->progress);
        program_warn("after game %" PRId64 ", %s did not say NEW, and will be restarted whenever "
                     "that happens: it %.*s",
                     game->index + 1, name, (int)lapse.length, lapse.data);
    }
}

static bool store_bot_output(TournamentStore *store, const PlayedGame *played, Seat seat,
                             Error *error)
{
    const Game *game = &played->game;
    const int entrant = game->fixture.seated[seat];
    store_add_thinking(store, &(ThinkingRow){game->index, entrant, played->thinking[seat]});
    const ShortText occasion = short_text("game %" PRId64, game->index + 1);
    return store_log(store, entrant, occasion.text, played->logs[seat], error);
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

/* It goes game by game, so that an SPRT stops, and an entry is set aside, at the same one however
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
        played_game_take(&results, &played);
        played.game.index = i;
        played.game.fixture = schedule_fixture(collector->schedule, standings->settings, i);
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
