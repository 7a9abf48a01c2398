#include "bulls/optimal/canonical.h"
#include "bulls/split/partition.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CODES = 900 };

static PackedCode draw_code(BullsRules rules, Rng *rng)
{
    const BullsCode code = bulls_secret_draw(rules, rng);
    return packed_from_code(&code);
}

/* The list has no room to spare, so that a sanitizer sees any step beyond it. */
static Candidates draw_list(BullsRules rules, Rng *rng)
{
    const int count = 1 + rng_below(rng, rng_chance(rng, 1, 8) ? MOST_CODES : 70);
    const Candidates list = {malloc((size_t)count * sizeof(PackedCode)), count};
    for (int i = 0; i < count; i++) {
        list.codes[i] = draw_code(rules, rng);
    }
    return list;
}

static bool are_equal(Candidates a, Candidates b)
{
    return a.count == b.count && memcmp(a.codes, b.codes, (size_t)a.count * sizeof *a.codes) == 0;
}

Test(partition, gives_the_parts_of_a_plain_split_largest_first)
{
    Rng rng = rng_from_seed(1);
    for (int round = 0; round < (is_under_valgrind() ? 100 : 3000); round++) {
        const BullsRules rules = draw_rules(&rng, 1, INT64_MAX);
        const Candidates list = draw_list(rules, &rng);
        const PackedCode guess = draw_code(bulls_guess_rules(rules), &rng);
        PackedCode sorted[MOST_CODES];
        Parts parts;
        candidates_split(list, guess, sorted, &parts);
        uint8_t *answers = malloc((size_t)list.count + PARTITION_PADDING);
        Partition partition;
        partition_start(&partition, list, guess, rules.digits, answers);
        bool right = partition.count == parts.count;
        for (int before = INT32_MAX; right && partition.count > 0;) {
            PackedCode room[MOST_CODES];
            const Candidates part = partition_take(&partition, room);
            const Answer answer = packed_answer(part.codes[0], guess);
            const int rank = part.count * ANSWER_LIMIT - answer;
            right = rank < before && are_equal(part, parts_at(&parts, answer));
            before = rank;
        }
        free(answers);
        free(list.codes);
        cr_assert(right, "%s", bulls_rules_describe(rules).text);
    }
}

Test(partition, the_canonical_form_of_a_part_is_that_of_the_plain_twin)
{
    Rng rng = rng_from_seed(2);
    for (int round = 0; round < (is_under_valgrind() ? 100 : 3000); round++) {
        const BullsRules rules = draw_rules(&rng, 1, INT64_MAX);
        const Candidates list = draw_list(rules, &rng);
        PackedCode room[MOST_CODES];
        const Candidates twin = {memcpy(room, list.codes, (size_t)list.count * sizeof *room),
                                 list.count};
        Labels labels[2];
        const CanonicalKey keys[] = {canonical_relabel(rules, list, &labels[0]),
                                     canonical_relabel_plainly(rules, twin, &labels[1]),
                                     canonical_key(list)};
        const bool right = are_equal(list, twin) &&
                           memcmp(&labels[0], &labels[1], sizeof *labels) == 0 &&
                           memcmp(&keys[0], &keys[1], 2 * sizeof *keys) == 0;
        free(list.codes);
        cr_assert(right, "%s", bulls_rules_describe(rules).text);
    }
}
