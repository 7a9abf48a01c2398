#include "bulls/split/scan.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <stdlib.h>

enum { MOST_GUESSES = 5000, MOST_CANDIDATES = 255 };

/* What a scan handed over, in a form that the order of unequal scores does not change. */
typedef struct {
    bool lowers_limit;
    ScoredGuess best;
    uint64_t sum;
} Haul;

static bool wants_any(const Scan *scan, const GuessFamily *family)
{
    (void)scan;
    (void)family;
    return true;
}

static void take(Scan *scan, ScoredGuess scored)
{
    Haul *haul = scan->context;
    if (haul->best.guess == 0 || scored.score < haul->best.score) {
        haul->best = scored;
    }
    if (haul->lowers_limit) {
        scan->limit = scored.score - 1;
    } else {
        haul->sum += rng_derive(scored.guess, 2 * (uint64_t)scored.score + scored.is_candidate);
    }
}

static Haul haul_of(Scanner *scanner, Scan scan, bool lowers_limit)
{
    Haul haul = {.lowers_limit = lowers_limit};
    scan.wants_family = wants_any;
    scan.take = take;
    scan.context = &haul;
    scan_run(scanner, &scan);
    return haul;
}

/* Some of the secrets that fit one answer, since those fall into uneven parts as real sets do. */
static Candidates draw_set(BullsRules rules, Rng *rng, PackedCode *room)
{
    Candidates set = candidates_all(rules, room);
    const PackedCode guess = set.codes[rng_below(rng, set.count)];
    candidates_keep(&set, guess, packed_answer(set.codes[rng_below(rng, set.count)], guess));
    const int most = 1 + rng_below(rng, rng_chance(rng, 1, 4) ? MOST_CANDIDATES : 50);
    while (set.count > most) {
        const int dropped = rng_below(rng, set.count);
        set.codes[dropped] = set.codes[--set.count];
    }
    return set;
}

static LinearCost draw_cost(Rng *rng)
{
    LinearCost cost = {.bend_count = 1 + rng_below(rng, 3), .miss = rng_below(rng, 3)};
    for (int i = 0, knot = 1 + rng_chance(rng, 1, 8); i < cost.bend_count; i++) {
        cost.bends[i] = (CostBend){knot, 1 + rng_below(rng, 4)};
        knot += 1 + rng_below(rng, 14);
    }
    return cost;
}

Test(scan, every_kernel_hands_over_the_same_guesses_for_any_linear_cost)
{
    Rng rng = rng_from_seed(1);
    Scanner *fast = scan_open(MOST_CANDIDATES, SIMD_AUTO);
    Scanner *plain = scan_open(MOST_CANDIDATES, SIMD_SCALAR);
    PackedCode *room = malloc(MOST_GUESSES * sizeof *room);
    for (int round = 0; round < (is_under_valgrind() ? 20 : 600); round++) {
        const BullsRules rules = draw_rules(&rng, 10, MOST_GUESSES);
        GuessPool pool;
        PartCost cost;
        cr_assert(pool_open_full(&pool, rules));
        cr_assert(part_cost_open_linear(&cost, draw_cost(&rng), rules.digits, MOST_CANDIDATES));
        Scan scan = {.pool = &pool,
                     .cost = &cost,
                     .candidates = draw_set(rules, &rng, room),
                     .limit = INT32_MAX};
        scan.candidates_only = rng_chance(&rng, 1, 4);
        const ScoredGuess best = haul_of(plain, scan, true).best;
        const ScoredGuess found = haul_of(fast, scan, true).best;
        scan.limit = best.score + rng_below(&rng, 20);
        const bool same = best.guess != 0 && found.guess == best.guess &&
                          found.score == best.score &&
                          haul_of(fast, scan, false).sum == haul_of(plain, scan, false).sum;
        cr_expect(same, "round %d: %s", round, bulls_rules_describe(rules).text);
        part_cost_close(&cost);
        pool_close(&pool);
    }
    free(room);
    scan_close(fast);
    scan_close(plain);
}
