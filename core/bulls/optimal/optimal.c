#include "bulls/optimal/optimal.h"

#include "bulls/optimal/forecast.h"
#include "bulls/optimal/round.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    MEBIBYTE = 1 << 20,
    SMALLEST_TABLE = MEBIBYTE / 2,
    POOL_BYTES = 32,    /* for each guess */
    OPENING_BYTES = 32, /* for each secret and opening: its lists and its plans */
    TREE_BYTES = 48,    /* for each secret */
    SMALL_SET_DEPTH = 3,
};

static size_t memory_cap(const OptimalSettings *settings)
{
    return (size_t)(settings->mebibytes > 0 ? settings->mebibytes : OPTIMAL_DEFAULT_MEBIBYTES) *
           MEBIBYTE;
}

/* Everything but the table. For each set on its path a thread holds the parts, and a list of
 * guesses that may be twice as long as they are many. With a width, only small sets have long
 * lists. */
static size_t working_bytes(const OptimalSettings *settings, int jobs)
{
    const size_t secrets = (size_t)candidates_count(settings->rules);
    const BullsRules guess_rules = bulls_guess_rules(settings->rules);
    const size_t guesses = (size_t)candidates_count(guess_rules);
    PackedCode room[SYMMETRY_MAX_OPENINGS];
    const size_t openings = (size_t)symmetry_openings(guess_rules, room).count;
    const int lists =
        settings->width > 0 ? SMALL_SET_DEPTH : bulls_default_attempts(settings->rules.digits);
    const size_t thread =
        search_bytes(settings->rules) +
        2 * (secrets * sizeof(PackedCode) + guesses * (size_t)lists * sizeof(RankedGuess));
    return guesses * POOL_BYTES + secrets * (openings * OPENING_BYTES + TREE_BYTES) +
           (size_t)jobs * thread;
}

static bool has_opening(const OptimalSettings *settings)
{
    return settings->opening.text[0] != '\0';
}

bool optimal_check_opening(const OptimalSettings *settings, Error *error)
{
    return !has_opening(settings) ||
           (settings->candidates_only ? bulls_secret_check : bulls_guess_check)(
               settings->rules, &settings->opening, error);
}

bool optimal_fits(const OptimalSettings *settings, Error *error)
{
    if (!bulls_rules_check(settings->rules, error) || !optimal_check_opening(settings, error)) {
        return false;
    }
    const int64_t guesses = bulls_secret_count(bulls_guess_rules(settings->rules));
    if (guesses > CANDIDATES_MAX) {
        return error_set(error, "this game has %" PRId64 " guesses, and a search takes at most %d",
                         guesses, CANDIDATES_MAX);
    }
    const size_t needed = working_bytes(settings, 1) + SMALLEST_TABLE;
    return needed <= memory_cap(settings) ||
           error_set(error, "%s among %d secrets needs %zu MiB of memory, and may use only %zu",
                     settings->width > 0 ? "a search" : "a proof",
                     candidates_count(settings->rules), (needed + MEBIBYTE - 1) / MEBIBYTE,
                     memory_cap(settings) / MEBIBYTE);
}

/* Further threads may take half of the memory at most, so that the table keeps its use. */
int optimal_jobs(const OptimalSettings *settings)
{
    int jobs = MAX(settings->jobs, 1);
    while (jobs > 1 && working_bytes(settings, jobs) > memory_cap(settings) / 2) {
        jobs--;
    }
    return jobs;
}

ShortText optimal_describe(const OptimalSettings *settings)
{
    ShortText words = short_text("%s%s", bulls_rules_describe(settings->rules).text,
                                 settings->candidates_only ? ", guessing only candidates" : "");
    if (has_opening(settings)) {
        text_append(words.text, sizeof words.text, ", opening with %s",
                    bulls_code_text(settings->rules, &settings->opening).text);
    }
    if (settings->max_guesses > 0) {
        text_append(words.text, sizeof words.text, ", within %d guess%s", settings->max_guesses,
                    settings->max_guesses == 1 ? "" : "es");
    }
    return words;
}

/* The more workers there are, the more each hears from the others, so the less they tell. */
static int smallest_news(const OptimalSettings *settings, int jobs)
{
    enum { FOR_EACH_WORKER = 8, ALWAYS_NEWS = 100 };
    return settings->helpers > 0
               ? MIN(FOR_EACH_WORKER * jobs * (settings->helpers + 1), ALWAYS_NEWS)
               : 0;
}

static bool open_searchers(OptimalSearch *search)
{
    const OptimalSettings *settings = &search->settings;
    const int jobs = optimal_jobs(settings);
    search->table = transposition_table_open(memory_cap(settings) - working_bytes(settings, jobs));
    search->searches = aligned_alloc(_Alignof(Searcher), (size_t)jobs * sizeof *search->searches);
    bool opened =
        search->table && search->searches && pool_open_full(&search->pool, settings->rules);
    while (opened && search->jobs < jobs) {
        Searcher *own = &search->searches[search->jobs++];
        opened = search_open(own, settings->rules, &search->pool, settings->simd, search->table);
        own->candidates_only = settings->candidates_only;
        own->smallest_news = smallest_news(settings, jobs);
    }
    return opened;
}

static OptimalSearch *keep_if(bool opened, OptimalSearch *search, Error *error)
{
    if (!opened) {
        optimal_close(search);
        error_out_of_memory(error);
    }
    return opened ? search : NULL;
}

OptimalSearch *optimal_open_helper(const OptimalSettings *settings, Error *error)
{
    if (!optimal_fits(settings, error)) {
        return NULL;
    }
    OptimalSearch *search = malloc(sizeof *search);
    if (search) {
        *search = (OptimalSearch){.settings = *settings,
                                  .watching = PTHREAD_MUTEX_INITIALIZER,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .changed = PTHREAD_COND_INITIALIZER};
        subproblems_open(&search->subproblems, &search->openings,
                         settings->slice > 0 ? settings->slice : TASK_DEFAULT_SLICE);
    }
    return keep_if(search && open_searchers(search), search, error);
}

/* The least worst case is found from above: the search minimises the secrets that need the last
 * guess of its best strategy, and whenever that is none it takes a guess away. A limit on guesses
 * is met in the same way, before the total is looked at. */
static bool set_first_goal(OptimalSearch *search)
{
    const OptimalSettings *settings = &search->settings;
    Openings *openings = &search->openings;
    const Allowance limit = settings->max_guesses > 0 ? settings->max_guesses : ALLOWANCE_ANY;
    const PackedCode first = has_opening(settings) ? packed_from_code(&settings->opening) : 0;
    if (!openings_open(openings, search->searches, first, limit)) {
        return false;
    }
    search->counted_total = openings_least(openings).lower_bound;
    if (settings->objective == OBJECTIVE_WORST || openings->shallowest > limit) {
        round_set_goal(search, (Goal){.objective = OBJECTIVE_WORST,
                                      .allowance = MIN(openings->shallowest, limit + 1)});
    }
    return !search->out_of_memory;
}

/* False if the goal stays, because the best strategy needs its last guess. */
static bool set_next_goal(OptimalSearch *search)
{
    Goal goal = search->openings.goal;
    if (goal.objective != OBJECTIVE_WORST || openings_least(&search->openings).total > 0 ||
        search->out_of_memory) {
        return false;
    }
    goal.objective = search->settings.objective;
    round_set_goal(search, goal_after_guess(goal));
    return true;
}

OptimalSearch *optimal_open(const OptimalSettings *settings, Error *error)
{
    OptimalSearch *search = optimal_open_helper(settings, error);
    if (!search) {
        return NULL;
    }
    search->news = settings->helpers > 0 ? malloc(NEWS_RING_SIZE * sizeof *search->news) : NULL;
    return keep_if((search->news || settings->helpers == 0) && set_first_goal(search), search,
                   error);
}

void optimal_close(OptimalSearch *search)
{
    if (!search) {
        return;
    }
    subproblems_close(&search->subproblems);
    openings_close(&search->openings);
    for (int i = 0; i < search->jobs; i++) {
        search_close(&search->searches[i]);
    }
    free(search->searches);
    free(search->news);
    transposition_table_close(search->table);
    pool_close(&search->pool);
    free(search);
}

/* An attempt at a proof gets as much work as the round before it took, or several times that if the
 * round found nothing. A proof that is within reach improves the strategy by itself, so the rounds
 * then get very little. The next attempt goes on where this one ends. */
static int64_t quota_after_round(const OptimalSearch *search)
{
    enum { AFTER_A_VAIN_ROUND = 4, WITHIN_REACH = 64, REACH = 256 };
    const RoundSchedule *schedule = &search->schedule;
    const SubproblemList *list = &search->subproblems;
    if (forecast_work_left(list) < REACH * (double)list->proof.work) {
        return schedule->work * WITHIN_REACH;
    }
    const bool in_vain = openings_least(&search->openings).total == schedule->total_before;
    return schedule->work * (in_vain ? AFTER_A_VAIN_ROUND : 1);
}

static bool widen(OptimalSearch *search, int width)
{
    RoundSchedule *schedule = &search->schedule;
    if (schedule->widening != width) {
        if (schedule->widening > 0) {
            subproblems_drop(&search->subproblems, schedule->widening);
        }
        *schedule = (RoundSchedule){.finished = schedule->finished,
                                    .widening = width,
                                    .total_before = openings_least(&search->openings).total};
    }
    if (!round_run(search, width, INT64_MAX)) {
        return false;
    }
    round_finish_widening(search, width, quota_after_round(search));
    return true;
}

/* Doubles the width, with an attempt at a proof after each round. */
static void pursue_goal(OptimalSearch *search)
{
    const RoundSchedule *schedule = &search->schedule;
    const bool proving = search->settings.width == 0;
    const int widest = proving ? OPTIMAL_MAX_WIDTH : search->settings.width;
    while (!openings_are_settled(&search->openings)) {
        const bool is_last = schedule->finished >= widest;
        if (proving && schedule->quota > 0) {
            round_run(search, SEARCH_EVERY_GUESS, is_last ? INT64_MAX : schedule->quota);
        }
        if (is_last || openings_are_settled(&search->openings) || round_is_broken_off(search) ||
            !widen(search, MIN(MAX(2 * schedule->finished, 1), widest))) {
            break;
        }
    }
}

void optimal_run(OptimalSearch *search)
{
    pthread_mutex_lock(&search->lock);
    do {
        pursue_goal(search);
    } while (set_next_goal(search));
    search->ended = true;
    pthread_mutex_unlock(&search->lock);
}

void optimal_stop(OptimalSearch *search)
{
    pthread_mutex_lock(&search->lock);
    search->stopped = true;
    pthread_cond_broadcast(&search->changed);
    pthread_mutex_unlock(&search->lock);
}

static void add_bounds(const OptimalSearch *search, OptimalResult *result)
{
    const Openings *openings = &search->openings;
    const int bound = openings_least(openings).lower_bound;
    const bool by_worst = openings->goal.objective == OBJECTIVE_WORST;
    const bool needs_last = by_worst && bound > 0;
    if (bound == SEARCH_IMPOSSIBLE || (needs_last && openings_exceed_limit(openings))) {
        result->lower_bound = result->worst_lower_bound = result->at_worst_lower_bound =
            OPTIMAL_NONE;
        return;
    }
    result->lower_bound = by_worst ? search->counted_total : bound;
    result->worst_lower_bound = needs_last
                                    ? openings->goal.allowance
                                    : openings_counted_worst(openings, &search->searches->bounds);
    result->at_worst_lower_bound = needs_last ? bound : 1;
}

bool optimal_result(const OptimalSearch *search, OptimalResult *result, Error *error)
{
    const Openings *openings = &search->openings;
    const OptimalProgress progress = round_progress(search);
    *result = (OptimalResult){.total = OPTIMAL_NONE,
                              .proven = openings_are_settled(openings),
                              .width = search->schedule.finished,
                              .work = progress.work,
                              .work_left = progress.work_left};
    add_bounds(search, result);
    const bool found = progress.total != OPTIMAL_NONE && !openings_exceed_limit(openings);
    if (search->out_of_memory || search->subproblems.out_of_memory ||
        (found && !openings_play(openings, &result->tree, &result->tally))) {
        tree_free(&result->tree);
        return error_out_of_memory(error);
    }
    /* The tree is counted by playing it, so this checks every total that went into it. */
    assert(!found || goal_total(openings->goal, &result->tally) == progress.total);
    result->total = found ? (int)tally_total(&result->tally) : OPTIMAL_NONE;
    return true;
}

bool optimal_search(const OptimalSettings *settings, OptimalResult *result, Error *error)
{
    *result = (OptimalResult){0};
    OptimalSearch *search = optimal_open(settings, error);
    if (search) {
        optimal_run(search);
    }
    const bool done = search && optimal_result(search, result, error);
    optimal_close(search);
    return done;
}
