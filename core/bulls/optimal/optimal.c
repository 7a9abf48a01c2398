#include "bulls/optimal/optimal.h"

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

bool optimal_fits(const OptimalSettings *settings, Error *error)
{
    if (!bulls_rules_check(settings->rules, error)) {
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

OptimalSearch *optimal_open(const OptimalSettings *settings, Error *error)
{
    OptimalSearch *search = optimal_open_helper(settings, error);
    if (!search) {
        return NULL;
    }
    const Allowance allowance = settings->max_guesses > 0 ? settings->max_guesses : ALLOWANCE_ANY;
    search->news = settings->helpers > 0 ? malloc(NEWS_RING_SIZE * sizeof *search->news) : NULL;
    return keep_if((search->news || settings->helpers == 0) &&
                       openings_open(&search->openings, search->searches, allowance),
                   search, error);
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

/* Nobody knows how long a proof will take, so an attempt gets as much work as the round before it
 * took, or several times that if the round found nothing. The next attempt goes on from there. */
static bool widen(OptimalSearch *search, int width)
{
    enum { AFTER_A_VAIN_ROUND = 4 };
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
    const bool in_vain = openings_least(&search->openings).total == schedule->total_before;
    round_finish_widening(search, width, schedule->work * (in_vain ? AFTER_A_VAIN_ROUND : 1));
    return true;
}

/* Doubles the width, with an attempt at a proof after each round. */
void optimal_run(OptimalSearch *search)
{
    const RoundSchedule *schedule = &search->schedule;
    const bool proving = search->settings.width == 0;
    const int widest = proving ? OPTIMAL_MAX_WIDTH : search->settings.width;
    pthread_mutex_lock(&search->lock);
    while (!openings_are_proven(&search->openings)) {
        const bool is_last = schedule->finished >= widest;
        if (proving && schedule->quota > 0) {
            round_run(search, SEARCH_EVERY_GUESS, is_last ? INT64_MAX : schedule->quota);
        }
        if (is_last || openings_are_proven(&search->openings) || round_is_broken_off(search) ||
            !widen(search, MIN(MAX(2 * schedule->finished, 1), widest))) {
            break;
        }
    }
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

bool optimal_result(const OptimalSearch *search, OptimalResult *result, Error *error)
{
    const OptimalProgress progress = round_progress(search);
    *result = (OptimalResult){.total = progress.total,
                              .lower_bound = progress.lower_bound,
                              .width = search->schedule.finished};
    const bool found = result->total != OPTIMAL_NONE;
    if (search->out_of_memory || search->subproblems.out_of_memory ||
        (found && !openings_play(&search->openings, &result->tree, &result->tally))) {
        tree_free(&result->tree);
        return error_out_of_memory(error);
    }
    /* The tree is counted by playing it, so this checks every total that went into it. */
    assert(!found || tally_total(&result->tally) == result->total);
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
