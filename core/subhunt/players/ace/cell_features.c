#include "subhunt/players/ace/cell_features.h"

#include "subhunt/players/ace/approx.h"
#include "subhunt/players/ace/flatten.h"

#include <assert.h>

static_assert(FEATURE_SHOT_GAP + 1 == FEATURE_COUNT, "a row of a table holds every feature");

enum { SCARCITY_ROUNDS = 2 };

/* What the features are read from. Most are the sum of the four values around the cell. */
typedef struct {
    Grid relative;
    Grid inflow; /* the relative odds around each cell */
    Grid holes;  /* spread over one step */
    Grid wide_holes;
    Grid appeal; /* of a step that flattens the odds */
} FeatureGrids;

/* Each cell's odds as a share of the best of its colour. */
static void relative_odds(const PublicState *state, const Terrain *terrain, Grid *relative)
{
    const Grid *odds = &state->belief.odds;
    const Lanes light = lanes_of(1 / (state->light.peak + GRID_TINY));
    const Lanes dark = lanes_of(1 / (state->dark.peak + GRID_TINY));
    grid_begin(relative, odds->size);
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        grid_store(relative, slot,
                   grid_load(odds, slot) * terrain_by_colour(terrain, slot, light, dark));
    }
}

/* Sets each cell to the mean of the four around it, with 0 beyond the walls. */
static void blur(const Grid *grid, const Terrain *terrain, Grid *blurred)
{
    grid_begin(blurred, grid->size);
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        grid_store(blurred, slot,
                   terrain_mask(terrain, slot, grid_around(grid, slot) / (float)DIRECTION_COUNT));
    }
}

static void find_grids(const PublicState *state, const Terrain *terrain, FeatureGrids *grids)
{
    /* Odds above this share of the best are no hole at all. */
    static const float brim = 0.67F;
    const Grid *relative = &grids->relative;
    relative_odds(state, terrain, &grids->relative);
    Grid depths;
    grid_begin(&depths, relative->size);
    grid_begin(&grids->inflow, relative->size);
    for (int slot = GRID_MARGIN; slot < depths.end; slot += GRID_LANES) {
        const Lanes depth = lanes_max(1 - grid_load(relative, slot) * (1 / brim), lanes_of(0));
        grid_store(&depths, slot, terrain_mask(terrain, slot, depth));
        grid_store(&grids->inflow, slot, terrain_mask(terrain, slot, grid_around(relative, slot)));
    }
    blur(&depths, terrain, &grids->holes);
    blur(&grids->holes, terrain, &depths);
    blur(&depths, terrain, &grids->wide_holes);
}

/* The share that a neighbour with the best odds has in what a step brings to each cell. */
static inline Lanes share_at(const FeatureGrids *grids, const Terrain *terrain, int slot)
{
    return terrain_mask(terrain, slot, 1 / lanes_max(grid_load(&grids->inflow, slot), lanes_of(1)));
}

/* The features that tell the colours apart, for a light cell. A dark one has their negatives. */
static Features colour_features(const PublicState *state)
{
    if (state->opening <= 0) {
        return (Features){0};
    }
    return (Features){{
        [FEATURE_SAME_COLOUR] = state->last_colour,
        [FEATURE_FLED_COLOUR] = state->fled_colour,
        [FEATURE_DENSE_COLOUR] = (state->light.peak - state->dark.peak) / state->peak,
        [FEATURE_CLEARED_COLOUR] =
            (state->dark.cells - state->light.cells) / (state->dark.cells + state->light.cells),
    }};
}

/* Their sum by the weights. Ace's moves depend on the order in which this is rounded. */
static float colour_score(const PublicState *state, const float *weights)
{
    return (float)(state->opening > 0) *
           (weights[FEATURE_SAME_COLOUR] * state->last_colour +
            weights[FEATURE_FLED_COLOUR] * state->fled_colour +
            weights[FEATURE_DENSE_COLOUR] * (state->light.peak - state->dark.peak) / state->peak +
            weights[FEATURE_CLEARED_COLOUR] * (state->dark.cells - state->light.cells) /
                (state->dark.cells + state->light.cells));
}

typedef struct {
    Lanes trail;
    Lanes crowd;
    Lanes corner;
    Lanes off_centre;
    Lanes shot_gap;
} FineFeatures;

__attribute__((always_inline)) static inline FineFeatures
fine_features(const PublicState *state, const Terrain *terrain, const FeatureGrids *grids, int slot)
{
    const float size = (float)terrain->colour.size;
    const Lanes exposure = grid_load(&terrain->exposure, slot);
    const Lanes y = grid_rows(&terrain->colour, slot);
    const Lanes x = grid_indices(slot) - y * (size + 1);
    const Lanes across = x - (size - 1) / 2;
    const Lanes down = y - (size - 1) / 2;
    const Lanes gap =
        lanes_abs(x - (float)state->last_shot.x) + lanes_abs(y - (float)state->last_shot.y);
    return (FineFeatures){
        .trail = grid_load(&state->trail, slot),
        .crowd = grid_around(&grids->inflow, slot) * (1.0F / DIRECTION_COUNT / DIRECTION_COUNT),
        .corner = exposure * exposure,
        .off_centre = (across * across + down * down) * (4 / (size * size)),
        .shot_gap = gap * ((float)state->shot_at / size),
    };
}

static void add_fine_features(const PublicState *state, const Terrain *terrain,
                              const FeatureGrids *grids, Features weights, Grid *restrict scores)
{
    const float *weight = weights.values;
    for (int slot = GRID_MARGIN; slot < scores->end; slot += GRID_LANES) {
        const FineFeatures fine = fine_features(state, terrain, grids, slot);
        grid_store(scores, slot,
                   grid_load(scores, slot) + weight[FEATURE_TRAIL] * fine.trail +
                       weight[FEATURE_CROWD] * fine.crowd + weight[FEATURE_CORNER] * fine.corner +
                       weight[FEATURE_OFF_CENTRE] * fine.off_centre +
                       weight[FEATURE_SHOT_GAP] * fine.shot_gap);
    }
}

static void add_scarcity(FeatureGrids *grids, const Terrain *terrain, float weight, Grid *scores)
{
    flatten_step(&grids->relative, terrain, NULL, SCARCITY_ROUNDS, &grids->appeal);
    for (int slot = GRID_MARGIN; slot < scores->end; slot += GRID_LANES) {
        grid_store(scores, slot,
                   grid_load(scores, slot) +
                       weight * approx_log2_lanes(grid_around(&grids->appeal, slot)));
    }
}

static bool has_fine_weights(const Features *weights)
{
    bool any = false;
    for (int i = FEATURE_TRAIL; i < FEATURE_COUNT; i++) {
        any |= weights->values[i] != 0;
    }
    return any;
}

void cell_features_score(const PublicState *state, const Terrain *terrain, const Features *weights,
                         Grid *restrict scores)
{
    const float *weight = weights->values;
    const float colour = colour_score(state, weight);
    FeatureGrids grids;
    find_grids(state, terrain, &grids);
    /* What each cell is worth to those of its neighbours from which the sub could step onto it. */
    Grid support;
    grid_begin(&support, grids.relative.size);
    for (int slot = GRID_MARGIN; slot < support.end; slot += GRID_LANES) {
        const Lanes share = share_at(&grids, terrain, slot);
        grid_store(&support, slot,
                   share * (weight[FEATURE_SUPPORT] + weight[FEATURE_SOLE_SUPPORT] * share));
    }
    grid_begin(scores, support.size);
    for (int slot = GRID_MARGIN; slot < support.end; slot += GRID_LANES) {
        grid_store(scores, slot,
                   weight[FEATURE_LIKELY] * grid_load(&grids.relative, slot) +
                       grid_around(&support, slot) +
                       weight[FEATURE_EXPOSURE] * grid_load(&terrain->exposure, slot) +
                       colour * grid_load(&terrain->colour, slot) +
                       weight[FEATURE_HOLES] * grid_around(&grids.holes, slot) +
                       weight[FEATURE_WIDE_HOLES] * grid_around(&grids.wide_holes, slot));
    }
    /* Ace does without these, and is the faster for it. */
    if (weight[FEATURE_SCARCITY] != 0) {
        add_scarcity(&grids, terrain, weight[FEATURE_SCARCITY], scores);
    }
    if (has_fine_weights(weights)) {
        add_fine_features(state, terrain, &grids, *weights, scores);
    }
    const float mean = grid_dot(&state->belief.odds, scores);
    for (int slot = GRID_MARGIN; slot < support.end; slot += GRID_LANES) {
        grid_store(scores, slot, grid_load(scores, slot) - mean);
    }
}

Features cell_features_slopes(const PublicState *state, const Terrain *terrain, const Grid *worth)
{
    FeatureGrids grids;
    find_grids(state, terrain, &grids);
    flatten_step(&grids.relative, terrain, NULL, SCARCITY_ROUNDS, &grids.appeal);
    /* A score that rises lifts the mean, which comes off every score. */
    Grid net = state->belief.odds;
    grid_scale(&net, -grid_sum(worth));
    grid_add(&net, 1, worth);
    Sum sums[FEATURE_COUNT] = {0};
    for (int slot = GRID_MARGIN; slot < net.end; slot += GRID_LANES) {
        const Lanes here = grid_load(&net, slot);
        const Lanes share = share_at(&grids, terrain, slot);
        const FineFeatures fine = fine_features(state, terrain, &grids, slot);
        sum_add(&sums[FEATURE_LIKELY], here * grid_load(&grids.relative, slot));
        sum_add(&sums[FEATURE_SUPPORT], grid_around(&net, slot) * share);
        sum_add(&sums[FEATURE_SOLE_SUPPORT], grid_around(&net, slot) * share * share);
        sum_add(&sums[FEATURE_HOLES], here * grid_around(&grids.holes, slot));
        sum_add(&sums[FEATURE_WIDE_HOLES], here * grid_around(&grids.wide_holes, slot));
        sum_add(&sums[FEATURE_SCARCITY],
                here * approx_log2_lanes(grid_around(&grids.appeal, slot)));
        sum_add(&sums[FEATURE_EXPOSURE], here * grid_load(&terrain->exposure, slot));
        sum_add(&sums[FEATURE_TRAIL], here * fine.trail);
        sum_add(&sums[FEATURE_CROWD], here * fine.crowd);
        sum_add(&sums[FEATURE_CORNER], here * fine.corner);
        sum_add(&sums[FEATURE_OFF_CENTRE], here * fine.off_centre);
        sum_add(&sums[FEATURE_SHOT_GAP], here * fine.shot_gap);
    }
    Features slopes;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        slopes.values[i] = sum_total(sums[i]);
    }
    features_add(slopes.values, grid_dot(&net, &terrain->colour), colour_features(state).values);
    return slopes;
}
