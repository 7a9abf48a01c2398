#include "bulls/optimal/search.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* These sizes of sets were tuned by measurement. None has a bearing on what is proven. */
enum {
    TINY_SET = 8,       /* its own members are tried before anything else */
    SMALL_SET = 24,     /* it is solved exactly at any width, which is as quick */
    SURVEYED_SET = 100, /* beyond this a survey's bound is too weak to pay, except in a proof */
    SHARED_SET = 250,   /* idle threads help beyond this; below it they mostly repeat each other */
    LARGE_SET = 255,    /* beyond this the ranking of guesses is surer, and half the width does */
    HUGE_SET = 1024,    /* and beyond this a quarter */
    TRY_WORK = 8,       /* for each candidate */
};

/* A set, and what is known about it so far. */
typedef struct {
    Candidates set;
    Allowance allowance;
    ShapeKey key; /* once it has been looked at */
    Knowledge known;
} Node;

/* The parts that a guess leaves, largest first, without those that counting alone solves. */
typedef struct {
    Node parts[KERNEL_MAX_PARTS];
    int count;
    int64_t total; /* a lower bound, which is exact once every part is */
} Split;

bool search_open(Search *search, BullsSize size, const GuessPool *pool, Simd simd, Memo *memo)
{
    *search = (Search){
        .size = size,
        .bound = curve_bound(size),
        .estimate = curve_estimate(),
        .survey = survey_open(size, pool, simd),
        .memo = memo,
    };
    return search->survey != NULL;
}

void search_close(Search *search)
{
    survey_close(search->survey);
    free(search->best.items);
}

int search_least_total(const Search *search, int count, Allowance allowance)
{
    const Curve *bound = &search->bound;
    const bool too_many = allowance < 1 || (allowance <= bound->bend_count &&
                                            count > bound->bends[allowance - 1].knot);
    return too_many ? SEARCH_IMPOSSIBLE : count + curve_spread(bound, count, 1);
}

/* What a score on the bounding curve adds to. */
static int base_total(Candidates set)
{
    return 2 * set.count - 1;
}

static bool tries_every_guess(const Search *search, Candidates set)
{
    return search->width == SEARCH_EVERY_GUESS || set.count <= SMALL_SET;
}

static int width_for(const Search *search, Candidates set)
{
    const int halvings = (set.count > LARGE_SET) + (set.count > HUGE_SET);
    return MAX(search->width >> halvings, 1);
}

/* The same set has another total with another allowance or width. */
static ShapeKey memo_key(const Search *search, const Node *node)
{
    ShapeKey key = node->key;
    key.words[0] += (uint64_t)MIN(node->allowance, node->set.count) * INT32_MAX;
    key.words[1] += tries_every_guess(search, node->set) ? 0 : (uint64_t)search->width;
    return key;
}

static void remember(Search *search, const Node *node)
{
    if (!search->pulse.stopped) {
        memo_store(search->memo, memo_key(search, node), node->set.count, node->known);
    }
}

/* How many candidates give an answer that an earlier one gave, counting no further than `enough`.
 */
static int count_repeats(Candidates set, PackedCode guess, int enough)
{
    uint64_t seen = 0;
    int repeats = 0;
    for (int i = 0; i < set.count && repeats < enough; i++) {
        const Answer answer = packed_answer(set.codes[i], guess);
        repeats += (int)(seen >> answer & 1U);
        seen |= UINT64_C(1) << answer;
    }
    return repeats;
}

/* A candidate that tells all apart gives 2n - 1. Nothing else does better than 2n, which a
 * candidate gives that confuses only two. */
static bool solve_by_candidate(Node *node)
{
    const Candidates set = node->set;
    int fewest = node->allowance > 2 ? 2 : 1;
    for (int i = 0; i < set.count && fewest > 0; i++) {
        const int repeats = count_repeats(set, set.codes[i], fewest);
        if (repeats < fewest) {
            fewest = repeats;
            node->known = (Knowledge){set.codes[i], base_total(set) + repeats, true};
        }
    }
    return node->known.exact;
}

/* Raises a set's bound as far as is possible without trying any guess. Unless that solves it, the
 * set is relabelled. */
static void look_at(Search *search, Node *node, Labels *labels)
{
    if (node->set.count <= TINY_SET && solve_by_candidate(node)) {
        return;
    }
    node->key = shape_normalise(search->size, node->set, labels);
    if (memo_find(search->memo, memo_key(search, node), &node->known) ||
        (search->width != SEARCH_EVERY_GUESS && node->set.count > SURVEYED_SET)) {
        return;
    }
    const SurveyRequest request = {node->set, &search->bound, NULL, SEARCH_IMPOSSIBLE, 1};
    survey_run(search->survey, &request, &search->pulse, &search->best);
    if (search->best.count > 0) {
        const Choice best = search->best.items[0];
        node->known.total = MAX(node->known.total, base_total(node->set) + best.score);
        node->known.guess = best.guess;
        remember(search, node);
    }
}

void search_list(Search *search, Candidates set, ShapeKey key, int ceiling, Choices *choices)
{
    Symmetry symmetry;
    shape_symmetry(search->size, set, key, &symmetry);
    const bool every = tries_every_guess(search, set);
    const SurveyRequest request = {
        .candidates = set,
        .curve = every ? &search->bound : &search->estimate,
        .symmetry = &symmetry,
        .limit = every ? ceiling - 1 - base_total(set) : SEARCH_IMPOSSIBLE,
        .keep = every ? SURVEY_KEEP_ALL : width_for(search, set),
    };
    survey_run(search->survey, &request, &search->pulse, choices);
    for (int i = 0; i < choices->count; i++) {
        choices->items[i].score = base_total(set) + (every ? choices->items[i].score : 0);
    }
}

static void challenge(Search *search, const Node *node, PackedCode guess, Knowledge *best)
{
    const int total = search_try(search, node->set, node->allowance, guess, best->total);
    if (total < best->total) {
        *best = (Knowledge){guess, total, true};
    }
}

static bool may_improve(const Search *search, const Node *node, Knowledge best)
{
    return best.total > node->known.total && !search->pulse.stopped;
}

/* The guesses of one node, which several threads are trying. */
typedef struct {
    const Node *node;
    const Choices *choices;
    PackedCode tried; /* already */
    int next;
    Knowledge best;
    bool stopped;
    bool out_of_memory;
} Worklist;

static void work_through(Search *search, Worklist *list)
{
    Knowledge best = {.total = SEARCH_IMPOSSIBLE};
    for (;;) {
        int index = 0;
#pragma omp critical(optimal_worklist)
        {
            list->stopped |= search->pulse.stopped;
            list->out_of_memory |= search->pulse.out_of_memory;
            list->best = best.total < list->best.total ? best : list->best;
            best = list->best;
            index = list->stopped ? list->choices->count : list->next++;
        }
        if (index >= list->choices->count || !may_improve(search, list->node, best)) {
            return;
        }
        const Choice choice = list->choices->items[index];
        if (choice.score < best.total && choice.guess != list->tried) {
            challenge(search, list->node, choice.guess, &best);
        }
    }
}

/* One second guess can be half of a whole proof, and would leave the other threads idle. */
static Knowledge challenge_together(Search *search, Worklist *list)
{
    Search *team = search->team;
    for (int i = 1; i < omp_get_num_threads(); i++) {
#pragma omp task firstprivate(team, list)
        work_through(&team[omp_get_thread_num()], list);
    }
    work_through(search, list);
#pragma omp taskwait
    search->pulse.stopped |= list->stopped;
    search->pulse.out_of_memory |= list->out_of_memory;
    return list->best;
}

/* Makes the node exact if its total is below `ceiling`, and otherwise raises its bound to that. */
static void solve(Search *search, Node *node, int ceiling)
{
    /* No strategy within the allowance takes more than this. */
    const int64_t most = (int64_t)node->allowance * node->set.count;
    Knowledge best = {node->known.guess, (int)MIN(ceiling, most + 1), false};

    /* The guess that gave the bound often meets it, and otherwise makes the list short. */
    const PackedCode hint = tries_every_guess(search, node->set) ? node->known.guess : 0;
    if (hint != 0 && may_improve(search, node, best)) {
        challenge(search, node, hint, &best);
    }
    Choices choices = {0};
    if (may_improve(search, node, best)) {
        search_list(search, node->set, node->key, best.total, &choices);
    }
    if (search->team && node->set.count > SHARED_SET) {
        Worklist list = {.node = node, .choices = &choices, .tried = hint, .best = best};
        best = challenge_together(search, &list);
    } else {
        for (int i = 0; i < choices.count && may_improve(search, node, best); i++) {
            if (choices.items[i].score < best.total && choices.items[i].guess != hint) {
                challenge(search, node, choices.items[i].guess, &best);
            }
        }
    }
    free(choices.items);
    best.total = best.total > most ? SEARCH_IMPOSSIBLE : best.total;
    node->known = best;
    remember(search, node);
}

static void add_part(const Search *search, Split *split, Candidates part, Allowance allowance)
{
    const int least = search_least_total(search, part.count, allowance);
    split->total += least;
    if (part.count > 2) {
        int slot = split->count++;
        for (; slot > 0 && split->parts[slot - 1].set.count < part.count; slot--) {
            split->parts[slot] = split->parts[slot - 1];
        }
        split->parts[slot] = (Node){.set = part, .allowance = allowance, .known.total = least};
    }
}

static void split_set(const Search *search, Candidates set, Allowance allowance, PackedCode guess,
                      PackedCode *room, Split *split)
{
    Parts parts;
    candidates_split(set, guess, room, &parts);
    split->count = 0;
    split->total = set.count;
    for (Answer answer = ANSWER_WIN + 1; answer < ANSWER_LIMIT; answer++) {
        const Candidates part = parts_at(&parts, answer);
        if (part.count == set.count) {
            split->total = SEARCH_IMPOSSIBLE; /* a guess that tells nothing is never the best */
        } else if (part.count > 0) {
            add_part(search, split, part, allowance_after_guess(allowance));
        }
    }
}

/* Asks a part for `rise` more than its bound so far. */
static void raise_part(Search *search, Split *split, Node *part, int64_t rise)
{
    const int before = part->known.total;
    solve(search, part, (int)(before + rise));
    split->total += part->known.total - before;
}

/* Most guesses fail, and showing that a part costs a little more than its bound is far cheaper than
 * solving it. So at first each part is asked only for its share of what is missing. */
static void share_out(Search *search, Split *split, int ceiling)
{
    int64_t weight = 0;
    for (int i = 0; i < split->count; i++) {
        weight += split->parts[i].known.exact ? 0 : split->parts[i].set.count;
    }
    for (int i = 0; i < split->count && split->total < ceiling; i++) {
        Node *part = &split->parts[i];
        if (!part->known.exact) {
            const int64_t missing = ceiling - split->total;
            raise_part(search, split, part, MIN(missing, 1 + missing * part->set.count / weight));
            weight -= part->set.count;
        }
    }
}

int search_try(Search *search, Candidates set, Allowance allowance, PackedCode guess, int ceiling)
{
    PackedCode *room = pulse_allocated(&search->pulse, malloc((size_t)set.count * sizeof *room));
    if (!room || !pulse_beat(&search->pulse, set.count * TRY_WORK)) {
        free(room);
        return SEARCH_IMPOSSIBLE;
    }
    Split split;
    split_set(search, set, allowance, guess, room, &split);
    for (int i = 0; i < split.count && split.total < ceiling; i++) {
        Node *part = &split.parts[i];
        Labels labels;
        split.total -= part->known.total;
        look_at(search, part, &labels);
        split.total += part->known.total;
    }
    if (tries_every_guess(search, set)) {
        share_out(search, &split, ceiling);
    }
    for (int i = 0; i < split.count && split.total < ceiling; i++) {
        if (!split.parts[i].known.exact) {
            raise_part(search, &split, &split.parts[i], ceiling - split.total);
        }
    }
    free(room);
    return (int)MIN(split.total, SEARCH_IMPOSSIBLE);
}

PackedCode search_choose(Search *search, Candidates set, Allowance allowance, Labels *labels)
{
    Node node = {.set = set,
                 .allowance = allowance,
                 .known.total = search_least_total(search, set.count, allowance)};
    *labels = labels_unchanged();
    look_at(search, &node, labels);
    if (!node.known.exact) {
        solve(search, &node, SEARCH_IMPOSSIBLE);
    }
    return node.known.guess;
}
