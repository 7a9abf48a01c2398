/* A batch and its results have one form: a count of table entries, those entries, and then tasks,
 * each with the codes of its set. Most try another guess on the set of the task before, and then
 * the codes are left out. */
#include "bulls/optimal/helpers.h"

#include "bulls/optimal/round.h"

#include <string.h>

enum { SLICES_IN_A_BATCH = 2, MOST_TASKS_IN_A_SLICE = 256 };

static void take_bytes(Span *rest, void *out, size_t size)
{
    memcpy(out, rest->data, size);
    *rest = span_after(*rest, size);
}

/* Returns the entries. */
static Span take_news(Span *rest, TranspositionTable *table)
{
    size_t count = 0;
    take_bytes(rest, &count, sizeof count);
    const Span news = {rest->data, count * sizeof(TranspositionEntry)};
    for (TranspositionEntry entry; count > 0; count--) {
        take_bytes(rest, &entry, sizeof entry);
        transposition_table_store(table, &entry);
    }
    return news;
}

static bool have_one_set(const SearchNode *a, const SearchNode *b)
{
    return a->set.count == b->set.count && memcmp(&a->key, &b->key, sizeof a->key) == 0;
}

/* Frees the task. For these two, `previous` starts zeroed in each message. */
static void put_task(Buffer *out, SearchTask *task, SearchNode *previous)
{
    buffer_append(out, task, sizeof *task);
    if (!have_one_set(&task->node, previous)) {
        buffer_append(out, task->node.set.codes, (size_t)task->node.set.count * sizeof(PackedCode));
        *previous = task->node;
    }
    task_free(task);
}

/* False if memory ran out. */
static bool take_task(Span *rest, SearchTask *task, SearchNode *previous)
{
    take_bytes(rest, task, sizeof *task);
    const size_t size = (size_t)task->node.set.count * sizeof(PackedCode);
    if (!have_one_set(&task->node, previous)) {
        *previous = task->node;
        previous->set.codes = (void *)rest->data;
        *rest = span_after(*rest, size);
    }
    task->node.set.codes = size > 0 ? malloc(size) : NULL;
    if (task->node.set.codes) {
        memcpy(task->node.set.codes, previous->set.codes, size);
    }
    return size == 0 || task->node.set.codes;
}

void helpers_lend(OptimalSearch *search, int64_t *news_sent, Buffer *batch)
{
    pthread_mutex_lock(&search->lock);
    const size_t count = (size_t)MIN(search->news_count - *news_sent, NEWS_RING_SIZE);
    buffer_append(batch, &count, sizeof count);
    for (int64_t i = search->news_count - (int64_t)count; i < search->news_count; i++) {
        buffer_append(batch, &search->news[i % NEWS_RING_SIZE], sizeof *search->news);
    }
    *news_sent = search->news_count;

    SubproblemList *list = &search->subproblems;
    SearchNode previous = {0};
    SearchTask task;
    int64_t work = 0;
    while (work < SLICES_IN_A_BATCH * list->slice && !round_is_over(search) &&
           (subproblems_take(list, search->width, true, &task) ||
            (work == 0 && round_take_spare_task(search, &task)))) {
        work += MAX(task.work, list->slice / MOST_TASKS_IN_A_SLICE + 1);
        put_task(batch, &task, &previous);
    }
    pthread_mutex_unlock(&search->lock);
}

bool helpers_take_back(OptimalSearch *search, Span results)
{
    Span news = take_news(&results, search->table);
    pthread_mutex_lock(&search->lock);
    for (TranspositionEntry entry; search->settings.helpers > 1 && news.length > 0;) {
        take_bytes(&news, &entry, sizeof entry);
        round_add_news(search, &entry);
    }
    SearchNode previous = {0};
    while (results.length > 0 && !search->ended && !search->out_of_memory) {
        SearchTask task;
        search->out_of_memory = !take_task(&results, &task, &previous);
        if (!search->out_of_memory) {
            search->schedule.work += task.width == search->width ? task.work : 0;
            search->work += task.work;
            subproblems_give(&search->subproblems, &task);
        }
    }
    const bool going = !search->ended;
    pthread_cond_broadcast(&search->changed);
    pthread_mutex_unlock(&search->lock);
    return going;
}

/* Once its work is spent the other tasks go back untouched: someone may be idle for want of them.
 */
int helper_work(OptimalSearch *search, int thread, Span batch, Buffer *results)
{
    Searcher *own = &search->searches[thread];
    own->budget = (Budget){0};
    Buffer done = {0};
    SearchNode previous_taken = {0};
    SearchNode previous_done = {0};
    int count = 0;
    take_news(&batch, search->table);
    for (int64_t work = 0; batch.length > 0; count++) {
        SearchTask task;
        if (!budget_check_allocation(&own->budget, take_task(&batch, &task, &previous_taken))) {
            break;
        }
        task.work = 0;
        if (work < SLICES_IN_A_BATCH * task.slice) {
            task_run(&task, own);
        }
        work += task.work;
        task.node.set.count = task.outcome == TASK_HANDED_OVER ? task.node.set.count : 0;
        put_task(&done, &task, &previous_done);
    }
    buffer_append(results, &own->news.count, sizeof own->news.count);
    buffer_append(results, own->news.items, own->news.count * sizeof *own->news.items);
    buffer_append(results, done.data, done.length);
    results->failed |= done.failed || own->budget.out_of_memory;
    own->news.count = 0;
    buffer_free(&done);
    return count;
}
