#include "sim/bulls/solve/bot_run.h"

#include "bulls/solvers/playout.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/jobs/job.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Streams of the seed that no sampled secret uses. */
#define STREAM_ORDER (UINT64_MAX - 1)
#define STREAM_BOT_SEEDS (UINT64_MAX - 2)

enum { GAMES_IN_A_BATCH = 8 };

/* The job stays on this machine, so its settings may hold pointers. */
typedef struct {
    const BotRunPlan *plan;
    const int32_t *ranks; /* of each game's secret */
} BotRunSettings;

typedef struct {
    const BotRunSettings *settings;
    Bot bot;
    BotTrace trace;
} BotRunWorker;

typedef struct {
    BullsBotGame game;
    Nanoseconds time; /* with the restart before it, and the wait for NEW after it */
} TimedGame;

typedef struct {
    const BotRunPlan *plan;
    BotRun *run;
    Tree *tree; /* NULL while the secrets are drawn */
    const int32_t *ranks;
    int games;
    Progress progress;
    Nanoseconds time;
    BotStreak streak;
    BotLog log;
    bool warned;
} BotRunCollector;

static void close_worker(void *state)
{
    BotRunWorker *worker = state;
    bot_close(&worker->bot);
    buffer_free(&worker->trace.transcript);
    free(worker);
}

static Bot bot_of(const BotRunPlan *plan, BotTrace *trace)
{
    return (Bot){.launch = {.spec = plan->spec, .confinement = plan->confinement},
                 .game = "bulls",
                 .times = plan->times,
                 .trace = bot_spec_is_entry(plan->spec) ? trace : NULL};
}

static BotScene scene_of(const Bot *bot)
{
    BotScene scene = {.log = bot_last_lines(bot)};
    if (bot->trace) {
        excerpt_add_text(&scene.dialogue, buffer_span(&bot->trace->transcript));
    }
    return scene;
}

static void *open_worker(const void *given, Error *error)
{
    const BotRunSettings *settings = given;
    BotRunWorker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        error_out_of_memory(error);
        return NULL;
    }
    worker->settings = settings;
    worker->bot = bot_of(settings->plan, &worker->trace);
    /* An entry has started once already. If this copy does not, that costs it only games. */
    if (!bot_open(&worker->bot, error) && !bot_spec_is_entry(settings->plan->spec)) {
        close_worker(worker);
        return NULL;
    }
    return worker;
}

/* Each game gives a TimedGame, a BotScene if it failed, and then a packed BotReport. */
static bool play_batch(void *state, JobRange batch, Buffer *results, Error *error)
{
    BotRunWorker *worker = state;
    const BotRunPlan *plan = worker->settings->plan;
    const uint64_t seed = rng_derive(plan->secrets_seed, STREAM_BOT_SEEDS);
    for (int64_t i = batch.first; i < batch.end && !interrupt_seen(); i++) {
        const BullsCode secret = bulls_secret_at(plan->rules, worker->settings->ranks[i]);
        TimedGame timed;
        buffer_clear(&worker->trace.transcript);
        const Nanoseconds start = clock_now();
        bulls_bot_play(&worker->bot, plan->rules, &secret, rng_derive(seed, (uint64_t)i),
                       &timed.game);
        timed.time = clock_now() - start;
        if (!bot_check_resources(&worker->bot, error)) {
            return false;
        }
        buffer_append(results, &timed, sizeof timed);
        if (timed.game.guesses == 0) {
            const BotScene scene = scene_of(&worker->bot);
            buffer_append(results, &scene, sizeof scene);
        }
        bot_report_pack(&worker->bot, results);
    }
    return true;
}

static bool is_broken_off(BullsRules rules, const BullsBotGame *game)
{
    return game->guesses == 0 && game->attempts < bulls_default_attempts(rules.digits);
}

/* Grows the tree by a game that went to its end, and notes a guess that does not fit the tree.
 * False if memory ran out. */
static bool add_to_tree(const BotRunCollector *collector, int64_t index, const BullsBotGame *game)
{
    const BullsRules rules = collector->plan->rules;
    /* The tree takes the last code for the secret, so a lost game gets its secret appended. */
    BullsCode codes[COUNT_OF(game->guess_list) + 1];
    memcpy(codes, game->guess_list, sizeof game->guess_list);
    codes[game->attempts] = bulls_secret_at(rules, collector->ranks[index]);
    const TreeExit end =
        tree_add_game(collector->tree, codes, game->attempts + (game->guesses == 0), 0);
    if (end.node != TREE_NONE && end.guesses < game->attempts) {
        collector->run->varies = true;
        error_set(&collector->run->no_tree,
                  "it is not deterministic: guess %d was %s, and after the same answers %s",
                  end.guesses + 1,
                  bulls_code_text(rules, &collector->tree->nodes[end.node].guess).text,
                  bulls_code_text(rules, &codes[end.guesses]).text);
    }
    return end.node != TREE_NONE;
}

static void take_bytes_into(Span *results, void *target, size_t size)
{
    memcpy(target, results->data, size);
    *results = span_after(*results, size);
}

static void count_failure(BotRun *run, const BullsBotGame *game, Span *results)
{
    const ForfeitCause cause = game->forfeit.cause;
    BotScene scene;
    take_bytes_into(results, &scene, sizeof scene);
    if ((cause == FORFEIT_NONE ? bot_run_lost(run) : run->forfeits[cause]) == 0) {
        run->first_forfeits[cause] = game->forfeit;
        run->scenes[cause] = scene;
    }
    run->forfeits[cause] += cause != FORFEIT_NONE;
    run->failed++;
}

static void count_win(const BotRunCollector *collector, int64_t index, const BullsBotGame *game)
{
    BotRun *run = collector->run;
    tally_add(&run->tally, game->guesses);
    if (game->guesses > run->longest.game.guesses) {
        run->longest =
            (ShownGame){bulls_secret_at(collector->plan->rules, collector->ranks[index]), *game};
    }
}

static void take_report(BotRunCollector *collector, int64_t index, const BotReport *report)
{
    const BotRunPlan *plan = collector->plan;
    BotRun *run = collector->run;
    bot_thinking_add(&run->thinking, report->thinking);
    excerpt_add_text(&run->log_end, report->log);
    bot_streak_add(&collector->streak, bot_report_forfeit(report));
    if (plan->options->out) {
        const ShortText heading = short_text("%s, %s %" PRId64, plan->spec->name,
                                             collector->tree ? "game" : "drawn game", index + 1);
        bot_log_add(&collector->log, heading.text, report, &run->log);
    }
    Error warning;
    if (bot_report_warning(report, plan->spec->name, &collector->warned, &warning)) {
        run->after_over.cause = report->cause;
        span_copy(report->detail, run->after_over.detail, sizeof run->after_over.detail);
        progress_clear(&collector->progress);
        program_warn("%s", warning.text);
    }
}

/* Takes one game off the front of the results. False if memory ran out. */
static bool take_game(BotRunCollector *collector, int64_t index, Span *results)
{
    BotRun *run = collector->run;
    TimedGame timed;
    take_bytes_into(results, &timed, sizeof timed);
    const BullsBotGame *game = &timed.game;
    if (game->guesses > 0) {
        count_win(collector, index, game);
    } else {
        count_failure(run, game, results);
    }
    const BotReport report = bot_report_take(results);
    take_report(collector, index, &report);
    collector->time += timed.time;
    buffer_print(&run->games, "%c", GAME_FAILED + game->guesses);
    const bool broken_off = is_broken_off(collector->plan->rules, game);
    run->broke_off |= broken_off;
    return (!collector->tree || broken_off || add_to_tree(collector, index, game)) &&
           !run->log.failed && !run->games.failed;
}

static void fail_the_rest(BotRun *run, int64_t games)
{
    run->unplayed = games;
    run->failed += games;
    for (int64_t i = 0; i < games; i++) {
        buffer_print(&run->games, "%c", GAME_FAILED);
    }
}

/* Games arrive in order, so the forfeit at which we stop is the same for any number of jobs. */
static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    BotRunCollector *collector = context;
    const BotRunPlan *plan = collector->plan;
    BotRun *run = collector->run;
    for (int64_t i = batch.first; i < batch.end; i++) {
        if (!take_game(collector, i, &results)) {
            error_out_of_memory(error);
            return JOB_FAILED;
        }
        if (collector->tree && run->varies) {
            return JOB_FINISHED;
        }
        const int64_t left = collector->games - (i + 1);
        run->out_of_time = plan->total_time > 0 && collector->time > plan->total_time && left > 0;
        if (run->out_of_time || bot_streak_sets_aside(collector->streak)) {
            fail_the_rest(run, left);
            return JOB_FINISHED;
        }
    }
    progress_bar(&collector->progress, short_text("games of %s", plan->spec->name).text, batch.end,
                 collector->games);
    return JOB_GOING;
}

/* Lists every secret or a sample in a shuffled order, so that a bot which is set aside has been
 * tried on secrets of all kinds. */
static void list_secrets(const BotRunPlan *plan, bool drawn, int games, int32_t *ranks)
{
    Rng rng = rng_stream(plan->secrets_seed, STREAM_ORDER);
    for (int i = 0; i < games; i++) {
        const int other = rng_below(&rng, i + 1);
        ranks[i] = ranks[other];
        ranks[other] = i;
        if (drawn) {
            const BullsCode secret = playout_secret(plan->rules, plan->secrets_seed, i);
            ranks[other] = (int32_t)bulls_secret_rank(plan->rules, &secret);
        }
    }
}

static bool play_games(BotRunCollector *collector, Error *error)
{
    static const JobKind kind = {.open = open_worker, .run = play_batch, .close = close_worker};
    const BotRunPlan *plan = collector->plan;
    int32_t *ranks = calloc((size_t)collector->games, sizeof *ranks);
    if (!ranks) {
        return error_out_of_memory(error);
    }
    list_secrets(plan, !collector->tree, collector->games, ranks);
    collector->ranks = ranks;
    collector->progress = progress_start(plan->options->quiet);
    /* Each copy of an entry needs a core of its own, or its times would depend on --jobs. */
    const int jobs = plan->options->jobs;
    const int threads = bot_spec_is_entry(plan->spec) ? MIN(jobs, job_core_count()) : jobs;
    const Job job = {.kind = &kind,
                     .settings = &(const BotRunSettings){plan, ranks},
                     .items = {0, collector->games},
                     .batch_size = GAMES_IN_A_BATCH,
                     .batch_time = 100 * MILLISECOND, /* so that a slow bot is noticed early */
                     .threads = threads,
                     .collect = collect,
                     .context = collector};
    const JobStatus status = job_run(&job, error);
    progress_clear(&collector->progress);
    free(ranks);
    return status == JOB_FINISHED;
}

/* False if the failure is our own, or Ctrl-C. */
static bool try_to_start(const BotRunPlan *plan, BotRun *run, Error *error)
{
    BotTrace trace = {0};
    Bot bot = bot_of(plan, &trace);
    if (!bot_open(&bot, error)) {
        run->no_start = bot.forfeit;
        run->scenes[FORFEIT_START] = scene_of(&bot);
    }
    bot_close(&bot);
    buffer_free(&trace.transcript);
    return bot_check_resources(&bot, error) &&
           (!interrupt_seen() || error_set(error, "interrupted"));
}

bool bot_run_play(const BotRunPlan *plan, BotRun *run, Tree *tree, Error *error)
{
    const bool drawn = plan->sample_size > 0;
    BotRunCollector collector = {plan, run, drawn ? NULL : tree,
                                 .games =
                                     drawn ? plan->sample_size : candidates_count(plan->rules)};
    *run = (BotRun){0};
    if (bot_spec_is_entry(plan->spec) && !try_to_start(plan, run, error)) {
        return false;
    }
    if (run->no_start.cause != FORFEIT_NONE) {
        return true;
    }
    if (!play_games(&collector, error)) {
        return false;
    }
    if (run->varies) {
        buffer_free(&run->games);
        *run = (BotRun){.varies = true, .no_tree = run->no_tree, .log = run->log};
        collector.tree = NULL;
        collector.time = 0;
        collector.warned = false;
        return play_games(&collector, error);
    }
    if (run->failed > 0) {
        error_set(&run->no_tree, "it did not find every secret");
    }
    return true;
}

int64_t bot_run_forfeits(const BotRun *run)
{
    int64_t count = 0;
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        count += run->forfeits[cause];
    }
    return count;
}

int64_t bot_run_lost(const BotRun *run)
{
    return run->failed - run->unplayed - bot_run_forfeits(run);
}

double bot_run_mean_ms(const BotRun *run)
{
    const BotThinking thinking = run->thinking;
    return thinking.moves > 0 ? (double)thinking.total / (double)(thinking.moves * MILLISECOND)
                              : NAN;
}

double bot_run_longest_ms(const BotRun *run)
{
    return run->thinking.moves > 0 ? (double)run->thinking.longest / (double)MILLISECOND : NAN;
}

void bot_run_free(BotRun *run)
{
    buffer_free(&run->log);
    buffer_free(&run->games);
}
