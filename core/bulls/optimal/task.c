#include "bulls/optimal/task.h"

#include <string.h>

static void note_progress(TryProgress *progress, const GuessSplit *split)
{
    progress->step = split->step;
    progress->count = split->count;
    for (int i = 0; i < split->count; i++) {
        progress->parts[i] = split->parts[i].known;
    }
}

/* If a few scans would use up the slice, it would only be wasted. */
static bool fits_slice(const SearchTask *task, const Searcher *search, Candidates part)
{
    enum { FEW_SCANS = 4 };
    const int64_t guesses = bulls_secret_count(bulls_guess_rules(search->rules));
    return FEW_SCANS * (int64_t)part.count * guesses / BLOCK_LANES < task->slice;
}

/* False if the slice was not enough, and then the split means nothing. */
static bool raise_in_slice(const SearchTask *task, Searcher *search, GuessSplit *split,
                           SearchNode *part, int part_ceiling)
{
    if (!fits_slice(task, search, part->set)) {
        return false;
    }
    budget_set_limit(&search->budget, search->budget.spent + task->slice);
    search_raise(search, split, part, part_ceiling);
    return !search->budget.stopped;
}

static void hand_over(SearchTask *task, SearchNode part, int index, int part_ceiling)
{
    part.set.codes = memcpy(task->node.set.codes, part.set.codes,
                            (size_t)part.set.count * sizeof *part.set.codes);
    part.known = task->progress.parts[index];
    task->progress.awaited = index;
    task->node = part;
    task->ceiling = part_ceiling;
}

static TaskOutcome try_parts(SearchTask *task, Searcher *search, GuessSplit *split)
{
    TryProgress *progress = &task->progress;
    for (int i = 0; i < progress->count && split->total < task->ceiling; i++) {
        search_learn(search, split, &split->parts[i], progress->parts[i]);
    }
    split->step = MAX(split->step, progress->step);
    for (bool first = true;; first = false) {
        note_progress(progress, split);
        int part_ceiling = 0;
        SearchNode *part = search_next_part(split, task->ceiling, &part_ceiling);
        if (!part) {
            task->total = (int)MIN(split->total, SEARCH_IMPOSSIBLE);
            return TASK_FINISHED;
        }
        if (!first && search->budget.spent >= task->slice) {
            return TASK_UNFINISHED;
        }
        if (!raise_in_slice(task, search, split, part, part_ceiling)) {
            if (search->budget.interrupted) {
                return TASK_UNFINISHED;
            }
            progress->step = split->step;
            hand_over(task, *part, (int)(part - split->parts), part_ceiling);
            return TASK_HANDED_OVER;
        }
    }
}

static TaskOutcome run(SearchTask *task, Searcher *search)
{
    const SearchNode *node = &task->node;
    if (task->kind == TASK_TRY) {
        GuessSplit split;
        search_split(search, node->set, node->goal, task->guess, task->ceiling, &split);
        const TaskOutcome outcome =
            search->budget.stopped ? TASK_UNFINISHED : try_parts(task, search, &split);
        free(split.room);
        return outcome;
    }
    if (task->kind == TASK_LIST) {
        search_list(search, &task->node, task->ceiling, &task->ranking);
    } else {
        plan_record(search, node->set, &task->labels, node->goal, task->guess, &task->plan);
    }
    return search->budget.stopped ? TASK_UNFINISHED : TASK_FINISHED;
}

void task_run(SearchTask *task, Searcher *search)
{
    Budget *budget = &search->budget;
    budget->spent = -budget->work; /* what earlier tasks did of this period is not its work */
    budget_set_limit(budget, INT64_MAX);
    search->width = task->width;
    task->outcome = run(task, search);
    task->work = budget->spent + budget->work;
}

void task_free(SearchTask *task)
{
    free(task->node.set.codes);
    free(task->ranking.items);
    free(task->plan.items);
}
