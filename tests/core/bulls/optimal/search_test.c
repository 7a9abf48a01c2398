/* The parts of exact search, each against a plain twin, on sets that no game need reach. */
#include "bulls/optimal/rank_guesses.h"
#include "tests/core/bulls/optimal/brute_force.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <stdlib.h>

/* One size of game, and a search in it. */
typedef struct {
    Searcher search;
    Candidates all;
    Candidates guesses;
    Candidates set; /* has room for all */
    GuessPool pool;
    Rng rng;
} Bench;

static void bench_close(void *what)
{
    Bench *bench = what;
    search_close(&bench->search);
    transposition_table_close(bench->search.table);
    pool_close(&bench->pool);
    free(bench->all.codes);
    free(bench->guesses.codes);
    free(bench);
}

static Bench *bench_open(BullsRules rules, size_t table_bytes)
{
    const size_t count = (size_t)candidates_count(rules);
    Bench *bench = aligned_alloc(_Alignof(Bench), sizeof *bench);
    *bench = (Bench){0};
    bench->all = candidates_all(rules, malloc(2 * count * sizeof(PackedCode)));
    bench->set.codes = bench->all.codes + count;
    const BullsRules guess_rules = bulls_guess_rules(rules);
    bench->guesses = candidates_all(
        guess_rules, malloc((size_t)candidates_count(guess_rules) * sizeof(PackedCode)));
    bench->rng = rng_from_seed(count);
    scratch_defer(bench_close, bench);
    cr_assert(pool_open_full(&bench->pool, rules));
    cr_assert(search_open(&bench->search, rules, &bench->pool, SIMD_AUTO,
                          transposition_table_open(table_bytes)));
    budget_set_limit(&bench->search.budget, INT64_MAX);
    return bench;
}

static PackedCode draw(Bench *bench, Candidates from)
{
    return from.codes[rng_below(&bench->rng, from.count)];
}

/* Plays random guesses, which leaves the secrets that are hard to tell apart. While more than
 * twice `most` are left it goes on, and then it drops some at random. */
static Candidates draw_set(Bench *bench, int most)
{
    Candidates *set = &bench->set;
    set->count = bench->all.count;
    memcpy(set->codes, bench->all.codes, (size_t)set->count * sizeof *set->codes);
    const PackedCode secret = draw(bench, *set);
    while (set->count > 2 * most) {
        const PackedCode guess = draw(bench, bench->all);
        candidates_keep(set, guess, packed_answer(secret, guess));
    }
    for (; set->count > most; set->count--) {
        set->codes[rng_below(&bench->rng, set->count)] = set->codes[set->count - 1];
    }
    return *set;
}

static int solve_for(Searcher *search, Candidates set, Goal goal)
{
    int best = SEARCH_IMPOSSIBLE;
    if (goal_least(&search->bounds, goal, set.count) < best) {
        Labels labels;
        const PackedCode guess = search_choose(search, set, goal, &labels);
        best = guess == 0 ? best : search_try(search, set, goal, guess, best);
    }
    return best;
}

static int solve(Searcher *search, Candidates set, Allowance allowance)
{
    return solve_for(search, set, (Goal){.objective = OBJECTIVE_TOTAL, .allowance = allowance});
}

/* The most different answers that any guess gets. */
static int plain_answers(const Bench *bench, Candidates set)
{
    int most = 0;
    for (int i = 0; i < bench->guesses.count; i++) {
        const int repeats = candidates_confused(set, bench->guesses.codes[i], set.count);
        most = MAX(most, set.count - repeats);
    }
    return most;
}

Test(optimal_search, any_set_under_any_rules_gets_the_total_that_brute_force_gives)
{
    Rng rng = rng_from_seed(4);
    int limits_that_cost = 0;
    for (int game = 0; game < (is_instrumented() ? 4 : 40); game++) {
        const BullsRules rules = draw_rules(&rng, 60, 750);
        Bench *bench = bench_open(rules, game % 2 == 0 ? 1 << 20 : 1 << 10);
        const bool only = bench->search.candidates_only = game % 5 == 3;
        for (int round = 0; round < (is_instrumented() ? 2 : 4); round++) {
            const Candidates set = draw_set(bench, 6 + rng_below(&rng, 13));
            BullsCode secrets[BRUTE_MAX_SECRETS];
            for (int k = 0; k < set.count; k++) {
                secrets[k] = packed_to_code(set.codes[k], rules.digits);
            }
            const int answers = round % 2 == 0 ? plain_answers(bench, set) : 0;
            const int unlimited =
                solve_for(&bench->search, set, (Goal){OBJECTIVE_TOTAL, ALLOWANCE_ANY, answers});
            cr_expect_eq(unlimited, brute_force_total(rules, secrets, set.count, set.count, only),
                         "%s", bulls_rules_describe(rules).text);
            for (int limit = 2; limit <= 4; limit++) {
                const int at_worst =
                    solve_for(&bench->search, set, (Goal){OBJECTIVE_WORST, limit, answers});
                cr_expect_eq(MIN(at_worst, BRUTE_NONE),
                             brute_force_at_worst(rules, secrets, set.count, limit, only));
                const int found =
                    solve_for(&bench->search, set, (Goal){OBJECTIVE_TOTAL, limit, answers});
                const int total = MIN(found, BRUTE_NONE);
                cr_expect_eq(total, brute_force_total(rules, secrets, set.count, limit, only));
                limits_that_cost += total > unlimited && total < BRUTE_NONE;
            }
        }
    }
    cr_expect(limits_that_cost > 0 || is_instrumented());
}

Test(optimal_search, a_list_learns_the_most_answers_that_a_guess_gets)
{
    const BullsRules games[] = {ALL(9, 2), ALL(5, 4), GUESSES(4, 7), NONE(6, 6),
                                NO_ZERO(4, 8, REPEATS_NONE)};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Bench *bench = bench_open(games[i], 0);
        for (int most = 100; most <= 400; most *= 2) {
            SearchNode node = {.set = draw_set(bench, most), .goal.allowance = ALLOWANCE_ANY};
            GuessRanking ranking = {0};
            search_list(&bench->search, &node, 0, &ranking);
            free(ranking.items);
            cr_expect(node.goal.answers == plain_answers(bench, node.set) ||
                      (node.goal.answers == 0 && node.set.count < 100));
        }
    }
}

/* The secrets that give `answer` to the first guess. */
static Candidates first_part(Bench *bench, BullsScore answer)
{
    Parts parts;
    candidates_split(bench->all, bench->all.codes[0], bench->set.codes, &parts);
    return parts_at(&parts, answer_from_score(answer, bench->search.rules.digits));
}

Test(optimal_search, the_parts_after_the_first_guess_have_tanakas_totals)
{
    const struct {
        BullsScore answer;
        int total;
    } cases[] = {{{0, 0}, 1806}, {{0, 3}, 1268}, {{0, 4}, 32},  {{1, 2}, 1020}, {{1, 3}, 30},
                 {{2, 0}, 839},  {{2, 1}, 312},  {{2, 2}, 21},  {{3, 0}, 97},   {{1, 0}, 2393},
                 {{1, 1}, 3712}, {{0, 1}, 7935}, {{0, 2}, 6808}};
    Bench *bench = bench_open((BullsRules){.digits = 4, .symbols = 10}, 1 << 26);
    for (size_t i = 0; i < COUNT_OF(cases) - (is_instrumented() ? 4 : 0); i++) {
        const Candidates part = first_part(bench, cases[i].answer);
        cr_expect_eq(part.count + solve(&bench->search, part, ALLOWANCE_ANY), cases[i].total);
    }
}

static void forget_all(Searcher *search)
{
    transposition_table_close(search->table);
    search->table = transposition_table_open(1 << 22);
}

/* Stops a search, and hands it an empty table that shows whether it stores anything later. */
typedef struct {
    Searcher *search;
    TranspositionTable *witness;
} Stopper;

static bool stop_and_watch(void *context, int64_t work)
{
    (void)work;
    Stopper *stopper = context;
    stopper->search->table = stopper->witness;
    return false;
}

Test(optimal_search, wherever_it_is_stopped_it_stores_nothing_more_and_can_go_on_to_the_true_total)
{
    Bench *bench = bench_open((BullsRules){.digits = 4, .symbols = 10}, 0);
    Searcher *search = &bench->search;
    int stops = 0;
    for (int work = 1; work < BUDGET_PERIOD; work += 1 + work * (is_instrumented() ? 20 : 1) / 4) {
        forget_all(search);
        TranspositionTable *table = search->table;
        Stopper stopper = {search, transposition_table_open(1 << 22)};
        const Candidates part = first_part(bench, (BullsScore){2, 1});
        search->budget =
            (Budget){stop_and_watch, &stopper, .work = BUDGET_PERIOD - work, .limit = INT64_MAX};
        solve(search, part, ALLOWANCE_ANY);
        stops += search->budget.stopped;
        cr_expect_eq(transposition_table_bytes(stopper.witness), 0, "stopped after %d", work);
        transposition_table_close(stopper.witness);

        search->table = table;
        search->budget = (Budget){.limit = INT64_MAX};
        cr_expect_eq(part.count + solve(search, part, ALLOWANCE_ANY), 312, "stopped after %d",
                     work);
    }
    cr_expect_geq(stops, 5);
}

static const Goal least_total = {.objective = OBJECTIVE_TOTAL, .allowance = ALLOWANCE_ANY};

static int plain_score(Searcher *search, const RankRequest *request, PackedCode guess)
{
    const Candidates set = request->candidates;
    const LinearCost *cost =
        &goal_cost(&search->bounds, request->goal, request->kind, set.count)->linear;
    int sizes[ANSWER_LIMIT] = {0};
    int score = 0;
    for (int i = 0; i < set.count; i++) {
        const int size = ++sizes[packed_answer(set.codes[i], guess)];
        for (int k = 0; k < cost->bend_count && cost->bends[k].knot < size; k++) {
            score += cost->bends[k].weight;
        }
    }
    return score + (sizes[ANSWER_WIN] > 0 ? 0 : cost->miss);
}

/* Each guess that scores within the limit is listed, or else one that is like it. */
static void check_ranking(Bench *bench, Scanner *portable, RankRequest request)
{
    Scanner *const own = bench->search.scanner;
    const DigitSet absent = symmetry_absent(bench->search.rules, request.candidates);
    const Symmetry *symmetry = request.symmetry;
    size_t expected = 0;
    for (int i = 0; i < bench->guesses.count; i++) {
        const PackedCode guess = bench->guesses.codes[i];
        expected += plain_score(&bench->search, &request, guess) <= request.limit &&
                    symmetry_smallest(symmetry, absent, guess) == guess;
    }
    for (request.keep = 0; request.keep <= 5; request.keep += 5) {
        GuessRanking fast = {0};
        GuessRanking slow = {0};
        rank_guesses(&bench->search, &request, &fast);
        bench->search.scanner = portable;
        rank_guesses(&bench->search, &request, &slow);
        bench->search.scanner = own;
        bool right = fast.count == (request.keep ? MIN(expected, request.keep) : expected) &&
                     slow.count == fast.count;
        for (size_t i = 0; right && i < fast.count; i++) {
            const RankedGuess ranked = fast.items[i];
            right = ranked.guess == slow.items[i].guess && ranked.score == slow.items[i].score &&
                    ranked.score == plain_score(&bench->search, &request, ranked.guess) &&
                    ranked.score >= fast.items[MAX(i, 1) - 1].score;
        }
        cr_expect(right, "%d digits, %d candidates", symmetry->rules.digits,
                  request.candidates.count);
        free(fast.items);
        free(slow.items);
    }
}

Test(optimal_search, a_ranking_lists_what_a_plain_count_gives_with_and_without_avx2)
{
    const BullsRules sizes[] = {ALL(4, 6),  ALL(8, 2),  GUESSES(5, 5), NO_ZERO(4, 6, REPEATS_ALL),
                                ALL(7, 3),  NONE(1, 9), NONE(2, 10),   NONE(3, 8),
                                NONE(4, 7), NONE(6, 6), NONE(5, 7),    NONE(7, 7),
                                NONE(5, 10)};
    const int counts[] = {5, 40, 255, 400};
    for (size_t i = 0; i < COUNT_OF(sizes) - (is_instrumented() ? 3 : 0); i++) {
        Bench *bench = bench_open(sizes[i], 0);
        Scanner *portable = scan_open(bench->all.count, SIMD_SCALAR);
        for (size_t k = 0; k < COUNT_OF(counts); k++) {
            const Candidates set = draw_set(bench, counts[k]);
            Labels labels;
            Symmetry symmetry;
            canonical_symmetry(sizes[i], set, canonical_relabel(sizes[i], set, &labels), &symmetry);
            RankRequest request = {.candidates = set,
                                   .goal = i % 3 == 0 ? (Goal){OBJECTIVE_WORST, 4, 0} : least_total,
                                   .kind = (i + k) % 2 == 0 ? SCORE_BOUND : SCORE_ESTIMATE,
                                   .symmetry = &symmetry};
            request.limit = plain_score(&bench->search, &request, set.codes[0]);
            check_ranking(bench, portable, request);
        }
        scan_close(portable);
    }
}

/* With one candidate more than a sample holds, the least excess shows. */
Test(optimal_search, a_bound_from_a_sample_is_no_higher_than_that_from_the_whole_set)
{
    const BullsRules rules = {.digits = 6, .symbols = 10};
    const int counts[] = {KERNEL_MAX_CANDIDATES + 1, KERNEL_MAX_CANDIDATES + 999, 140000};
    Bench *bench = bench_open(rules, 0);
    Searcher *search = &bench->search;
    for (size_t i = 0; i < (is_under_valgrind() ? 1 : COUNT_OF(counts)); i++) {
        const Candidates set = {bench->all.codes, counts[i]};
        /* The last member, which is in no sample, and codes from all over. */
        PackedCode guesses[32] = {set.codes[set.count - 1]};
        for (size_t k = 1; k < COUNT_OF(guesses); k++) {
            guesses[k] = bench->all.codes[k * 4801];
        }
        pool_fill(&bench->pool, (Candidates){guesses, COUNT_OF(guesses)});
        const int base = 2 * set.count - 1;
        const RankRequest request = {.candidates = set, .goal = least_total, .kind = SCORE_BOUND};
        int ceiling = 0;
        for (size_t k = 0; k < COUNT_OF(guesses); k++) {
            ceiling = MAX(ceiling, base + plain_score(search, &request, guesses[k]) + 1);
        }
        GuessRanking ranking = {0};
        /* No relabelling gives this key, so no guess is left out for being like another. */
        search_list(search, &(SearchNode){.set = set, .goal = least_total}, ceiling, &ranking);
        cr_expect_eq(ranking.count, COUNT_OF(guesses));
        for (size_t k = 0; k < ranking.count; k++) {
            const RankedGuess ranked = ranking.items[k];
            cr_expect_leq(ranked.score, base + plain_score(search, &request, ranked.guess),
                          "%d candidates", set.count);
            cr_expect_gt(ranked.score, base);
        }
        free(ranking.items);
    }
}

static void shuffle(Rng *rng, uint8_t *items, int count)
{
    for (int i = 1; i < count; i++) {
        const int other = rng_below(rng, i + 1);
        const uint8_t item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}

Test(optimal_search, a_relabelled_set_gets_the_same_key_and_a_changed_one_does_not)
{
    enum { ROUNDS = 100, MOST = 60 };
    const BullsRules rules = {.digits = 4, .symbols = 8};
    Bench *bench = bench_open(rules, 0);
    int same = 0;
    int mistaken = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const Candidates set = draw_set(bench, MOST);
        Labels labels = labels_unchanged();
        shuffle(&bench->rng, labels.places, rules.digits);
        shuffle(&bench->rng, labels.digits, rules.symbols);
        PackedCode twin[MOST];
        for (int i = 0; i < set.count; i++) {
            twin[set.count - 1 - i] = labels_restore(&labels, rules.digits, set.codes[i]);
        }
        const PackedCode first = set.codes[0];
        const CanonicalKey key = canonical_relabel(rules, set, &labels);
        mistaken += labels_restore(&labels, rules.digits, set.codes[0]) != first;
        CanonicalKey other = canonical_relabel(rules, (Candidates){twin, set.count}, &labels);
        same += memcmp(&key, &other, sizeof key) == 0;
        other = canonical_relabel(rules, (Candidates){twin, set.count - 1}, &labels);
        mistaken += key.words[0] == other.words[0] || key.words[1] == other.words[1];
    }
    cr_expect_geq(same, ROUNDS * 9 / 10);
    cr_expect_eq(mistaken, 0);
}

static void store(TranspositionTable *table, CanonicalKey key, int size, KnownTotal known)
{
    const TranspositionEntry entry = transposition_entry(key, size, known);
    transposition_table_store(table, &entry);
}

static void count_by_size(void *counts, const TranspositionEntry *entry)
{
    ((int *)counts)[entry->size > 3]++;
}

Test(optimal_search, the_table_grows_to_its_cap_and_keeps_the_best_that_is_known)
{
    enum { CAP = 1 << 18, ENTRIES = 50000 };
    TranspositionTable *table = transposition_table_open(CAP);
    const CanonicalKey key = {{1, 2}};
    KnownTotal known = {0};
    cr_expect_eq(transposition_table_bytes(table), 0);
    cr_expect_not(transposition_table_find(table, key, &known));
    store(table, key, 99, (KnownTotal){7, 300, false});
    store(table, key, 99, (KnownTotal){8, 290, false});
    cr_expect(transposition_table_find(table, key, &known) && known.total == 300 && !known.exact);
    store(table, key, 99, (KnownTotal){9, 300, true});
    store(table, key, 99, (KnownTotal){8, 300, false});

    Rng rng = rng_from_seed(1);
    for (int i = 0; i < ENTRIES; i++) {
        const CanonicalKey other = {{rng_next(&rng), rng_next(&rng)}};
        store(table, other, 3, (KnownTotal){1, 5, true});
    }
    cr_expect(transposition_table_bytes(table) > CAP / 2 &&
              transposition_table_bytes(table) <= CAP);
    cr_expect(transposition_table_find(table, key, &known) && known.guess == 9 && known.exact);
    cr_expect_not(
        transposition_table_find(table, (CanonicalKey){{1, 2 + (UINT64_C(1) << 63)}}, &known));

    int some[2] = {0};
    int all[2] = {0};
    transposition_table_visit(table, 1000, count_by_size, some);
    transposition_table_visit(table, ENTRIES, count_by_size, all);
    cr_expect(some[0] < 1000 && some[1] == 1, "the largest set must be among a few");
    cr_expect(all[0] > 1000 && all[1] == 1);
    transposition_table_close(table);
}
