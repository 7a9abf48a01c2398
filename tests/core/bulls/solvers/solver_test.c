#include "bulls/solvers/playout.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>
#include <stdlib.h>

static PlayoutPlan plan_for(const char *name, int digits, int symbols)
{
    PlayoutPlan plan = {.solver = {.rules = {.digits = digits, .symbols = symbols}, .seed = 5},
                        .threads = 1};
    Error error;
    cr_assert(heuristic_find(span_of(name), &plan.solver.heuristic, &error), "%s", error.text);
    return plan;
}

static PlayoutResult result_of(PlayoutPlan plan)
{
    PlayoutResult result;
    Error error;
    cr_assert(playout_run(&plan, &result, &error), "%s", error.text);
    return result;
}

Test(solver, histograms_are_those_of_independent_programs)
{
    const struct {
        const char *name;
        int digits;
        Tally tally;
    } cases[] = {
        {"first", 3, {{1, 8, 40, 131, 236, 205, 73, 24, 2}}},
        {"minimax", 3, {{1, 4, 22, 99, 322, 272}}},
        {"expected", 3, {{1, 5, 25, 99, 375, 215}}},
        {"parts", 3, {{1, 7, 32, 100, 341, 236, 3}}},
        {"first", 4, {{1, 13, 108, 596, 1668, 1768, 752, 129, 5}}},
        {"minimax", 4, {{1, 3, 44, 515, 2124, 2151, 202}}},
        {"expected", 4, {{1, 4, 59, 574, 2430, 1885, 87}}},
        {"parts", 4, {{1, 11, 80, 556, 2277, 1929, 183, 3}}},
        {"entropy", 4, {{1, 5, 62, 611, 2483, 1779, 98, 1}}},
        {"first", 5, {{1, 19, 206, 1564, 6906, 12478, 7646, 1334, 86}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (Simd simd = SIMD_AUTO; simd <= SIMD_SCALAR; simd++) {
            PlayoutPlan plan = plan_for(cases[i].name, cases[i].digits, 10);
            plan.solver.simd = simd;
            const Tally tally = result_of(plan).tally;
            cr_expect_arr_eq(&tally, &cases[i].tally, sizeof tally, "case %zu", i);
        }
    }
}

/* The four heuristics once more, with no kernel, no symmetry, no pruning and floating point. */
static double plain_score(const char *name, Candidates candidates, PackedCode guess)
{
    int sizes[ANSWER_LIMIT] = {0};
    for (int i = 0; i < candidates.count; i++) {
        sizes[packed_answer(candidates.codes[i], guess)]++;
    }
    double largest = 0;
    double squares = 0;
    double parts = 0;
    double entropy = 0;
    for (Answer answer = 0; answer < ANSWER_LIMIT; answer++) {
        if (sizes[answer] > 0) {
            const double share = (double)sizes[answer] / candidates.count;
            largest = fmax(largest, sizes[answer]);
            squares += (double)sizes[answer] * sizes[answer];
            parts++;
            entropy -= share * log(share);
        }
    }
    const double scores[] = {largest, squares, -parts, -entropy};
    const char *const names[] = {"minimax", "expected", "parts"};
    size_t which = 0;
    while (which < COUNT_OF(names) && strcmp(name, names[which]) != 0) {
        which++;
    }
    return scores[which];
}

static PackedCode plain_choice(const char *name, Candidates candidates, Candidates all)
{
    const Candidates in_order_of_ties[] = {candidates, all};
    PackedCode best = 0;
    double best_score = INFINITY;
    for (size_t list = 0; list < COUNT_OF(in_order_of_ties); list++) {
        for (int i = 0; i < in_order_of_ties[list].count; i++) {
            const double score = plain_score(name, candidates, in_order_of_ties[list].codes[i]);
            if (score < best_score - 1e-9) {
                best = in_order_of_ties[list].codes[i];
                best_score = score;
            }
        }
    }
    return best;
}

/* Any guesses come first, repeated digits too, so that every kind of symmetry is met. */
Test(solver, shortcuts_never_change_the_choice_under_any_rules)
{
    enum { MOST = 1300 };
    Rng rng = rng_from_seed(3);
    for (int round = 0; round < (is_instrumented() ? 20 : 600); round++) {
        const BullsRules rules = draw_rules(&rng, 20, is_instrumented() ? 300 : MOST);
        const char *name = heuristic_at(2 + round % 4)->name;
        PlayoutPlan plan = plan_for(name, 1, 1);
        plan.solver.rules = rules;
        plan.solver.candidates_only = round % 3 == 0;
        Error error;
        Solver *solver = solver_open(&plan.solver, NULL, &error);
        PackedCode rooms[2][MOST];
        Symmetry symmetry;
        symmetry_start(&symmetry, rules);
        const Candidates all = candidates_all(bulls_guess_rules(rules), rooms[0]);
        SolverPosition position = {candidates_all(rules, rooms[1]), &symmetry, 0, 0};
        const PackedCode secret = rooms[1][rng_below(&rng, position.candidates.count)];
        while (position.candidates.count > 2) {
            if (position.guesses > 0 || round % 5 == 0) {
                cr_assert_eq(solver_choose(solver, &position),
                             plain_choice(name, position.candidates,
                                          plan.solver.candidates_only ? position.candidates : all),
                             "round %d, %s", round, bulls_rules_describe(rules).text);
            }
            BullsCode code = bulls_secret_draw(rules, &rng);
            if (rng_chance(&rng, 1, 4)) {
                code.text[rng_below(&rng, rules.digits)] = code.text[0];
            }
            const PackedCode guess = packed_from_code(&code);
            candidates_keep(&position.candidates, guess, packed_answer(secret, guess));
            symmetry_narrow(&symmetry, &symmetry, guess);
            position.guesses++;
        }
        solver_close(solver);
    }
}

Test(solver, totals_under_other_rules_are_those_of_independent_programs)
{
    const char *const names[] = {"first", "minimax", "expected", "parts", "entropy"};
    const struct {
        BullsRules rules;
        int totals[COUNT_OF(names)];
    } cases[] = {{ALL(4, 6), {7471, 5801, 5696, 5668, 5722}},
                 {NO_ZERO(4, 10, REPEATS_NONE), {24813, 23924, 23649, 23778, 23429}},
                 {GUESSES(4, 10), {28024, 27446, 26599, 26749, 26408}}};
    for (size_t i = 0; i < (is_under_valgrind() ? 1 : COUNT_OF(cases)); i++) {
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            PlayoutPlan plan = plan_for(names[k], 1, 1);
            plan.solver.rules = cases[i].rules;
            plan.solver.simd = i == 0 && k % 2 == 0 ? SIMD_SCALAR : SIMD_AUTO;
            const Tally tally = result_of(plan).tally;
            cr_expect_eq(tally_total(&tally), cases[i].totals[k], "case %zu, %s", i, names[k]);
        }
    }
}

Test(solver, totals_from_a_fixed_opening_are_those_of_independent_programs)
{
    const struct {
        const char *name;
        BullsRules rules;
        BullsCode opening;
        int total;
    } cases[] = {{"entropy", ALL(4, 6), {"0012"}, 5680},
                 {"first", NO_ZERO(2, 2, REPEATS_GUESSES), {"11"}, 2},
                 {"minimax", ALL(5, 8), {"00112"}, 183775},
                 {"expected", ALL(5, 8), {"00112"}, 180200}};
    for (size_t i = 0; i < (is_instrumented() ? 2 : COUNT_OF(cases)); i++) {
        PlayoutPlan plan = plan_for(cases[i].name, 1, 1);
        plan.solver.rules = cases[i].rules;
        plan.solver.opening = packed_from_code(&cases[i].opening);
        const Tally tally = result_of(plan).tally;
        cr_expect_eq(tally_total(&tally), cases[i].total, "case %zu: %d", i,
                     (int)tally_total(&tally));
    }
}

/* After 000000 and no bull, 117,649 candidates are left. The choice must match any kind of guess
 * without a 0. */
Test(solver, an_exhaustive_solver_scores_every_candidate_of_a_huge_part)
{
    const BullsRules rules = ALL(6, 8);
    PackedCode *room = malloc((size_t)candidates_count(rules) * sizeof *room);
    const PackedCode zeros = packed_from_code(&(BullsCode){"000000"});
    Symmetry symmetry;
    symmetry_start(&symmetry, rules);
    symmetry_narrow(&symmetry, &symmetry, zeros);
    SolverPosition position = {candidates_all(rules, room), &symmetry, 1, 0};
    candidates_keep(&position.candidates, zeros, answer_from_score((BullsScore){0, 0}, 6));
    PackedCode kinds[SYMMETRY_MAX_OPENINGS];
    const Candidates openings = symmetry_openings(rules, kinds);
    for (int which = 2; which < (is_instrumented() ? 4 : heuristic_count()); which++) {
        const char *name = heuristic_at(which)->name;
        double least = INFINITY;
        for (int i = 0; i < openings.count; i++) {
            PackedCode guess = 0;
            for (int place = 0; place < rules.digits; place++) {
                guess = packed_with_digit(guess, place, packed_digit(kinds[i], place) + 1);
            }
            least = fmin(least, plain_score(name, position.candidates, guess));
        }
        const SolverSettings settings = {.rules = rules, .heuristic = which, .exhaustive = true};
        Error error;
        Solver *solver = solver_open(&settings, NULL, &error);
        const PackedCode chosen = solver_choose(solver, &position);
        cr_expect_leq(plain_score(name, position.candidates, chosen), least + 1e-9, "%s", name);
        cr_expect_not(solver_samples(&settings));
        solver_close(solver);
    }
    free(room);
}

Test(solver, the_openings_are_the_smallest_guesses_of_their_kinds)
{
    Rng rng = rng_from_seed(6);
    PackedCode room[1000];
    PackedCode kinds[SYMMETRY_MAX_OPENINGS];
    for (int round = 0; round < (is_instrumented() ? 5 : 100); round++) {
        const BullsRules rules = bulls_guess_rules(draw_rules(&rng, 1, COUNT_OF(room)));
        Symmetry symmetry;
        symmetry_start(&symmetry, rules);
        const Candidates all = candidates_all(rules, room);
        const Candidates openings = symmetry_openings(rules, kinds);
        int unlisted = 0;
        for (int i = 0; i < all.count; i++) {
            unlisted += symmetry_is_smallest(&symmetry, 0, all.codes[i]);
        }
        for (int i = 0; i < openings.count; i++) {
            unlisted -= symmetry_is_smallest(&symmetry, 0, openings.codes[i]);
        }
        cr_expect(unlisted == 0 || rules.digits > SYMMETRY_MAX_DIGITS);
    }
    const BullsRules largest = NO_ZERO(10, 10, REPEATS_ALL);
    cr_expect_leq(symmetry_openings(largest, kinds).count, SYMMETRY_MAX_OPENINGS);
    cr_expect_eq(symmetry_openings((BullsRules)ALL(4, 6), kinds).count, 5);
}

Test(solver, symmetry_leaves_one_first_guess_and_twenty_second_ones)
{
    const BullsRules rules = {.digits = 4, .symbols = 10};
    PackedCode *room = malloc(5040 * sizeof *room);
    const Candidates all = candidates_all(rules, room);
    Symmetry symmetry;
    symmetry_start(&symmetry, rules);
    const int expected[] = {1, 20};
    for (int guesses = 0; guesses < 2; guesses++) {
        int kinds = 0;
        for (int i = 0; i < all.count; i++) {
            kinds += symmetry_smallest(&symmetry, 0, all.codes[i]) == all.codes[i];
        }
        cr_expect_eq(kinds, expected[guesses]);
        symmetry_narrow(&symmetry, &symmetry, all.codes[0]);
    }
    free(room);
}

Test(solver, the_strategy_depends_on_the_seed_and_not_on_the_threads)
{
    PlayoutPlan plans[] = {plan_for("random", 4, 9), plan_for("parts", 4, 8),
                           plan_for("entropy", 7, 9)};
    plans[1].solver.varied = true;
    plans[2].sample_size = 5;
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        const PlayoutResult alone = result_of(plans[i]);
        plans[i].threads = 3;
        const PlayoutResult shared = result_of(plans[i]);
        cr_expect_arr_eq(&alone, &shared, sizeof alone);
        plans[i].solver.seed++;
        cr_expect_neq(result_of(plans[i]).fingerprint, alone.fingerprint);
    }
}

Test(solver, a_sample_plays_the_games_of_the_whole_strategy)
{
    Tree tree = {0};
    PlayoutPlan plan = plan_for("minimax", 3, 7);
    plan.tree = &tree;
    cr_expect_eq(tally_games((Tally[]){result_of(plan).tally}), 210);
    plan.tree = NULL;
    plan.sample_size = 300;
    plan.sample_seed = 9;
    Tally replayed = {0};
    for (int game = 0; game < plan.sample_size; game++) {
        const BullsCode secret = playout_secret(plan.solver.rules, plan.sample_seed, game);
        char line[TREE_LINE_SIZE];
        tally_add(&replayed, tree_play(&tree, &secret, line));
    }
    const Tally sampled = result_of(plan).tally;
    cr_expect_arr_eq(&sampled, &replayed, sizeof sampled);
    tree_free(&tree);
}

Test(solver, the_random_solver_does_not_use_the_stream_that_drew_the_secret)
{
    PlayoutPlan plan = plan_for("random", 3, 10);
    plan.sample_size = 1;
    int64_t first_guess_wins = 0;
    for (plan.solver.seed = 0; plan.solver.seed < 20; plan.solver.seed++) {
        first_guess_wins += result_of(plan).tally.histogram[0];
    }
    cr_expect_leq(first_guess_wins, 1);
}

static bool before_half_way(void *context, int64_t games)
{
    *(int64_t *)context = games;
    return games < 2520;
}

Test(solver, a_playout_stops_when_told_and_an_unknown_name_is_refused)
{
    int64_t games = 0;
    PlayoutPlan plan = plan_for("FIRST", 4, 10);
    plan.keep_going = before_half_way;
    plan.context = &games;
    PlayoutResult result;
    Error error;
    cr_expect_not(playout_run(&plan, &result, &error));
    cr_expect(games >= 2520 && tally_games(&result.tally) < 5040);
    cr_expect_str_eq(error.text, "interrupted");

    cr_expect_not(heuristic_find(span_of("best"), &plan.solver.heuristic, &error));
    expect_contains(error.text, "'best': expected first, random, minimax");
}
