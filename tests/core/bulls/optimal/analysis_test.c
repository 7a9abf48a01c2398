#include "bulls/optimal/analysis.h"

#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

enum { MOST_GUESSES = 130, MOST_CANDIDATES = 8, UNSOLVED = 1000, AMPLE_WORK = 1000000000 };

/* `least` has the total of each subset of the candidates, by its bits. */
static int total_after(const int *least, Candidates set, unsigned subset, PackedCode guess)
{
    unsigned parts[ANSWER_LIMIT] = {0};
    for (int i = 0; i < set.count; i++) {
        parts[packed_answer(set.codes[i], guess)] |= subset & 1U << i;
    }
    int total = __builtin_popcount(subset);
    parts[ANSWER_WIN] = 0;
    for (int i = 0; i < set.count; i++) {
        unsigned *part = &parts[packed_answer(set.codes[i], guess)];
        total += least[*part];
        *part = 0;
    }
    return total;
}

static void solve_every_subset(int *least, Candidates set, Candidates guesses)
{
    least[0] = 0;
    for (unsigned subset = 1; subset < 1U << set.count; subset++) {
        least[subset] = UNSOLVED;
        for (int i = 0; i < guesses.count; i++) {
            const int total = total_after(least, set, subset, guesses.codes[i]);
            least[subset] = MIN(least[subset], total);
        }
    }
}

static Analysis analyse(const AnalysisRequest *request)
{
    Analysis analysis;
    Error error;
    cr_assert(analysis_run(request, &analysis, &error), "%s", error.text);
    scratch_defer(free, analysis.guesses.items);
    for (size_t i = 1; i < analysis.guesses.count; i++) {
        cr_expect_leq(analysis.guesses.items[i - 1].total, analysis.guesses.items[i].total);
    }
    return analysis;
}

Test(analysis, totals_and_the_best_guess_are_those_of_brute_force)
{
    Rng rng = rng_from_seed(1);
    for (int round = 0; round < (is_instrumented() ? 6 : 60); round++) {
        const BullsRules rules = draw_rules(&rng, 4, MOST_GUESSES);
        PackedCode secrets[MOST_GUESSES];
        PackedCode codes[MOST_GUESSES];
        const Candidates guesses = candidates_all(bulls_guess_rules(rules), codes);
        Candidates set = candidates_all(rules, secrets);
        const PackedCode secret = secrets[rng_below(&rng, set.count)];
        while (set.count > MOST_CANDIDATES) {
            const PackedCode guess = codes[rng_below(&rng, guesses.count)];
            candidates_keep(&set, guess, packed_answer(secret, guess));
        }
        int least[1 << MOST_CANDIDATES];
        solve_every_subset(least, set, guesses);
        const AnalysisRequest request = {
            .rules = rules, .candidates = set, .top = 1, .work = INT64_MAX};
        AnalysisRequest every = request;
        every.also = guesses;
        const Analysis all = analyse(&every);
        cr_assert(all.complete && all.guesses.count == (size_t)guesses.count);
        for (int i = 0; i < guesses.count; i++) {
            const RatedGuess rated = all.guesses.items[i];
            cr_expect(rated.proven && rated.total == total_after(least, set, (1U << set.count) - 1,
                                                                 rated.guess),
                      "round %d, guess %d", round, i);
        }
        const Analysis best = analyse(&request);
        cr_expect(best.guesses.count == 1 &&
                      best.guesses.items[0].guess == all.guesses.items[0].guess,
                  "round %d", round);
    }
}

/* Tanaka's total after 0123 gets one bull is 2393 for 480 secrets, with that guess included. */
Test(analysis, too_little_work_gives_real_totals_that_are_marked_as_unproven)
{
    enum { EXACT = 2393 - 480 };
    const BullsRules rules = NONE(4, 10);
    static PackedCode room[5040];
    AnalysisRequest request = {.rules = rules, .candidates = candidates_all(rules, room), .top = 3};
    candidates_keep(&request.candidates, room[0], answer_from_score((BullsScore){1, 0}, 4));
    const int64_t budgets[] = {1, 500000, AMPLE_WORK};
    for (size_t i = 0; i < COUNT_OF(budgets) - is_under_valgrind(); i++) {
        request.work = budgets[i];
        const Analysis analysis = analyse(&request);
        const RatedGuess best = analysis.guesses.items[0];
        cr_expect_eq(analysis.guesses.count, 3);
        cr_expect_eq(analysis.complete, request.work == AMPLE_WORK);
        cr_expect(best.proven ? best.total == EXACT : best.total >= EXACT && !analysis.complete);
    }
    cr_expect(analysis_fits(rules, 5040, AMPLE_WORK));
    cr_expect_not(analysis_fits((BullsRules)NONE(9, 10), 100000, AMPLE_WORK));
    cr_expect_not(analysis_fits((BullsRules)ALL(10, 10), 2, INT64_MAX));
}
