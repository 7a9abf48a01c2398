#include "subhunt/players/ace/approx.h"
#include "subhunt/players/ace/flatten.h"
#include "subhunt/players/ace/greedy_detector.h"
#include "subhunt/players/ace/tactics.h"

#include "tests/support/expect.h"

#include <math.h>

static void step_flat(PublicState *state, const Terrain *terrain, const Grid *scores)
{
    Grid appeal;
    flatten_step(&state->belief.odds, terrain, scores, 21, &appeal);
    public_state_step(state, terrain, &appeal);
}

Test(flatten, a_sub_that_was_hit_at_sea_spreads_evenly_over_4_9_and_16_cells)
{
    Terrain terrain;
    PublicState state;
    terrain_start(&terrain, 7);
    public_state_start(&state, &terrain, 5);
    public_state_shot(&state, &terrain, (Event){EVENT_HIT, {3, 3}});
    cr_expect(public_state_is_certain(&state) && state.lives == 4 && state.chase == 1 &&
              state.opening == 0);
    for (int steps = 1; steps <= 3; steps++) {
        const float cells = (float)((steps + 1) * (steps + 1));
        cr_expect_float_eq(state.next_room, cells, 1e-3);
        step_flat(&state, &terrain, NULL);
        cr_expect_float_eq(state.peak * cells, 1, 0.005);
    }
}

Test(flatten, it_fills_holes_and_follows_a_tilt)
{
    Terrain terrain;
    PublicState state;
    terrain_start(&terrain, 6);
    public_state_start(&state, &terrain, 5);
    public_state_shot(&state, &terrain, (Event){EVENT_MISS, {2, 2}});
    public_state_shot(&state, &terrain, (Event){EVENT_MISS, {2, 3}});
    public_state_shot(&state, &terrain, (Event){EVENT_MISS, {2, 3}});
    cr_expect(state.misses == 2 && state.waste > 0);
    Grid scores;
    grid_fill(&scores, 6, 0);
    grid_set(&scores, (Cell){4, 4}, logf(2));
    step_flat(&state, &terrain, &scores);
    cr_expect_float_eq(belief_odds(&state.belief, (Cell){2, 3}), 0.5 / 18, 2e-4);
    cr_expect_float_eq(belief_odds(&state.belief, (Cell){2, 2}), 0.5 / 17.5, 2e-4);
    cr_expect_float_eq(belief_odds(&state.belief, (Cell){4, 4}), 0.25 / 17.5, 2e-4);
}

Test(flatten, a_sweep_that_no_mix_can_answer_leaves_sound_odds)
{
    Terrain terrain;
    PublicState state;
    terrain_start(&terrain, 16);
    public_state_start(&state, &terrain, 1);
    for (int i = 0; i < 255; i++) {
        public_state_shot(&state, &terrain, (Event){EVENT_MISS, cell_at_index(i, 16)});
        if (i % 60 == 59) {
            const float reachable = state.light.next_cells + state.dark.next_cells;
            step_flat(&state, &terrain, NULL);
            cr_expect_float_eq(grid_sum(&state.belief.odds), 1, 1e-4);
            cr_expect_eq(state.light.cells + state.dark.cells, reachable);
        }
    }
}

/* How much more a cell scores than the top left corner, by one weight alone. */
static float score_by(CellWeight weight, const PublicState *state, const Terrain *terrain,
                      Cell cell)
{
    float weights[CELL_WEIGHT_COUNT] = {0};
    weights[weight] = 1;
    Grid scores;
    tactics_score_cells(state, terrain, weights, NULL, &scores);
    return grid_at(&scores, cell) - grid_at(&scores, (Cell){0, 0});
}

Test(tactics, a_hole_counts_by_the_paths_that_lead_to_it)
{
    Terrain terrain;
    PublicState state;
    terrain_start(&terrain, 11);
    public_state_start(&state, &terrain, 5);
    public_state_shot(&state, &terrain, (Event){EVENT_MISS, {5, 5}});
    cr_expect_float_eq(score_by(CELL_HOLES, &state, &terrain, (Cell){6, 6}), 2 / 4.0, 1e-5);
    cr_expect_float_eq(score_by(CELL_HOLES, &state, &terrain, (Cell){7, 5}), 1 / 4.0, 1e-5);
    cr_expect_float_eq(score_by(CELL_HOLES, &state, &terrain, (Cell){6, 5}), 0, 1e-5);
    cr_expect_float_eq(score_by(CELL_HOLES, &state, &terrain, (Cell){7, 7}), 0, 1e-5);
    cr_expect_float_eq(score_by(CELL_WIDE_HOLES, &state, &terrain, (Cell){7, 7}), 6 / 64.0, 1e-5);
}

Test(tactics, the_start_cell_matters_less_with_each_step_and_not_at_all_after_a_hit)
{
    Terrain terrain;
    PublicState state;
    terrain_start(&terrain, 7);
    public_state_start(&state, &terrain, 5);
    const Cell middle = {3, 3};
    const float at_first = score_by(CELL_FRESH_EXPOSURE, &state, &terrain, middle);
    cr_expect_lt(at_first, 0);
    step_flat(&state, &terrain, NULL);
    cr_expect_float_eq(score_by(CELL_FRESH_EXPOSURE, &state, &terrain, middle), at_first / 2, 1e-5);
    public_state_shot(&state, &terrain, (Event){EVENT_HIT, middle});
    cr_expect_eq(score_by(CELL_FRESH_EXPOSURE, &state, &terrain, middle), 0);
}

Test(cell_features, each_slope_is_what_a_unit_of_that_weight_adds)
{
    Rng rng = rng_from_seed(1);
    Terrain terrain;
    PublicState state;
    Grid worth;
    terrain_start(&terrain, 6);
    public_state_start(&state, &terrain, 5);
    grid_fill(&worth, 6, 0);
    for (int i = 0; i < 36; i++) {
        grid_set(&worth, cell_at_index(i, 6), (float)rng_unit(&rng));
    }
    for (int i = 1; i < 14; i++) {
        public_state_shot(&state, &terrain, (Event){EVENT_MISS, cell_random(6, &rng)});
        if (i % 5 == 0) {
            public_state_flee(&state, &terrain, &worth);
            step_flat(&state, &terrain, NULL);
        }
    }
    const Features slopes = cell_features_slopes(&state, &terrain, &worth);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        Features weights = {0};
        weights.values[i] = 1;
        Grid scores;
        cell_features_score(&state, &terrain, &weights, &scores);
        cr_expect_neq(slopes.values[i], 0, "%d", i);
        cr_expect_float_eq(slopes.values[i], grid_dot(&scores, &worth), 1e-4, "%d", i);
    }
}

Test(public_state, a_trail_lies_next_to_the_threatened_cell_until_a_hit)
{
    Terrain terrain;
    PublicState state;
    Grid threat;
    terrain_start(&terrain, 7);
    public_state_start(&state, &terrain, 5);
    grid_fill(&threat, 7, 3);
    public_state_flee(&state, &terrain, &threat);
    cr_expect_float_eq(grid_at(&state.trail, (Cell){2, 3}), 0, 0.01);
    grid_set(&threat, (Cell){3, 3}, 100);
    public_state_flee(&state, &terrain, &threat);
    cr_expect_gt(grid_at(&state.trail, (Cell){2, 3}), 1);
    cr_expect_lt(grid_at(&state.trail, (Cell){3, 3}), 0);
    public_state_shot(&state, &terrain, (Event){EVENT_HIT, {2, 3}});
    cr_expect_eq(grid_dot(&state.trail, &state.trail), 0);
}

Test(approx, log2_and_exp_are_close_and_stay_in_range)
{
    double worst = 0;
    for (int i = 1; i < 3000; i++) {
        worst = fmax(worst, fabs(approx_log2((float)i / 100) - log2(i / 100.0)));
    }
    cr_expect_lt(worst, 0.01);
    const Lanes powers = approx_exp((Lanes){-1e9F, 0, 1, 1e9F});
    cr_expect(isnormal(powers[0]) && powers[1] == 1 && isnormal(powers[3]));
    cr_expect_float_eq(powers[2], M_E, 0.05);
}

/* We step, and then the foe misses at the cell that a tracker would pick. */
static void step_under_greedy_fire(GreedyDetector *detector, Belief *tracker, Rng *rng)
{
    Grid weights;
    belief_random_step(tracker);
    belief_likeliest(tracker, &weights);
    const View view = {.own.kind = EVENT_MOVED, .foe = {EVENT_MISS, grid_pick(&weights, rng)}};
    belief_shot(tracker, view.foe);
    greedy_detector_observe(detector, &view);
}

Test(greedy_detector, its_evidence_grows_with_each_greedy_shot_and_one_other_ends_it_for_good)
{
    Rng rng = rng_from_seed(1);
    GreedyDetector detector;
    Belief tracker;
    Grid doomed;
    Grid expected;
    greedy_detector_start(&detector, 7);
    belief_start(&tracker, 7);
    step_under_greedy_fire(&detector, &tracker, &rng);
    cr_expect_not(greedy_detector_foresee(&detector, false, &doomed));
    for (int i = 0; i < 6; i++) {
        step_under_greedy_fire(&detector, &tracker, &rng);
    }
    cr_assert(greedy_detector_foresee(&detector, false, &doomed));
    belief_likeliest(&tracker, &expected);
    cr_expect_eq(grid_dot(&doomed, &expected), grid_sum(&doomed));

    const View stray = {.foe = {EVENT_MISS, {0, 0}}};
    greedy_detector_observe(&detector, &stray);
    belief_shot(&tracker, stray.foe);
    for (int i = 0; i < 20; i++) {
        step_under_greedy_fire(&detector, &tracker, &rng);
    }
    cr_expect_not(greedy_detector_foresee(&detector, false, &doomed));
}
