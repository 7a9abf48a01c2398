#include "base/rng.h"

#include "tests/support/expect.h"

/* Stored games are played again from their seeds, so these rolls are a promise. */
Test(rng, the_rolls_are_those_of_xoshiro256_and_siphash)
{
    Rng rng = rng_from_seed(1);
    cr_expect_eq(rng_next(&rng), 0xcfc5d07f6f03c29b);
    cr_expect_eq(rng_next(&rng), 0xbf424132963fe08d);
    cr_expect_eq(rng_next(&rng), 0x19a37d5757aaf520);
    /* OpenSSL's SipHash-2-4, with a key of 1 and a message of 2. */
    cr_expect_eq(__builtin_bswap64(rng_derive(1, 2)), 0x531FA43CF90D5D7C);
}

Test(rng, a_bound_that_does_not_divide_the_range_is_still_fair)
{
    /* Without rejection, two residues in three would come half as often again as the third. */
    enum { ROLLS = 30000 };
    Rng rng = rng_stream(5, 0);
    int residues[3] = {0};
    double sum = 0;
    for (int i = 0; i < ROLLS; i++) {
        residues[rng_below(&rng, 3 << 29) % 3]++;
        sum += rng_unit(&rng);
    }
    for (int i = 0; i < 3; i++) {
        cr_expect_float_eq(residues[i], ROLLS / 3.0, 300);
    }
    cr_expect_float_eq(sum / ROLLS, 0.5, 0.006);
}
