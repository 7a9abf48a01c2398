#include "bulls/optimal/search.h"

#include "bulls/optimal/rank_guesses.h"
#include "bulls/split/partition.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* These sizes of sets were tuned by measurement. None has a bearing on what is proven. */
enum {
    TINY_SET = 8,      /* its own members are tried before anything else */
    SMALL_SET = 24,    /* it is solved exactly at any width, which is as quick */
    SCANNED_SET = 100, /* beyond this a scan's bound is too weak to pay, except in a proof */
    LARGE_SET = 255,   /* beyond this the ranking of guesses is surer, and half the width does */
    HUGE_SET = 1024,   /* and beyond this a quarter */
    MEASURED_SET = 40, /* beyond this it pays to find the most answers that a guess can get */
    PROMOTED = 8,      /* guesses that go first in a list for the worst case, by their estimates */
    TRY_WORK = 8,      /* for each candidate */
};

static int capacity_for(BullsRules rules)
{
    return MIN(candidates_count(rules), KERNEL_MAX_CANDIDATES);
}

size_t search_bytes(BullsRules rules)
{
    return scan_bytes(capacity_for(rules)) + goal_bounds_bytes(capacity_for(rules));
}

bool search_open(Searcher *search, BullsRules rules, const GuessPool *pool, Simd simd,
                 TranspositionTable *table)
{
    const int capacity = capacity_for(rules);
    *search = (Searcher){
        .rules = rules,
        .pool = pool,
        .scanner = scan_open(capacity, simd),
        .table = table,
    };
    goal_bounds_open(&search->bounds, rules, capacity);
    return search->scanner != NULL;
}

void search_close(Searcher *search)
{
    scan_close(search->scanner);
    goal_bounds_close(&search->bounds);
    free(search->best.items);
    free(search->news.items);
}

/* With three guesses left, a scan's bound on the worst case is so close that few guesses remain. */
static bool tries_every_guess(const Searcher *search, Candidates set, Goal goal)
{
    return search->width == SEARCH_EVERY_GUESS || set.count <= SMALL_SET ||
           (goal.objective == OBJECTIVE_WORST && goal.allowance <= 3);
}

/* Counting tells the guesses apart only by parts that must use the last guess of the allowance. */
static bool bounds_rank_badly(Goal goal)
{
    return goal.objective == OBJECTIVE_WORST && goal.allowance > 3;
}

static int width_for(const Searcher *search, Candidates set)
{
    const int halvings = (set.count > LARGE_SET) + (set.count > HUGE_SET);
    return MAX(search->width >> halvings, 1);
}

/* The same set has another total with another objective, allowance or width. */
static CanonicalKey table_key(const Searcher *search, const SearchNode *node)
{
    const int allowance = MIN(node->goal.allowance, node->set.count + 1);
    CanonicalKey key = node->key;
    key.words[0] += (uint64_t)(2 * allowance + (int)node->goal.objective) * INT32_MAX;
    key.words[1] += tries_every_guess(search, node->set, node->goal) ? 0 : (uint64_t)search->width;
    return key;
}

static void remember(Searcher *search, const SearchNode *node)
{
    if (search->budget.stopped) {
        return;
    }
    const TranspositionEntry entry =
        transposition_entry(table_key(search, node), node->set.count, node->known);
    transposition_table_store(search->table, &entry);
    if (search->smallest_news > 0 && node->set.count >= search->smallest_news) {
        budget_check_allocation(&search->budget, ARRAY_PUSH(&search->news, entry));
    }
}

/* A bound beyond the most that any strategy takes shows that there is none. */
static KnownTotal within_allowance(const SearchNode *node, KnownTotal known)
{
    const bool beyond = known.total > goal_most(node->goal, node->set.count);
    known.total = beyond ? SEARCH_IMPOSSIBLE : known.total;
    return known;
}

/* A candidate that confuses r others finds them all within r + 2 guesses. One that tells all apart
 * gives a total of 2n - 1, and nothing else does better than 2n, which r = 1 gives. */
static bool solve_by_candidate(SearchNode *node)
{
    const Candidates set = node->set;
    const bool by_total = node->goal.objective == OBJECTIVE_TOTAL;
    int fewest = by_total ? MIN(node->goal.allowance - 1, 2) : node->goal.allowance - 2;
    for (int i = 0; i < set.count && fewest > 0; i++) {
        const int repeats = candidates_confused(set, set.codes[i], fewest);
        if (repeats < fewest) {
            fewest = repeats;
            const int total = by_total ? goal_base(node->goal, set.count) + repeats : 0;
            node->known = (KnownTotal){set.codes[i], total, true};
        }
    }
    return node->known.exact;
}

/* Its guess is 0 if the search has stopped. */
static RankedGuess best_guess(Searcher *search, const SearchNode *node, ScoreKind kind, int enough)
{
    const RankRequest request = {.candidates = node->set,
                                 .goal = node->goal,
                                 .kind = kind,
                                 .limit = SEARCH_IMPOSSIBLE,
                                 .keep = 1,
                                 .enough = enough};
    rank_guesses(search, &request, &search->best);
    return search->best.count > 0 ? search->best.items[0] : (RankedGuess){0};
}

/* No guess gets more answers from a part than from the whole set, and so counting bounds every set
 * below this one more closely. A sample could miss an answer. */
static void measure_answers(Searcher *search, SearchNode *node)
{
    const int count = node->set.count;
    if (count > MEASURED_SET && count <= KERNEL_MAX_CANDIDATES && node->goal.allowance > 3) {
        const int most = goal_found(&search->bounds, node->goal, 2);
        const RankedGuess best = best_guess(search, node, SCORE_REPEATS, count - most);
        node->goal.answers = search->budget.stopped ? node->goal.answers : count - best.score;
    }
}

static bool is_worth_a_scan(const Searcher *search, const SearchNode *node)
{
    const Goal goal = node->goal;
    return (search->width == SEARCH_EVERY_GUESS || node->set.count <= SCANNED_SET) &&
           (!bounds_rank_badly(goal) ||
            node->set.count > 2 * goal_found(&search->bounds, goal, goal.allowance - 2));
}

/* Raises a set's bound as far as is possible without trying any guess. Unless that solves it, the
 * set is relabelled. */
static void bound_node(Searcher *search, SearchNode *node, Labels *labels)
{
    if (node->set.count <= TINY_SET && solve_by_candidate(node)) {
        return;
    }
    const int least = node->known.total;
    node->key = canonical_relabel(search->rules, node->set, labels);
    if (transposition_table_find(search->table, table_key(search, node), &node->known)) {
        node->known.total = MAX(node->known.total, least);
    } else if (is_worth_a_scan(search, node)) {
        measure_answers(search, node);
        const int base = goal_base(node->goal, node->set.count);
        const RankedGuess best = best_guess(search, node, SCORE_BOUND, least - base);
        node->known = within_allowance(
            node, (KnownTotal){.guess = best.guess, .total = MAX(least, base + best.score)});
        remember(search, node);
    }
}

/* Moves those of `best` to the front, in their order. */
static void promote(GuessRanking *ranking, const GuessRanking *best)
{
    RankedGuess *front = ranking->items;
    for (size_t i = 0; i < best->count; i++) {
        for (RankedGuess *each = front; each < ranking->items + ranking->count; each++) {
            if (each->guess == best->items[i].guess) {
                const RankedGuess promoted = *each;
                memmove(front + 1, front, (size_t)(each - front) * sizeof *front);
                *front++ = promoted;
                break;
            }
        }
    }
}

void search_list(Searcher *search, SearchNode *node, int ceiling, GuessRanking *ranking)
{
    Symmetry symmetry;
    canonical_symmetry(search->rules, node->set, node->key, &symmetry);
    const bool every = tries_every_guess(search, node->set, node->goal);
    if (every) {
        measure_answers(search, node);
    }
    const int base = goal_base(node->goal, node->set.count);
    RankRequest request = {
        .candidates = node->set,
        .goal = node->goal,
        .kind = every ? SCORE_BOUND : SCORE_ESTIMATE,
        .symmetry = &symmetry,
        .limit = every ? ceiling - 1 - base : SEARCH_IMPOSSIBLE,
        .keep = every ? RANK_KEEP_ALL : (size_t)width_for(search, node->set),
    };
    rank_guesses(search, &request, ranking);
    for (size_t i = 0; i < ranking->count; i++) {
        ranking->items[i].score = base + (every ? ranking->items[i].score : 0);
    }
    if (every && bounds_rank_badly(node->goal) && ranking->count > PROMOTED) {
        request.kind = SCORE_ESTIMATE;
        request.limit = SEARCH_IMPOSSIBLE;
        request.keep = PROMOTED;
        rank_guesses(search, &request, &search->best);
        promote(ranking, &search->best);
    }
}

/* The guess that gave the bound often meets it, and otherwise makes the list short. */
static PackedCode first_try(Searcher *search, const SearchNode *node)
{
    if (!tries_every_guess(search, node->set, node->goal)) {
        return 0;
    }
    return bounds_rank_badly(node->goal) ? best_guess(search, node, SCORE_ESTIMATE, 0).guess
                                         : node->known.guess;
}

static void try_guess(Searcher *search, const SearchNode *node, PackedCode guess, KnownTotal *best)
{
    const int total = search_try(search, node->set, node->goal, guess, best->total);
    if (total < best->total) {
        *best = (KnownTotal){guess, total, true};
    }
}

static bool may_improve(const Searcher *search, const SearchNode *node, KnownTotal best)
{
    return best.total > node->known.total && !search->budget.stopped;
}

/* Makes the node exact if its total is below `ceiling`, and otherwise raises its bound to that. */
static void solve(Searcher *search, SearchNode *node, int ceiling)
{
    assert(!node->known.exact);
    KnownTotal best = {node->known.guess, ceiling, false};
    const PackedCode hint = first_try(search, node);
    if (hint != 0 && may_improve(search, node, best)) {
        try_guess(search, node, hint, &best);
    }
    GuessRanking ranking = {0};
    if (may_improve(search, node, best)) {
        search_list(search, node, best.total, &ranking);
    }
    for (size_t i = 0; i < ranking.count && may_improve(search, node, best); i++) {
        if (ranking.items[i].score < best.total && ranking.items[i].guess != hint) {
            try_guess(search, node, ranking.items[i].guess, &best);
        }
    }
    free(ranking.items);
    assert(search->budget.stopped || !best.exact || best.total >= node->known.total);
    node->known = within_allowance(node, best);
    remember(search, node);
}

/* Adds up what counting says of the parts, and returns how many it leaves unsolved. */
static int count_parts(const Searcher *search, const Partition *partition, Goal goal,
                       int64_t *total)
{
    int unsolved = 0;
    for (int i = 0; i < partition->count; i++) {
        const int size = partition_size(partition, i);
        /* A guess that tells nothing is never the best. */
        *total += size == partition->whole.count ? SEARCH_IMPOSSIBLE
                                                 : goal_least(&search->bounds, goal, size);
        unsolved += size > 2;
    }
    return unsolved;
}

void search_split(Searcher *search, Candidates set, Goal goal, PackedCode guess, int ceiling,
                  GuessSplit *split)
{
    split->room = malloc((size_t)set.count * (sizeof *split->room + 1) + PARTITION_PADDING);
    split->count = split->step = 0;
    if (!budget_check_allocation(&search->budget, split->room != NULL) || search->budget.stopped) {
        split->total = SEARCH_IMPOSSIBLE;
        return;
    }
    Partition partition;
    partition_start(&partition, set, guess, search->rules.digits,
                    (uint8_t *)(split->room + set.count));
    budget_spend(&search->budget, set.count * TRY_WORK);
    const Goal left = goal_after_guess(goal);
    split->total = goal_charge(goal, set.count);
    const int unsolved = count_parts(search, &partition, left, &split->total);
    for (PackedCode *room = split->room; split->count < unsolved && split->total < ceiling;) {
        const Candidates members = partition_take(&partition, room);
        const int least = goal_least(&search->bounds, left, members.count);
        SearchNode *part = &split->parts[split->count++];
        *part = (SearchNode){.set = members, .goal = left, .known.total = least};
        Labels labels;
        bound_node(search, part, &labels);
        split->total += part->known.total - least;
        room += members.count;
    }
    split->step = tries_every_guess(search, set, goal) ? 0 : split->count;
}

/* Most guesses fail, and showing that a part costs a little more than its bound is far cheaper than
 * solving it. So a first pass asks each part only for its share of what is missing, and the second
 * for all of it. For the total the first pass goes from the smallest part up, so that the largest
 * is asked once, for what the others left. For the worst case the small ones seldom give anything.
 */
SearchNode *search_next_part(GuessSplit *split, int ceiling, int *part_ceiling)
{
    const int count = split->count;
    while (split->step < 2 * count && split->total < ceiling) {
        const int step = split->step++;
        const bool rising = step < count && split->parts->goal.objective == OBJECTIVE_TOTAL;
        SearchNode *part = &split->parts[rising ? count - 1 - step : step % count];
        if (!part->known.exact) {
            int64_t weight = part->set.count;
            for (int i = step + 1; i < count; i++) {
                const SearchNode *later = &split->parts[rising ? count - 1 - i : i];
                weight += later->known.exact ? 0 : later->set.count;
            }
            const int64_t missing = ceiling - split->total;
            const int64_t rise = MIN(missing, 1 + missing * part->set.count / weight);
            *part_ceiling =
                (int)MIN(part->known.total + rise, goal_most(part->goal, part->set.count) + 1);
            return part;
        }
    }
    return NULL;
}

void search_raise(Searcher *search, GuessSplit *split, SearchNode *part, int part_ceiling)
{
    split->total -= part->known.total;
    solve(search, part, part_ceiling);
    split->total += part->known.total;
}

void search_learn(Searcher *search, GuessSplit *split, SearchNode *part, KnownTotal known)
{
    known = within_allowance(part, known);
    if (known_total_is_news(known, part->known)) {
        split->total += known.total - part->known.total;
        part->known = known;
        remember(search, part);
    }
}

int search_try(Searcher *search, Candidates set, Goal goal, PackedCode guess, int ceiling)
{
    GuessSplit split;
    search_split(search, set, goal, guess, ceiling, &split);
    int part_ceiling = 0;
    for (SearchNode *part = NULL; (part = search_next_part(&split, ceiling, &part_ceiling));) {
        search_raise(search, &split, part, part_ceiling);
    }
    free(split.room);
    return (int)MIN(split.total, SEARCH_IMPOSSIBLE);
}

PackedCode search_choose(Searcher *search, Candidates set, Goal goal, Labels *labels)
{
    SearchNode node = {
        .set = set, .goal = goal, .known.total = goal_least(&search->bounds, goal, set.count)};
    *labels = labels_unchanged();
    bound_node(search, &node, labels);
    if (!node.known.exact) {
        solve(search, &node, (int)MIN(goal_most(goal, set.count) + 1, SEARCH_IMPOSSIBLE));
    }
    return node.known.guess;
}
