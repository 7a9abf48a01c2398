#include "sim/bulls/solve/bot_run.h"

#include "bulls/solvers/playout.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/bots/bulls_bot.h"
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
} BotRunWorker;

typedef struct {
    const BotRunPlan *plan;
    BotRun *run;
    Tree *tree; /* NULL while the secrets are drawn */
    const int32_t *ranks;
    int games;
    Progress progress;
    BotStreak streak;
    BotLog log;
    bool warned;
} BotRunCollector;

static void close_worker(void *state)
{
    BotRunWorker *worker = state;
    bot_close(&worker->bot);
    free(worker);
}

static void *open_worker(const void *given, Error *error)
{
    const BotRunSettings *settings = given;
    const BotRunPlan *plan = settings->plan;
    BotRunWorker *worker = malloc(sizeof *worker);
    if (!worker) {
        error_out_of_memory(error);
        return NULL;
    }
    const Launch launch = {.spec = plan->spec, .confinement = plan->confinement};
    *worker = (BotRunWorker){settings, {.launch = launch, .game = "bulls", .times = plan->times}};
    if (!bot_open(&worker->bot, error)) {
        close_worker(worker);
        return NULL;
    }
    return worker;
}

/* Each game gives a BullsBotGame, and then a packed BotReport. */
static bool play_batch(void *state, JobRange batch, Buffer *results, Error *error)
{
    BotRunWorker *worker = state;
    const BotRunPlan *plan = worker->settings->plan;
    const uint64_t seed = rng_derive(plan->secrets_seed, STREAM_BOT_SEEDS);
    for (int64_t i = batch.first; i < batch.end && !interrupt_seen(); i++) {
        const BullsCode secret = bulls_secret_at(plan->rules, worker->settings->ranks[i]);
        BullsBotGame game;
        bulls_bot_play(&worker->bot, plan->rules, &secret, rng_derive(seed, (uint64_t)i), &game);
        if (!bot_check_resources(&worker->bot, error)) {
            return false;
        }
        buffer_append(results, &game, sizeof game);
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

static void count_game(BotRun *run, BullsRules rules, const BullsBotGame *game)
{
    const ForfeitCause cause = game->forfeit.cause;
    if (game->guesses > 0) {
        tally_add(&run->tally, game->guesses);
    } else {
        run->failed++;
    }
    run->broke_off |= is_broken_off(rules, game);
    if (cause != FORFEIT_NONE && run->forfeits[cause]++ == 0) {
        run->first_forfeits[cause] = game->forfeit;
    }
}

static void take_report(BotRunCollector *collector, int64_t index, const BotReport *report)
{
    const BotRunPlan *plan = collector->plan;
    bot_thinking_add(&collector->run->thinking, report->thinking);
    bot_streak_add(&collector->streak, bot_report_forfeit(report));
    if (plan->options->out) {
        const ShortText heading = short_text("%s, %s %" PRId64, plan->spec->name,
                                             collector->tree ? "game" : "drawn game", index + 1);
        bot_log_add(&collector->log, heading.text, report, &collector->run->log);
    }
    Error warning;
    if (bot_report_warning(report, plan->spec->name, &collector->warned, &warning)) {
        progress_clear(&collector->progress);
        program_warn("%s", warning.text);
    }
}

/* Games arrive in order, so the one at which we stop is the same for any number of jobs. */
static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    BotRunCollector *collector = context;
    BotRun *run = collector->run;
    const BullsRules rules = collector->plan->rules;
    for (int64_t i = batch.first; i < batch.end; i++) {
        BullsBotGame game;
        memcpy(&game, results.data, sizeof game);
        results = span_after(results, sizeof game);
        const BotReport report = bot_report_take(&results);
        take_report(collector, i, &report);
        count_game(run, rules, &game);
        const bool grows_tree = collector->tree && !is_broken_off(rules, &game);
        if ((grows_tree && !add_to_tree(collector, i, &game)) || run->log.failed) {
            error_out_of_memory(error);
            return JOB_FAILED;
        }
        if (collector->tree && run->varies) {
            return JOB_FINISHED;
        }
        if (bot_streak_sets_aside(collector->streak)) {
            run->unplayed = collector->games - (i + 1);
            run->failed += run->unplayed;
            return JOB_FINISHED;
        }
    }
    progress_bar(&collector->progress, "games", batch.end, collector->games);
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
    const Job job = {.kind = &kind,
                     .settings = &(const BotRunSettings){plan, ranks},
                     .items = {0, collector->games},
                     .batch_size = GAMES_IN_A_BATCH,
                     .batch_time = 100 * MILLISECOND, /* so that a slow bot is noticed early */
                     .threads = plan->options->jobs,
                     .collect = collect,
                     .context = collector};
    const JobStatus status = job_run(&job, error);
    progress_clear(&collector->progress);
    free(ranks);
    return status == JOB_FINISHED;
}

bool bot_run_play(const BotRunPlan *plan, BotRun *run, Tree *tree, Error *error)
{
    const bool drawn = plan->sample_size > 0;
    BotRunCollector collector = {plan, run, drawn ? NULL : tree,
                                 .games =
                                     drawn ? plan->sample_size : candidates_count(plan->rules)};
    *run = (BotRun){0};
    if (!play_games(&collector, error)) {
        return false;
    }
    if (run->varies) {
        *run = (BotRun){.varies = true, .no_tree = run->no_tree, .log = run->log};
        collector.tree = NULL;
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
}
