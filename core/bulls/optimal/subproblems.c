#include "bulls/optimal/subproblems.h"

#include "bulls/optimal/ceilings.h"
#include "bulls/optimal/forecast.h"

#include <assert.h>
#include <string.h>

void subproblems_open(SubproblemList *list, Openings *openings, int64_t slice)
{
    *list = (SubproblemList){.openings = openings, .slice = slice};
    TAILQ_INIT(&list->all);
}

static PackedCode *copy_codes(SubproblemList *list, Candidates set)
{
    const size_t size = (size_t)set.count * sizeof *set.codes;
    PackedCode *copy = malloc(size);
    list->out_of_memory |= !copy;
    return copy ? memcpy(copy, set.codes, size) : NULL;
}

static void release_set(Subproblem *subproblem)
{
    free(subproblem->node.set.codes);
    free(subproblem->ranking.items);
    subproblem->node = (SearchNode){0};
    subproblem->ranking = (GuessRanking){0};
}

Subproblem *subproblems_append(SubproblemList *list, Subproblem *model)
{
    Subproblem *added = list->out_of_memory ? NULL : malloc(sizeof *added);
    if (!added) {
        list->out_of_memory = true;
        release_set(model);
        return NULL;
    }
    *added = *model;
    added->id = ++list->last_id;
    if (added->parent) {
        added->parent->children++;
    }
    TAILQ_INSERT_TAIL(&list->all, added, link);
    return added;
}

/* With all below it. A task of theirs that is still out is ignored when it comes back. Returns the
 * next one that is left in the list. */
static Subproblem *drop(SubproblemList *list, Subproblem *subproblem)
{
    for (Subproblem *each = TAILQ_NEXT(subproblem, link); subproblem->children > 0;) {
        each = each->parent == subproblem ? drop(list, each) : TAILQ_NEXT(each, link);
    }
    if (subproblem->parent) {
        subproblem->parent->children--;
    }
    Subproblem *next = TAILQ_NEXT(subproblem, link);
    TAILQ_REMOVE(&list->all, subproblem, link);
    release_set(subproblem);
    free(subproblem);
    return next;
}

void subproblems_close(SubproblemList *list)
{
    while (!TAILQ_EMPTY(&list->all)) {
        drop(list, TAILQ_FIRST(&list->all));
    }
    list->proof = (ProofEffort){0};
}

Subproblem *subproblems_find(const SubproblemList *list, int64_t id)
{
    Subproblem *found = TAILQ_FIRST(&list->all);
    while (found && found->id != id) {
        found = TAILQ_NEXT(found, link);
    }
    return found;
}

Subproblem *subproblems_first(const SubproblemList *list, int width)
{
    Subproblem *first = TAILQ_FIRST(&list->all);
    while (first && first->width != width) {
        first = TAILQ_NEXT(first, link);
    }
    return first;
}

void subproblems_drop(SubproblemList *list, int width)
{
    for (Subproblem *root = NULL; (root = subproblems_first(list, width));) {
        drop(list, root);
    }
}

static OpeningBranch *branch_of(const SubproblemList *list, const Subproblem *root)
{
    return &list->openings->items[root->opening].branches[root->branch];
}

static int ceiling_of(const SubproblemList *list, const Subproblem *root)
{
    const Openings *openings = list->openings;
    return ceilings_find(openings, openings_least(openings), &openings->items[root->opening],
                         root->width)
        .of[root->branch];
}

static bool is_begun(const SubproblemList *list, int opening, int width)
{
    const Subproblem *each = TAILQ_FIRST(&list->all);
    while (each && (each->parent || each->width != width || each->opening != opening)) {
        each = TAILQ_NEXT(each, link);
    }
    return each != NULL;
}

/* A proof may come back to a branch, since a better plan elsewhere can raise its ceiling. */
static bool needs_work(const OpeningBranch *branch, int ceiling, int width)
{
    return branch->lower_bound < ceiling &&
           (width == SEARCH_EVERY_GUESS || branch->widened < width);
}

/* The one with the least total goes first, since any gain there leaves less to show of the others.
 * Returns -1 if no opening that has not been begun has work. */
static int next_opening(const SubproblemList *list, OpeningSums least, int width)
{
    const Openings *openings = list->openings;
    int next = -1;
    int lowest = INT32_MAX;
    for (int k = 0; k < openings->count; k++) {
        const Opening *opening = &openings->items[k];
        const int total = width == 1 ? 0 : opening_sums(openings, opening).total;
        if (total >= lowest || is_begun(list, k, width)) {
            continue;
        }
        const Ceilings ceilings = ceilings_find(openings, least, opening, width);
        for (int i = 0; i < opening->count; i++) {
            if (needs_work(&opening->branches[i], ceilings.of[i], width)) {
                next = k;
                lowest = total;
            }
        }
    }
    return next;
}

static bool add_root(SubproblemList *list, Subproblem root)
{
    const OpeningBranch *branch = branch_of(list, &root);
    root.kind = TASK_LIST;
    root.node = (SearchNode){branch->set,
                             goal_after_guess(list->openings->goal),
                             branch->key,
                             {.total = branch->lower_bound}};
    root.node.set.codes = copy_codes(list, branch->set);
    return subproblems_append(list, &root) != NULL;
}

/* The first round and a proof start with the small branches, which pay soonest. Otherwise the large
 * ones go first: that keeps the threads even, and is where a limit on guesses fails if it does. */
bool subproblems_refill(SubproblemList *list, int width)
{
    const OpeningSums least = openings_least(list->openings);
    const int next = next_opening(list, least, width);
    if (next < 0) {
        return false;
    }
    const Opening *opening = &list->openings->items[next];
    const Ceilings ceilings = ceilings_find(list->openings, least, opening, width);
    const bool smallest_first = width <= 1 && least.total != SEARCH_IMPOSSIBLE;
    bool added = false;
    for (int i = 0; i < opening->count; i++) {
        const int branch = smallest_first ? i : opening->count - 1 - i;
        if (needs_work(&opening->branches[branch], ceilings.of[branch], width)) {
            added |= add_root(list, (Subproblem){.opening = next,
                                                 .branch = branch,
                                                 .width = width,
                                                 .best.total = ceilings.of[branch]});
        }
    }
    return added;
}

/* Handing out. */

typedef enum { URGENCY_NONE, URGENCY_WIDEN, URGENCY_BEGIN, URGENCY_GO_ON } Urgency;

/* What has been begun goes on, depth first as in a single thread. The branches are listed early,
 * which raises their bounds, except that the first round has more to gain from a guess. Only a
 * worker with nothing else to do begins one more guess, as near a root as it can. */
static Urgency urgency_of(const Subproblem *subproblem, bool only_tries)
{
    if (subproblem->is_open) {
        const bool stalled =
            subproblem->children == 0 && (subproblem->parent || subproblem->width == 1);
        const Urgency urgency = stalled ? URGENCY_GO_ON : URGENCY_WIDEN;
        return subproblem->next < subproblem->ranking.count ? urgency : URGENCY_NONE;
    }
    if (subproblem->is_taken || (only_tries && subproblem->kind != TASK_TRY)) {
        return URGENCY_NONE;
    }
    return subproblem->parent ? URGENCY_GO_ON : URGENCY_BEGIN;
}

static bool may_improve(const Subproblem *parent, RankedGuess ranked)
{
    return MAX(ranked.score, parent->node.known.total) < parent->best.total;
}

static void skip_hopeless_guesses(Subproblem *parent)
{
    while (parent->next < parent->ranking.count &&
           !may_improve(parent, parent->ranking.items[parent->next])) {
        parent->next++;
    }
}

static Subproblem *begin_guess(SubproblemList *list, Subproblem *parent)
{
    const RankedGuess ranked = parent->ranking.items[parent->next++];
    skip_hopeless_guesses(parent);
    return subproblems_append(
        list, &(Subproblem){
                  .parent = parent, .width = parent->width, .kind = TASK_TRY, .ranked = ranked});
}

bool subproblems_take(SubproblemList *list, int width, bool only_tries, SearchTask *task)
{
    Subproblem *chosen = NULL;
    Urgency highest = URGENCY_NONE;
    for (Subproblem *each = subproblems_first(list, width); each; each = TAILQ_NEXT(each, link)) {
        const Urgency urgency = each->width == width ? urgency_of(each, only_tries) : URGENCY_NONE;
        if (urgency > highest) {
            chosen = each;
            highest = urgency;
        }
    }
    if (!chosen || list->out_of_memory ||
        (chosen->is_open && !(chosen = begin_guess(list, chosen)))) {
        return false;
    }
    const Subproblem *owner = chosen->kind == TASK_LIST ? chosen : chosen->parent;
    *task =
        (SearchTask){.id = chosen->id,
                     .kind = chosen->kind,
                     .width = width,
                     .slice = list->slice,
                     .node = owner->node,
                     .ceiling = owner->best.total,
                     .guess = chosen->ranked.guess,
                     .labels = owner->parent ? labels_unchanged() : branch_of(list, owner)->labels,
                     .progress = chosen->progress,
                     .work = owner->usual_work};
    task->node.set.codes = copy_codes(list, owner->node.set);
    chosen->is_taken = true;
    return !list->out_of_memory;
}

/* Taking back. */

/* In a proof every guess is listed, or is known to be no better than the best so far. */
static void raise_lower_bound(OpeningBranch *branch, const Subproblem *root)
{
    int lowest = root->best.total;
    for (size_t i = root->next; i < root->ranking.count; i++) {
        lowest = MIN(lowest, root->ranking.items[i].score);
    }
    for (const Subproblem *each = root; each; each = TAILQ_NEXT(each, link)) {
        lowest = each->parent == root ? MIN(lowest, each->ranked.score) : lowest;
    }
    branch->lower_bound = MAX(branch->lower_bound, lowest);
    assert(branch->lower_bound <= branch->total);
}

/* Once no guess is left, a root is done and a child goes on with its own try. */
static void review(SubproblemList *list, Subproblem *open)
{
    skip_hopeless_guesses(open);
    if (!open->parent && open->width == SEARCH_EVERY_GUESS) {
        raise_lower_bound(branch_of(list, open), open);
    }
    if (open->children > 0 || open->next < open->ranking.count) {
        return;
    }
    if (!open->parent) {
        OpeningBranch *branch = branch_of(list, open);
        branch->widened = MAX(branch->widened, open->width);
        if (open->width == SEARCH_EVERY_GUESS) {
            list->proof.weight += forecast_weight(list->openings, branch, open->best.total);
        }
        list->finished_root = true;
        drop(list, open);
    } else {
        open->progress.parts[open->progress.awaited] = open->best;
        open->is_open = false;
        open->kind = TASK_TRY;
        release_set(open);
    }
}

/* Lowers the total to beat, and drops the children that no longer can. */
static void improve(SubproblemList *list, Subproblem *parent, KnownTotal best)
{
    parent->best = best;
    for (Subproblem *each = TAILQ_NEXT(parent, link); each;) {
        const bool hopeless = each->parent == parent && each->kind != TASK_RECORD &&
                              !may_improve(parent, each->ranked);
        each = hopeless ? drop(list, each) : TAILQ_NEXT(each, link);
    }
}

static void finish_try(SubproblemList *list, Subproblem *child, int total)
{
    Subproblem *parent = child->parent;
    const KnownTotal found = {child->ranked.guess, total, true};
    const bool is_better = total < parent->best.total;
    if (is_better && !parent->parent) {
        child->kind = TASK_RECORD;
        child->ranked.score = total;
    } else {
        drop(list, child);
    }
    if (is_better) {
        improve(list, parent, found);
    }
    review(list, parent);
}

static void finish_record(SubproblemList *list, Subproblem *child, GuessPlan *plan)
{
    Subproblem *root = child->parent;
    OpeningBranch *branch = branch_of(list, root);
    if (child->ranked.score < branch->total) {
        const GuessPlan worse = branch->plan;
        branch->plan = *plan;
        branch->total = child->ranked.score;
        *plan = worse;
    }
    drop(list, child);
    review(list, root);
}

static void finish_list(SubproblemList *list, Subproblem *subproblem, SearchTask *task)
{
    subproblem->node.goal = task->node.goal;
    subproblem->ranking = task->ranking;
    task->ranking = (GuessRanking){0};
    subproblem->next = 0;
    subproblem->is_open = true;
    subproblem->usual_work = list->slice;
    review(list, subproblem);
}

static void take_in_try(SubproblemList *list, Subproblem *child, SearchTask *task)
{
    if (task->work > 0) {
        child->parent->usual_work = MAX(task->work, child->parent->usual_work / 2);
    }
    child->progress = task->progress;
    if (task->outcome == TASK_FINISHED) {
        finish_try(list, child, task->total);
    } else if (task->outcome == TASK_HANDED_OVER) {
        child->kind = TASK_LIST;
        child->node = task->node;
        child->best = (KnownTotal){task->node.known.guess, task->ceiling, false};
        task->node.set.codes = NULL;
    }
}

/* A better plan or a higher bound in one branch can leave less to show in the others. */
static void follow_ceilings(SubproblemList *list)
{
    for (Subproblem *kept = NULL, *each = TAILQ_FIRST(&list->all); each;) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow TAILQ_REMOVE */
        const int ceiling = each->parent ? SEARCH_IMPOSSIBLE : ceiling_of(list, each);
        if (ceiling < each->best.total) {
            improve(list, each, (KnownTotal){.total = ceiling});
            if (each->is_open) {
                review(list, each);
            } else if (ceiling <= each->node.known.total) {
                drop(list, each);
            }
        } else {
            kept = each;
        }
        each = kept ? TAILQ_NEXT(kept, link) : TAILQ_FIRST(&list->all);
    }
}

void subproblems_give(SubproblemList *list, SearchTask *task)
{
    Subproblem *subproblem = subproblems_find(list, task->id);
    if (subproblem && !list->out_of_memory) {
        list->finished_root = false;
        list->proof.work += task->width == SEARCH_EVERY_GUESS ? task->work : 0;
        subproblem->is_taken = false;
        if (task->kind == TASK_TRY) {
            take_in_try(list, subproblem, task);
        } else if (task->outcome == TASK_FINISHED && task->kind == TASK_LIST) {
            finish_list(list, subproblem, task);
        } else if (task->outcome == TASK_FINISHED) {
            finish_record(list, subproblem, &task->plan);
        }
        if (task->kind == TASK_RECORD || list->finished_root) {
            follow_ceilings(list);
        }
    }
    task_free(task);
}
