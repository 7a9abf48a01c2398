#include "subhunt/players/ace/situation.h"

Situation situation_of(const PublicState *sub, const PublicState *other)
{
    const float late = public_state_lateness(sub);
    const float last_life = (float)(sub->lives == 1);
    return (Situation){{
        1,
        sub->opening,
        sub->chase,
        sub->chase * sub->chase,
        late,
        late * sub->opening,
        (float)(sub->misses == 0),
        sub->fresh,
        1 - sub->room / MAX(sub->next_room, sub->room),
        last_life,
        last_life * sub->opening,
        last_life * sub->chase,
        (float)(sub->lives - other->lives) / (float)(sub->lives + other->lives),
        other->opening,
        other->chase,
        (float)(other->lives == 1),
    }};
}

Features situation_weights(const float *table, const PublicState *sub, const PublicState *other)
{
    const Situation situation = situation_of(sub, other);
    Features weights = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < FACTOR_COUNT; i++) {
        features_add(weights.values, situation.factors[i], &table[i * FEATURE_COUNT]);
    }
    return weights;
}

float features_dot(const Features *a, const Features *b)
{
    Sum sum = {0};
    for (int i = 0; i < FEATURE_COUNT; i += GRID_LANES) {
        sum_add(&sum, *(const Lanes *)&a->values[i] * *(const Lanes *)&b->values[i]);
    }
    return sum_total(sum);
}
