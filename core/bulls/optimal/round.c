/* Threads share the branches and the round's counters, and touch them only in optimal_round. */
#include "bulls/optimal/round.h"

#include <omp.h>

OptimalProgress round_progress(const Round *round)
{
    const int total = opening_total(round->opening);
    const int lower_bound = opening_lower_bound(round->opening);
    return (OptimalProgress){
        .total = total == SEARCH_IMPOSSIBLE ? OPTIMAL_NONE : total,
        .lower_bound = lower_bound == SEARCH_IMPOSSIBLE ? OPTIMAL_NONE : lower_bound,
        .width = round->width,
        .table_bytes = memo_bytes(round->searches->memo),
    };
}

static bool is_over(const Round *round)
{
    return round->stopped_by_watcher || round->out_of_memory || round->work > round->quota ||
           opening_lower_bound(round->opening) == SEARCH_IMPOSSIBLE;
}

static bool go_on(void *context, int64_t work)
{
    Round *round = context;
    const OptimalSettings *settings = round->settings;
    bool over = false;
#pragma omp critical(optimal_round)
    {
        round->work += work;
        if (settings->watcher && !round->stopped_by_watcher) {
            const OptimalProgress progress = round_progress(round);
            round->stopped_by_watcher = !settings->watcher(settings->context, &progress);
        }
        over = is_over(round);
    }
    return !over;
}

/* In a proof every second guess is listed, or is known to be no better than the plan. */
static void raise_lower_bound(const Round *round, Branch *branch)
{
    int lowest = branch->total;
    for (int i = 0; i < branch->choices.count; i++) {
        lowest = MIN(lowest, branch->choices.items[i].score);
    }
    if (round->width == SEARCH_EVERY_GUESS) {
        branch->lower_bound = MAX(branch->lower_bound, lowest);
    }
}

static void list_choices(Round *round, Search *search, Branch *branch)
{
    branch->choices.count = 0;
    if (branch->lower_bound < branch->total && !search->pulse.stopped) {
        search_list(search, branch->set, branch->key, branch->total, &branch->choices);
#pragma omp critical(optimal_round)
        if (!search->pulse.stopped) {
            raise_lower_bound(round, branch);
        }
    }
}

static void try_choice(Round *round, Search *search, Branch *branch, Choice *choice)
{
    const Allowance allowance = round->opening->allowance;
    int ceiling = 0;
#pragma omp critical(optimal_round)
    {
        ceiling = branch->total;
        search->pulse.stopped |= is_over(round);
    }
    if (search->pulse.stopped || choice->score >= ceiling) {
        return;
    }
    Buffer plan = {0};
    const int total = search_try(search, branch->set, allowance, choice->guess, ceiling);
    if (total < ceiling) {
        plan_record(search, branch->set, &branch->labels, allowance, choice->guess, &plan);
    }
#pragma omp critical(optimal_round)
    if (!search->pulse.stopped) {
        if (total < branch->total) {
            const Buffer worse = branch->plan;
            branch->plan = plan;
            branch->total = total;
            plan = worse;
        }
        choice->score = total;
        raise_lower_bound(round, branch);
    }
    buffer_free(&plan);
}

static void work(Round *round, Search *search, bool smallest_first)
{
    Branch *const branches = round->opening->branches;
    const int count = round->opening->count;
#pragma omp for schedule(dynamic)
    for (int i = 0; i < count; i++) {
        Branch *branch = &branches[smallest_first ? i : count - 1 - i];
        list_choices(round, search, branch);
        /* In a large game the lists alone take long, and the first round has the most to gain. */
        if (round->width == 1 && branch->choices.count > 0) {
            try_choice(round, search, branch, branch->choices.items);
        }
    }
    for (int i = 0; i < count; i++) {
        Branch *branch = &branches[smallest_first ? i : count - 1 - i];
#pragma omp for schedule(dynamic) nowait
        for (int k = 0; k < branch->choices.count; k++) {
            try_choice(round, search, branch, &branch->choices.items[k]);
        }
    }
}

/* The first round and a proof start with the small branches, which pay soonest. Otherwise the large
 * ones go first: that keeps the threads even, and is where a limit on guesses fails if it does. */
bool round_run(Round *round)
{
    const bool smallest_first =
        round->width <= 1 && opening_total(round->opening) != SEARCH_IMPOSSIBLE;
    bool finished = true;
#pragma omp parallel num_threads(round->jobs) reduction(&& : finished)
    {
        Search *search = &round->searches[omp_get_thread_num()];
        search->width = round->width;
        search->team = omp_get_num_threads() > 1 ? round->searches : NULL;
        search->pulse = (Pulse){.go_on = go_on, .context = round};
        search->pulse.stopped = !go_on(round, 0);
        work(round, search, smallest_first);
        finished = !search->pulse.stopped;
#pragma omp barrier
        search->team = NULL;
#pragma omp critical(optimal_round)
        round->out_of_memory |= search->pulse.out_of_memory;
    }
    return finished;
}
