#include "sim/bots/bulls_bot.h"

#include "bulls/solvers/playout.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "wire/bulls_referee.h"

#include <assert.h>
#include <stdlib.h>

/* Streams of the run's seed that no solver's game uses. */
#define STREAM_ORDER (UINT64_MAX - 1)
#define STREAM_BOT_SEEDS (UINT64_MAX - 2)

enum { GAMES_IN_A_BATCH = 8 };

/* Where a leading zero is banned, the bot's 0 must be the alphabet's. This converts either way. */
static BullsCode swap_zero(BullsRules rules, BullsCode code)
{
    const char zero = (char)('0' + MAX(bulls_banned_first(rules), 0));
    for (char *digit = code.text; *digit != '\0'; digit++) {
        *digit = (char)(*digit == zero ? '0' : (*digit == '0' ? zero : *digit));
    }
    return code;
}

void bulls_bot_play(Bot *bot, BullsRules rules, const BullsCode *secret, uint64_t seed,
                    BullsBotGame *game)
{
    BullsReferee referee;
    WireLine line;
    const BullsRules plain = {rules.digits, rules.symbols, rules.repeats, rules.no_leading_zero,
                              ""};
    const BullsCode hidden = swap_zero(rules, *secret);
    bulls_referee_start(&referee, plain, &hidden, seed, &line);
    bool playing = bot_begin_game(bot);
    while (playing && referee.game.state == BULLS_PLAYING) {
        Span answer;
        Fault fault;
        playing = bot_ask(bot, &line, &answer);
        if (playing && !bulls_referee_answer(&referee, answer, &line, &fault)) {
            bot_refuse(bot, answer, &fault);
            playing = false;
        }
    }
    const Hand *hand = &referee.game.hand;
    *game = (BullsBotGame){.guesses = referee.game.state == BULLS_WON ? hand->attempt_count : 0,
                           .forfeit = bot->forfeit};
    assert(game->guesses <= (int)COUNT_OF(game->guess_list));
    for (int i = 0; i < game->guesses; i++) {
        game->guess_list[i] = swap_zero(rules, hand->guess_list[i]);
    }
    if (playing && !bot_end_game(bot, &line)) {
        game->ignored_over = bot->forfeit.cause == FORFEIT_TIMEOUT;
    }
    bulls_referee_free(&referee);
}

/* The job stays on this machine, so they may hold a pointer. */
typedef struct {
    const BullsBotPlan *plan;
    int64_t ranks[]; /* of each game's secret */
} BullsBotSettings;

typedef struct {
    const BullsBotSettings *settings;
    Bot bot;
} BullsBotWorker;

static void close_worker(void *state)
{
    BullsBotWorker *worker = state;
    bot_close(&worker->bot);
    free(worker);
}

static void *open_worker(const void *given, Error *error)
{
    const BullsBotSettings *settings = given;
    const BullsBotPlan *plan = settings->plan;
    BullsBotWorker *worker = malloc(sizeof *worker);
    if (!worker) {
        error_out_of_memory(error);
        return NULL;
    }
    const Launch launch = {
        .spec = plan->spec, .confinement = plan->confinement, .hidden = {plan->run->out}};
    *worker = (BullsBotWorker){settings, {.launch = launch, .game = "bulls", .times = plan->times}};
    if (!bot_open(&worker->bot, error)) {
        close_worker(worker);
        return NULL;
    }
    return worker;
}

static bool play_batch(void *state, JobRange batch, Buffer *results, Error *error)
{
    BullsBotWorker *worker = state;
    const BullsBotSettings *settings = worker->settings;
    const BullsRules rules = settings->plan->rules;
    const uint64_t seed = rng_derive(settings->plan->run->seed.value, STREAM_BOT_SEEDS);
    for (int64_t i = batch.first; i < batch.end && !interrupt_seen(); i++) {
        const BullsCode secret = bulls_secret_at(rules, settings->ranks[i]);
        BullsBotGame game;
        bulls_bot_play(&worker->bot, rules, &secret, rng_derive(seed, (uint64_t)i), &game);
        if (!bot_check_resources(&worker->bot, error)) {
            return false;
        }
        buffer_append(results, &game, sizeof game);
        buffer_clear(&worker->bot.link.log);
    }
    return true;
}

typedef struct {
    const BullsBotPlan *plan;
    int games;
    BullsBotResult *result;
    Progress progress;
    int timeouts; /* in a row */
    bool warned;
} BullsBotCollector;

/* False if memory ran out. */
static bool add_to_tree(const BullsBotPlan *plan, const BullsBotGame *game, BullsBotResult *result)
{
    Error *no_tree = &result->no_tree;
    if (!plan->tree || result->varies) {
        return true;
    }
    if (game->guesses == 0) {
        error_set(no_tree, "it did not find every secret");
        return true;
    }
    const TreeExit end = tree_add_game(plan->tree, game->guess_list, game->guesses, 0);
    if (end.node != TREE_NONE && end.guesses < game->guesses) {
        result->varies = true;
        error_set(
            no_tree, "it is not deterministic: guess %d was %s, and after the same answers %s",
            end.guesses + 1, bulls_code_text(plan->rules, &plan->tree->nodes[end.node].guess).text,
            bulls_code_text(plan->rules, &game->guess_list[end.guesses]).text);
    }
    return end.node != TREE_NONE;
}

/* Games arrive in order, so the one at which we give up is the same for any number of jobs. */
static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    BullsBotCollector *collector = context;
    BullsBotResult *result = collector->result;
    const BullsBotGame *games = (const void *)results.data;
    for (int64_t i = 0; i < batch.end - batch.first; i++) {
        const ForfeitCause cause = games[i].forfeit.cause;
        if (!add_to_tree(collector->plan, &games[i], result)) {
            error_out_of_memory(error);
            return JOB_FAILED;
        }
        if (games[i].guesses > 0) {
            tally_add(&result->tally, games[i].guesses);
        } else {
            result->failed++;
        }
        if (cause != FORFEIT_NONE && result->forfeits[cause]++ == 0) {
            result->first_forfeits[cause] = games[i].forfeit;
        }
        if (games[i].ignored_over && !collector->warned) {
            collector->warned = true;
            progress_clear(&collector->progress);
            program_warn("the bot %s did not answer OVER in time, and had to be restarted. It must "
                         "say NEW after every game",
                         collector->plan->spec->name);
        }
        const bool silent =
            games[i].ignored_over || cause == FORFEIT_TIMEOUT || cause == FORFEIT_START;
        collector->timeouts = silent ? collector->timeouts + 1 : 0;
        if (collector->timeouts == BULLS_BOT_MAX_TIMEOUTS) {
            result->unplayed = collector->games - (batch.first + i + 1);
            result->failed += result->unplayed;
            return JOB_FINISHED;
        }
    }
    progress_bar(&collector->progress, "games", batch.end, collector->games);
    return JOB_GOING;
}

JobStatus bulls_bot_measure(const BullsBotPlan *plan, BullsBotResult *result, Error *error)
{
    static const JobKind kind = {.open = open_worker, .run = play_batch, .close = close_worker};
    *result = (BullsBotResult){0};
    const int games = plan->sample_size > 0 ? plan->sample_size : candidates_count(plan->rules);
    BullsBotSettings *settings = calloc(1, sizeof *settings + (size_t)games * sizeof(int64_t));
    if (!settings) {
        error_out_of_memory(error);
        return JOB_FAILED;
    }
    const uint64_t seed = plan->run->seed.value;
    settings->plan = plan;
    Rng rng = rng_stream(seed, STREAM_ORDER);
    for (int i = 0; i < games; i++) {
        const int other = rng_below(&rng, i + 1);
        settings->ranks[i] = settings->ranks[other];
        settings->ranks[other] = i;
        if (plan->sample_size > 0) {
            const BullsCode secret = playout_secret(plan->rules, seed, i);
            settings->ranks[other] = bulls_secret_rank(plan->rules, &secret);
        }
    }

    BullsBotCollector collector = {plan, games, result,
                                   .progress = progress_start(plan->run->quiet)};
    const Job job = {.kind = &kind,
                     .settings = settings,
                     .items = {0, games},
                     .batch_size = GAMES_IN_A_BATCH,
                     .batch_time = 100 * MILLISECOND, /* so that a slow bot is noticed early */
                     .threads = plan->run->jobs,
                     .collect = collect,
                     .context = &collector};
    const JobStatus status = job_run(&job, error);
    progress_clear(&collector.progress);
    free(settings);
    return status;
}
