#include "base/rng.h"

#include "base/macros.h"

#include <stddef.h>

/* SplitMix64, which spreads one word over the generator's state. */
static uint64_t split_mix(uint64_t *counter)
{
    static const uint64_t step = 0x9E3779B97F4A7C15;
    static const uint64_t multipliers[] = {0xBF58476D1CE4E5B9, 0x94D049BB133111EB};
    static const int shifts[] = {30, 27, 31};
    uint64_t word = *counter += step;
    word = (word ^ word >> shifts[0]) * multipliers[0];
    word = (word ^ word >> shifts[1]) * multipliers[1];
    return word ^ word >> shifts[2];
}

Rng rng_from_seed(uint64_t seed)
{
    Rng rng;
    for (size_t i = 0; i < COUNT_OF(rng.state); i++) {
        rng.state[i] = split_mix(&seed);
    }
    return rng;
}

static inline void sip_mix(uint64_t *sum, uint64_t *other, int rotation)
{
    *sum += *other;
    *other = rng_rotate(*other, rotation) ^ *sum;
}

static inline void sip_rounds(uint64_t state[4], int rounds)
{
    static const int rotations[] = {13, 16, 21, 17};
    for (int i = 0; i < rounds; i++) {
        sip_mix(&state[0], &state[1], rotations[0]);
        sip_mix(&state[2], &state[3], rotations[1]);
        state[0] = rng_rotate(state[0], RNG_HALF_BITS);
        sip_mix(&state[0], &state[3], rotations[2]);
        sip_mix(&state[2], &state[1], rotations[3]);
        state[2] = rng_rotate(state[2], RNG_HALF_BITS);
    }
}

static inline void sip_absorb(uint64_t state[4], uint64_t block)
{
    state[3] ^= block;
    sip_rounds(state, 2);
    state[0] ^= block;
}

uint64_t rng_derive(uint64_t seed, uint64_t index)
{
    static const uint64_t initial[] = {0x736F6D6570736575, 0x646F72616E646F6D, 0x6C7967656E657261,
                                       0x7465646279746573};
    static const uint64_t length_block = (uint64_t)sizeof index << 56;
    /* The key is the seed and then eight zero bytes, and the message is the index. */
    uint64_t state[] = {initial[0] ^ seed, initial[1], initial[2] ^ seed, initial[3]};
    sip_absorb(state, index);
    sip_absorb(state, length_block);
    state[2] ^= UINT8_MAX;
    sip_rounds(state, 4);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}

Rng rng_stream(uint64_t seed, uint64_t index)
{
    return rng_from_seed(rng_derive(seed, index));
}
