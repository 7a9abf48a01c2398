#include "bulls/optimal/search.h"

#include "bulls/bound.h"
#include "bulls/optimal/rank_guesses.h"
#include "bulls/split/partition.h"

#include <assert.h>
#include <stdlib.h>

/* These sizes of sets were tuned by measurement. None has a bearing on what is proven. */
enum {
    TINY_SET = 8,      /* its own members are tried before anything else */
    SMALL_SET = 24,    /* it is solved exactly at any width, which is as quick */
    SCANNED_SET = 100, /* beyond this a scan's bound is too weak to pay, except in a proof */
    LARGE_SET = 255,   /* beyond this the ranking of guesses is surer, and half the width does */
    HUGE_SET = 1024,   /* and beyond this a quarter */
    TRY_WORK = 8,      /* for each candidate */
};

/* Its knots are the most secrets that 1, 2, 3... guesses can find. No strategy for n candidates
 * that starts with some guess takes fewer than 2n - 1 + score guesses in all. */
static LinearCost bound_cost(BullsRules rules)
{
    const int branches = bound_branches(rules);
    const int secrets = candidates_count(rules);
    LinearCost cost = {.miss = 1};
    for (int found = 1; found < secrets && cost.bend_count < COST_MAX_BENDS;
         found = 1 + branches * found) {
        cost.bends[cost.bend_count++] = (CostBend){found, 1};
    }
    return cost;
}

/* Follows what parts really cost, in eighths of a guess. It ranks guesses well, and proves nothing.
 * A second candidate in a part costs a whole guess more than the first, and from then on each
 * doubling makes the next candidate dearer, by up to three eighths. */
static LinearCost estimate_cost(void)
{
    enum { ONE_GUESS = 8, STEEPEST = 3 };
    LinearCost cost = {.bends = {{1, ONE_GUESS}}, .bend_count = COST_MAX_BENDS, .miss = ONE_GUESS};
    for (int i = 1; i < COST_MAX_BENDS; i++) {
        cost.bends[i] = (CostBend){1 << i, MIN(i, STEEPEST)};
    }
    return cost;
}

static int capacity_for(BullsRules rules)
{
    return MIN(candidates_count(rules), KERNEL_MAX_CANDIDATES);
}

size_t search_bytes(BullsRules rules)
{
    return scan_bytes(capacity_for(rules)) + 2 * (size_t)capacity_for(rules) * PART_COST_BYTES;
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
    return search->scanner &&
           part_cost_open_linear(&search->bound, bound_cost(rules), rules.digits, capacity) &&
           part_cost_open_linear(&search->estimate, estimate_cost(), rules.digits, capacity);
}

void search_close(Searcher *search)
{
    scan_close(search->scanner);
    part_cost_close(&search->bound);
    part_cost_close(&search->estimate);
    free(search->best.items);
    free(search->news.items);
}

int search_least_total(const Searcher *search, int count, Allowance allowance)
{
    const LinearCost *bound = &search->bound.linear;
    const bool too_many = allowance < 1 || (allowance <= bound->bend_count &&
                                            count > bound->bends[allowance - 1].knot);
    return too_many ? SEARCH_IMPOSSIBLE : count + part_cost_linear(bound, count);
}

/* What a score by bound_cost adds to. */
static int base_total(Candidates set)
{
    return 2 * set.count - 1;
}

static bool tries_every_guess(const Searcher *search, Candidates set)
{
    return search->width == SEARCH_EVERY_GUESS || set.count <= SMALL_SET;
}

static int width_for(const Searcher *search, Candidates set)
{
    const int halvings = (set.count > LARGE_SET) + (set.count > HUGE_SET);
    return MAX(search->width >> halvings, 1);
}

/* The same set has another total with another allowance or width. */
static CanonicalKey table_key(const Searcher *search, const SearchNode *node)
{
    CanonicalKey key = node->key;
    key.words[0] += (uint64_t)MIN(node->allowance, node->set.count) * INT32_MAX;
    key.words[1] += tries_every_guess(search, node->set) ? 0 : (uint64_t)search->width;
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

/* No strategy within the allowance takes more than this. */
static int64_t most_total(const SearchNode *node)
{
    return (int64_t)node->allowance * node->set.count;
}

/* A bound beyond that shows that there is none. */
static KnownTotal within_allowance(const SearchNode *node, KnownTotal known)
{
    known.total = known.total > most_total(node) ? SEARCH_IMPOSSIBLE : known.total;
    return known;
}

/* A candidate that tells all apart gives 2n - 1. Nothing else does better than 2n, which a
 * candidate gives that confuses only two. */
static bool solve_by_candidate(SearchNode *node)
{
    const Candidates set = node->set;
    int fewest = node->allowance > 2 ? 2 : 1;
    for (int i = 0; i < set.count && fewest > 0; i++) {
        const int repeats = candidates_confused(set, set.codes[i], fewest);
        if (repeats < fewest) {
            fewest = repeats;
            node->known = (KnownTotal){set.codes[i], base_total(set) + repeats, true};
        }
    }
    return node->known.exact;
}

/* Raises a set's bound as far as is possible without trying any guess. Unless that solves it, the
 * set is relabelled. */
static void bound_node(Searcher *search, SearchNode *node, Labels *labels)
{
    if (node->set.count <= TINY_SET && solve_by_candidate(node)) {
        return;
    }
    node->key = canonical_relabel(search->rules, node->set, labels);
    if (transposition_table_find(search->table, table_key(search, node), &node->known) ||
        (search->width != SEARCH_EVERY_GUESS && node->set.count > SCANNED_SET)) {
        return;
    }
    const RankRequest request = {
        .candidates = node->set,
        .cost = &search->bound,
        .limit = SEARCH_IMPOSSIBLE,
        .keep = 1,
    };
    rank_guesses(search, &request, &search->best);
    if (search->best.count > 0) {
        const RankedGuess best = search->best.items[0];
        node->known.total = MAX(node->known.total, base_total(node->set) + best.score);
        node->known.guess = best.guess;
        remember(search, node);
    }
}

void search_list(Searcher *search, Candidates set, CanonicalKey key, int ceiling,
                 GuessRanking *ranking)
{
    Symmetry symmetry;
    canonical_symmetry(search->rules, set, key, &symmetry);
    const bool every = tries_every_guess(search, set);
    const RankRequest request = {
        .candidates = set,
        .cost = every ? &search->bound : &search->estimate,
        .symmetry = &symmetry,
        .limit = every ? ceiling - 1 - base_total(set) : SEARCH_IMPOSSIBLE,
        .keep = every ? RANK_KEEP_ALL : (size_t)width_for(search, set),
    };
    rank_guesses(search, &request, ranking);
    for (size_t i = 0; i < ranking->count; i++) {
        ranking->items[i].score = base_total(set) + (every ? ranking->items[i].score : 0);
    }
}

static void try_guess(Searcher *search, const SearchNode *node, PackedCode guess, KnownTotal *best)
{
    const int total = search_try(search, node->set, node->allowance, guess, best->total);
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

    /* The guess that gave the bound often meets it, and otherwise makes the list short. */
    const PackedCode hint = tries_every_guess(search, node->set) ? node->known.guess : 0;
    if (hint != 0 && may_improve(search, node, best)) {
        try_guess(search, node, hint, &best);
    }
    GuessRanking ranking = {0};
    if (may_improve(search, node, best)) {
        search_list(search, node->set, node->key, best.total, &ranking);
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
static int count_parts(const Searcher *search, const Partition *partition, Allowance allowance,
                       int64_t *total)
{
    int unsolved = 0;
    for (int i = 0; i < partition->count; i++) {
        const int size = partition_size(partition, i);
        /* A guess that tells nothing is never the best. */
        *total += size == partition->whole.count ? SEARCH_IMPOSSIBLE
                                                 : search_least_total(search, size, allowance);
        unsolved += size > 2;
    }
    return unsolved;
}

void search_split(Searcher *search, Candidates set, Allowance allowance, PackedCode guess,
                  int ceiling, GuessSplit *split)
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
    const Allowance left = allowance_after_guess(allowance);
    split->total = set.count;
    const int unsolved = count_parts(search, &partition, left, &split->total);
    for (PackedCode *room = split->room; split->count < unsolved && split->total < ceiling;) {
        const Candidates members = partition_take(&partition, room);
        const int least = search_least_total(search, members.count, left);
        SearchNode *part = &split->parts[split->count++];
        *part = (SearchNode){.set = members, .allowance = left, .known.total = least};
        Labels labels;
        bound_node(search, part, &labels);
        split->total += part->known.total - least;
        room += members.count;
    }
    split->step = tries_every_guess(search, set) ? 0 : split->count;
}

/* Most guesses fail, and showing that a part costs a little more than its bound is far cheaper than
 * solving it. So a first pass asks each part only for its share of what is missing, and the second
 * for all of it. */
SearchNode *search_next_part(GuessSplit *split, int ceiling, int *part_ceiling)
{
    while (split->step < 2 * split->count && split->total < ceiling) {
        const int step = split->step++;
        SearchNode *part = &split->parts[step < split->count ? step : step - split->count];
        if (!part->known.exact) {
            int64_t weight = part->set.count;
            for (int i = step + 1; i < split->count; i++) {
                weight += split->parts[i].known.exact ? 0 : split->parts[i].set.count;
            }
            const int64_t missing = ceiling - split->total;
            const int64_t rise = MIN(missing, 1 + missing * part->set.count / weight);
            *part_ceiling = (int)MIN(part->known.total + rise, most_total(part) + 1);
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

int search_try(Searcher *search, Candidates set, Allowance allowance, PackedCode guess, int ceiling)
{
    GuessSplit split;
    search_split(search, set, allowance, guess, ceiling, &split);
    int part_ceiling = 0;
    for (SearchNode *part = NULL; (part = search_next_part(&split, ceiling, &part_ceiling));) {
        search_raise(search, &split, part, part_ceiling);
    }
    free(split.room);
    return (int)MIN(split.total, SEARCH_IMPOSSIBLE);
}

PackedCode search_choose(Searcher *search, Candidates set, Allowance allowance, Labels *labels)
{
    SearchNode node = {.set = set,
                       .allowance = allowance,
                       .known.total = search_least_total(search, set.count, allowance)};
    *labels = labels_unchanged();
    bound_node(search, &node, labels);
    if (!node.known.exact) {
        solve(search, &node, (int)MIN(most_total(&node) + 1, SEARCH_IMPOSSIBLE));
    }
    return node.known.guess;
}
