#include "bulls/optimal/round.h"

#include "bulls/optimal/ceilings.h"
#include "bulls/optimal/forecast.h"

#include <omp.h>

enum { WIDTH_BEFORE_PROOF = 8 };

/* The least work that an attempt at a proof is given: a few seconds' worth. */
#define FIRST_QUOTA (INT64_C(1) << 28)

OptimalProgress round_progress(const OptimalSearch *search)
{
    const OpeningSums least = openings_least(&search->openings);
    return (OptimalProgress){
        .goal = search->openings.goal,
        .total = least.total == SEARCH_IMPOSSIBLE ? OPTIMAL_NONE : least.total,
        .lower_bound = least.lower_bound == SEARCH_IMPOSSIBLE ? OPTIMAL_NONE : least.lower_bound,
        .width = search->width,
        .table_bytes = transposition_table_bytes(search->table),
        .work = search->work,
        .work_left = forecast_work_left(&search->subproblems),
    };
}

bool round_is_broken_off(const OptimalSearch *search)
{
    return search->stopped || search->out_of_memory || search->subproblems.out_of_memory;
}

bool round_is_over(const OptimalSearch *search)
{
    return round_is_broken_off(search) || search->ended || search->schedule.work > search->quota;
}

bool round_take_spare_task(OptimalSearch *search, SearchTask *task)
{
    return search->settings.width == 0 &&
           subproblems_take(&search->subproblems, SEARCH_EVERY_GUESS, true, task);
}

void round_add_news(OptimalSearch *search, const TranspositionEntry *entry)
{
    search->news[search->news_count++ % NEWS_RING_SIZE] = *entry;
}

/* The watcher is called without the lock, so that it may save the search while others go on. */
static void watch(OptimalSearch *search)
{
    const OptimalSettings *settings = &search->settings;
    if (settings->watcher && !search->stopped && pthread_mutex_trylock(&search->watching) == 0) {
        const OptimalProgress progress = round_progress(search);
        pthread_mutex_unlock(&search->lock);
        const bool going = settings->watcher(settings->context, &progress);
        pthread_mutex_lock(&search->lock);
        pthread_mutex_unlock(&search->watching);
        search->stopped |= !going;
    }
}

/* A task that is under way when the quota runs out may end, since it is short. */
static bool go_on(void *context, int64_t work)
{
    OptimalSearch *search = context;
    pthread_mutex_lock(&search->lock);
    search->schedule.work += work;
    search->work += work;
    watch(search);
    const bool going = !round_is_broken_off(search);
    pthread_mutex_unlock(&search->lock);
    return going;
}

/* False at the end of the round. */
static bool wait_for_task(OptimalSearch *search, SearchTask *task)
{
    SubproblemList *list = &search->subproblems;
    while (!round_is_over(search)) {
        if (subproblems_take(list, search->width, false, task)) {
            return true;
        }
        if (!subproblems_refill(list, search->width)) {
            if (!subproblems_first(list, search->width) || list->out_of_memory) {
                break;
            }
            if (round_take_spare_task(search, task)) {
                return true;
            }
            pthread_cond_wait(&search->changed, &search->lock);
            if (search->settings.helpers > 0) {
                watch(search); /* they may have all the work */
            }
        }
    }
    return false;
}

static void work(OptimalSearch *search, Searcher *own)
{
    own->budget = (Budget){.go_on = go_on, .context = search};
    pthread_mutex_lock(&search->lock);
    for (SearchTask task; wait_for_task(search, &task);) {
        pthread_mutex_unlock(&search->lock);
        task_run(&task, own);
        pthread_mutex_lock(&search->lock);
        search->out_of_memory |= own->budget.out_of_memory;
        subproblems_give(&search->subproblems, &task);
        for (size_t i = 0; i < own->news.count; i++) {
            round_add_news(search, &own->news.items[i]);
        }
        own->news.count = 0;
        pthread_cond_broadcast(&search->changed);
    }
    pthread_cond_broadcast(&search->changed);
    pthread_mutex_unlock(&search->lock);
}

bool round_run(OptimalSearch *search, int width, int64_t quota)
{
    search->width = width;
    search->quota = quota;
    watch(search);
    pthread_mutex_unlock(&search->lock);
#pragma omp parallel num_threads(search->jobs)
    work(search, &search->searches[omp_get_thread_num()]);
    pthread_mutex_lock(&search->lock);
    return !round_is_over(search);
}

void round_finish_widening(OptimalSearch *search, int width, int64_t quota)
{
    ceilings_thin_out(&search->openings, width);
    search->schedule = (RoundSchedule){
        .finished = width, .quota = width >= WIDTH_BEFORE_PROOF ? MAX(quota, FIRST_QUOTA) : 0};
}

void round_set_goal(OptimalSearch *search, Goal goal)
{
    subproblems_close(&search->subproblems);
    search->schedule = (RoundSchedule){0};
    search->out_of_memory |= !openings_set_goal(&search->openings, &search->searches->bounds, goal);
}
