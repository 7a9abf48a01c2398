#include "subhunt/players/ace/tactics.h"

#include "base/macros.h"
#include "subhunt/players/ace/approx.h"

float tactics_exposure_weight(const float *weights, const PublicState *state)
{
    const bool few_lives = state->lives == 1 || state->lives == 2;
    return tactics_phased(weights, state) +
           (few_lives ? weights[PHASE_COUNT + state->lives - 1] : 0);
}

static Features cell_weights(const float *weights, const PublicState *state)
{
    const float late = public_state_lateness(state);
    return (Features){{
        [FEATURE_LIKELY] = tactics_phased(&weights[CELL_LIKELY], state) +
                           weights[CELL_LATE_LIKELY] * late +
                           weights[CELL_LIKELY_LAST_LIFE] * (float)(state->lives == 1),
        [FEATURE_SUPPORT] =
            tactics_phased(&weights[CELL_SUPPORT], state) + weights[CELL_LATE_SUPPORT] * late,
        [FEATURE_SOLE_SUPPORT] = tactics_phased(&weights[CELL_SOLE_SUPPORT], state) +
                                 weights[CELL_LATE_SOLE_SUPPORT] * late,
        [FEATURE_HOLES] =
            tactics_phased(&weights[CELL_HOLES], state) + weights[CELL_FRESH_HOLES] * state->fresh,
        [FEATURE_WIDE_HOLES] = tactics_phased(&weights[CELL_WIDE_HOLES], state),
        [FEATURE_SCARCITY] = tactics_phased(&weights[CELL_SCARCITY], state),
        [FEATURE_EXPOSURE] = tactics_exposure_weight(&weights[CELL_EXPOSURE], state) +
                             weights[CELL_FRESH_EXPOSURE] * state->fresh,
        [FEATURE_SAME_COLOUR] = weights[CELL_SAME_COLOUR],
        [FEATURE_FLED_COLOUR] = weights[CELL_FLED_COLOUR],
        [FEATURE_DENSE_COLOUR] = weights[CELL_DENSE_COLOUR],
        [FEATURE_CLEARED_COLOUR] = weights[CELL_CLEARED_COLOUR],
    }};
}

void tactics_score_cells(const PublicState *state, const Terrain *terrain, const float *weights,
                         const Features *more, Grid *scores)
{
    Features sum = cell_weights(weights, state);
    if (more) {
        features_add(sum.values, 1, more->values);
    }
    cell_features_score(state, terrain, &sum, scores);
}

Features tactics_move_features(const PublicState *own, const PublicState *foe)
{
    /* Standing still while the foe clears `gain` cells, one a turn, has cost us about
     * gain² / (2 room next_room) hits. In theory it is time to step when that passes the chance of
     * the shot that we give up. So each count of cells is measured against the gain that does so.
     */
    const float gain = MAX(own->next_room - own->room, 0.5F);
    const float backlog = MAX(own->full_room - own->room, 0.5F);
    const float break_even = approx_log2(2 * own->room * own->next_room * foe->peak) / 2;
    const float usual_gain = approx_log2(2 * own->full_room) / 2;
    const float cleared =
        (own->light.cells - own->dark.cells) / (own->light.cells + own->dark.cells);
    const float denser = (own->light.peak - own->dark.peak) / own->peak;
    return (Features){{
        [URGE_ALWAYS] = 1,
        [URGE_GAIN] = approx_log2(gain) - break_even,
        [URGE_BACKLOG] = approx_log2(backlog) - usual_gain,
        [URGE_MISSES] = approx_log2((float)own->misses + 1) - break_even,
        [URGE_SHOT] = approx_log2(foe->peak * own->full_room),
        [URGE_UNEVEN] = approx_log2(own->peak * own->room),
        [URGE_FOE_GROWTH] = approx_log2(foe->next_room / foe->room),
        [URGE_OWN_PEAK] = own->peak,
        [URGE_FOE_PEAK] = foe->peak,
        [URGE_FOE_LATE] = public_state_lateness(foe),
        [URGE_CLEARED_COLOUR] = MAX(cleared, -cleared) * own->opening,
        [URGE_DENSE_COLOUR] = MAX(denser, -denser) * own->opening,
    }};
}

float tactics_urge_to_move(const PublicState *own, const PublicState *foe, const Features *features,
                           const float *weights)
{
    const float *feature = features->values;
    const float lead = approx_log2((float)own->lives / (float)foe->lives);
    return tactics_phased(&weights[MOVE_ALWAYS], own) +
           tactics_phased(&weights[MOVE_GAIN], own) * feature[URGE_GAIN] +
           tactics_phased(&weights[MOVE_BACKLOG], own) * feature[URGE_BACKLOG] +
           tactics_phased(&weights[MOVE_MISSES], own) * feature[URGE_MISSES] +
           tactics_phased(&weights[MOVE_SHOT], own) * feature[URGE_SHOT] +
           tactics_phased(&weights[MOVE_LEAD], own) * lead +
           weights[MOVE_UNEVEN] * feature[URGE_UNEVEN] +
           weights[MOVE_FOE_GROWTH] * feature[URGE_FOE_GROWTH] +
           weights[MOVE_FOE_OPENING] * foe->opening +
           weights[MOVE_FOE_CHASE_LEAD] * foe->chase * lead +
           weights[MOVE_OWN_LAST_LIFE] * (float)(own->lives == 1) +
           weights[MOVE_FOE_LAST_LIFE] * (float)(foe->lives == 1) +
           weights[MOVE_BOARD] * approx_log2((float)own->belief.odds.size / SUBHUNT_DEFAULT_SIZE);
}
