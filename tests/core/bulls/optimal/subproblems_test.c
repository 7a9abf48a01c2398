/* The list of subproblems, as snapshots and helpers use it. */
#include "bulls/optimal/helpers.h"
#include "bulls/optimal/round.h"
#include "bulls/optimal/snapshot.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

/* Long enough to be stopped often, with slices so short that most sets are handed over. */
static OptimalSettings proof_settings(int *total)
{
    *total = is_instrumented() ? 5625 : 11228;
    return (OptimalSettings){.rules = ALL(4, is_instrumented() ? 6 : 7), .slice = 1 << 14};
}

static OptimalSearch *open_search(const OptimalSettings *settings)
{
    Error error;
    OptimalSearch *search = optimal_open(settings, &error);
    cr_assert_not_null(search, "%s", error.text);
    return search;
}

static OptimalResult result_of(OptimalSearch *search)
{
    OptimalResult result;
    Error error;
    cr_assert(optimal_result(search, &result, &error), "%s", error.text);
    tree_free(&result.tree);
    optimal_close(search);
    return result;
}

/* A watcher is called once for each so much work, so its calls measure that. */
typedef struct {
    int calls;
    int stop_at;
} CallCounter;

static bool count_call(void *context, const OptimalProgress *progress)
{
    (void)progress;
    CallCounter *counter = context;
    return ++counter->calls < counter->stop_at;
}

static void append_bytes(void *buffer, Span bytes)
{
    buffer_append(buffer, bytes.data, bytes.length);
}

/* The table is too small to keep the search's place by itself. */
Test(subproblems, a_search_that_goes_from_snapshot_to_snapshot_loses_little_work)
{
    int total = 0;
    CallCounter counter = {0, INT32_MAX};
    OptimalSettings settings = proof_settings(&total);
    settings.mebibytes = is_instrumented() ? 2 : 3;
    settings.watcher = count_call;
    settings.context = &counter;
    OptimalSearch *search = open_search(&settings);
    optimal_run(search);
    cr_expect_eq(result_of(search).lower_bound, total);
    const int unbroken = counter.calls;
    const int calls_in_a_run = MIN(8, unbroken / 2);

    Buffer snapshot = {0};
    OptimalResult last = {.total = INT32_MAX};
    int runs = 0;
    for (counter.calls = 0; last.lower_bound < last.total; runs++) {
        cr_assert_lt(counter.calls, 2 * unbroken, "after %d runs", runs);
        counter.stop_at = counter.calls + calls_in_a_run;
        search = open_search(&settings);
        cr_assert(runs == 0 || snapshot_read(search, buffer_span(&snapshot)));
        optimal_run(search);
        buffer_clear(&snapshot);
        cr_assert(snapshot_write(search, append_bytes, &snapshot));
        const OptimalResult result = result_of(search);
        cr_expect(result.total <= last.total && result.lower_bound >= last.lower_bound);
        last = result;
    }
    cr_expect_eq(last.total, total);
    cr_expect_geq(runs, 2);
    buffer_free(&snapshot);
}

typedef struct {
    OptimalSearch *leader;
    OptimalSearch *helper;
    int64_t news_sent;
    int tasks;
} HelperLink;

/* Several batches are out at once, as in a cluster. */
static bool lend_some(void *context, const OptimalProgress *progress)
{
    (void)progress;
    HelperLink *link = context;
    Buffer batches[16] = {0};
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        helpers_lend(link->leader, &link->news_sent, &batches[i]);
    }
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        Buffer results = {0};
        link->tasks += helper_work(link->helper, 0, buffer_span(&batches[i]), &results);
        cr_assert(helpers_take_back(link->leader, buffer_span(&results)));
        buffer_free(&results);
        buffer_free(&batches[i]);
    }
    return true;
}

Test(subproblems, a_helper_with_a_table_of_its_own_leaves_the_total_as_it_is)
{
    int total = 0;
    HelperLink link = {0};
    OptimalSettings settings = proof_settings(&total);
    settings.helpers = 2;
    settings.watcher = lend_some;
    settings.context = &link;
    link.leader = open_search(&settings);
    link.helper = optimal_open_helper(&settings, &(Error){""});
    optimal_run(link.leader);
    const OptimalResult result = result_of(link.leader);
    cr_expect(result.total == total && result.lower_bound == total);
    cr_expect(link.tasks > 10 && link.news_sent > 0);
    optimal_close(link.helper);
}

/* Stops once the proof has a large set with many guesses still to try. */
static bool stop_in_the_proof(void *leader, const OptimalProgress *progress)
{
    (void)progress;
    const SubproblemList *list = &(*(OptimalSearch **)leader)->subproblems;
    for (Subproblem *each = subproblems_first(list, SEARCH_EVERY_GUESS); each;
         each = TAILQ_NEXT(each, link)) {
        if (each->node.set.count > 100 && each->ranking.count > each->next + 20) {
            return false;
        }
    }
    return true;
}

/* Returns how many tasks a helper gets, and adds the size of their batch to `bytes`. */
static int lend_once(OptimalSearch *leader, size_t *bytes)
{
    OptimalSearch *helper = optimal_open_helper(&leader->settings, &(Error){""});
    Buffer batch = {0};
    Buffer results = {0};
    helpers_lend(leader, &(int64_t){leader->news_count}, &batch);
    const int tasks = helper_work(helper, 0, buffer_span(&batch), &results);
    *bytes += batch.length;
    buffer_free(&batch);
    buffer_free(&results);
    optimal_close(helper);
    return tasks;
}

Test(subproblems, a_batch_has_a_set_once_and_an_idle_helper_gets_a_task_of_the_proof)
{
    OptimalSearch *leader = NULL;
    leader = open_search(&(OptimalSettings){
        .rules = ALL(4, 8), .helpers = 1, .watcher = stop_in_the_proof, .context = &leader});
    optimal_run(leader);
    leader->stopped = leader->ended = false;

    size_t bytes = 0;
    leader->width = OPTIMAL_MAX_WIDTH;
    leader->settings.width = OPTIMAL_MAX_WIDTH;
    cr_expect_eq(lend_once(leader, &bytes), 0, "a search with a width proves nothing");
    leader->settings.width = 0;
    cr_expect_eq(lend_once(leader, &bytes), 1);

    leader->width = SEARCH_EVERY_GUESS;
    for (Subproblem *each = TAILQ_FIRST(&leader->subproblems.all); each;
         each = TAILQ_NEXT(each, link)) {
        each->usual_work = 0;
    }
    bytes = 0;
    const int tasks = lend_once(leader, &bytes);
    cr_assert(tasks > 10, "%d", tasks);
    cr_expect(bytes < (size_t)tasks * (sizeof(SearchTask) + 50 * sizeof(PackedCode)), "%zu %d",
              bytes, tasks);
    optimal_close(leader);
}
