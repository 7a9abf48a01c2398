#include "tests/core/bulls/optimal/brute_force.h"

#include "bulls/candidates.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { SLOTS = 262139, ANSWERS = (BULLS_MAX_DIGITS + 1) * (BULLS_MAX_DIGITS + 1) };

/* Bit i stands for secret i. */
typedef uint64_t Subset;

/* The secrets that give each answer that does not win. */
typedef struct {
    Subset parts[BRUTE_MAX_SECRETS];
    int count;
    Subset winner; /* empty if the guess is none of the secrets */
} Partition;

typedef struct {
    Subset subset;
    int guesses;
    int total;
} Solved;

typedef struct {
    Partition *partitions;
    int guess_count;
    Solved *solved;
    int solved_count;
    bool candidates_only;
    bool by_worst; /* only the last guess that is allowed counts */
} Brute;

static Solved *find_slot(const Brute *brute, Subset subset, int guesses)
{
    size_t slot = (subset % SLOTS * 31 + (size_t)guesses) % SLOTS;
    while (brute->solved[slot].subset != 0 &&
           (brute->solved[slot].subset != subset || brute->solved[slot].guesses != guesses)) {
        slot = (slot + 7919) % SLOTS;
    }
    return &brute->solved[slot];
}

static int least_total(Brute *brute, Subset subset, int guesses)
{
    const int count = __builtin_popcountll(subset);
    if (count == 0 || guesses == 0) {
        return count == 0 ? 0 : BRUTE_NONE;
    }
    /* A guess that is of any use rules out a secret, so more guesses than secrets add nothing. */
    guesses = MIN(guesses, count + 1);
    const Solved *known = find_slot(brute, subset, guesses);
    if (known->subset != 0) {
        return known->total;
    }
    int best = BRUTE_NONE;
    for (int i = 0; i < brute->guess_count; i++) {
        const Partition *partition = &brute->partitions[i];
        if (brute->candidates_only && !(subset & partition->winner)) {
            continue;
        }
        int total = !brute->by_worst || guesses == 1 ? count : 0;
        for (int k = 0; k < partition->count; k++) {
            const Subset part = subset & partition->parts[k];
            total += part == subset ? BRUTE_NONE : least_total(brute, part, guesses - 1);
        }
        best = MIN(best, total);
    }
    if (++brute->solved_count == SLOTS) {
        cr_assert_fail("too many sets for brute force");
    }
    *find_slot(brute, subset, guesses) = (Solved){subset, guesses, best};
    return best;
}

static Partition partition_by(const BullsCode *guess, int digits, const BullsCode *secrets,
                              int count)
{
    Partition partition = {0};
    Subset by_answer[ANSWERS] = {0};
    for (int i = 0; i < count; i++) {
        const BullsScore score = bulls_score(&secrets[i], guess);
        if (score.bulls < digits) {
            by_answer[score.bulls * (BULLS_MAX_DIGITS + 1) + score.cows] |= UINT64_C(1) << i;
        } else {
            partition.winner = UINT64_C(1) << i;
        }
    }
    for (int answer = 0; answer < ANSWERS; answer++) {
        if (by_answer[answer] != 0) {
            partition.parts[partition.count++] = by_answer[answer];
        }
    }
    return partition;
}

static int solve(Brute brute, BullsRules rules, const BullsCode *secrets, int count, int guesses)
{
    brute.guess_count = candidates_count(bulls_guess_rules(rules));
    brute.partitions = calloc((size_t)brute.guess_count, sizeof *brute.partitions);
    brute.solved = calloc(SLOTS, sizeof *brute.solved);
    int total = -1;
    if (brute.partitions && brute.solved) {
        for (int rank = 0; rank < brute.guess_count; rank++) {
            const BullsCode guess = bulls_secret_at(bulls_guess_rules(rules), rank);
            brute.partitions[rank] = partition_by(&guess, rules.digits, secrets, count);
        }
        total = least_total(&brute, UINT64_MAX >> (BRUTE_MAX_SECRETS - count), guesses);
    }
    free(brute.partitions);
    free(brute.solved);
    return total;
}

int brute_force_total(BullsRules rules, const BullsCode *secrets, int count, int guesses,
                      bool candidates_only)
{
    return solve((Brute){.candidates_only = candidates_only}, rules, secrets, count, guesses);
}

int brute_force_at_worst(BullsRules rules, const BullsCode *secrets, int count, int guesses,
                         bool candidates_only)
{
    return solve((Brute){.candidates_only = candidates_only, .by_worst = true}, rules, secrets,
                 count, guesses);
}
