#include "subhunt/policy.h"

Action policy_choose(const Policy *policy, void *memory, const View *view, Rng *dice)
{
    policy->observe(memory, view);
    Grid weights;
    if (rng_unit(dice) < policy->move_chance(memory, view)) {
        policy->steer(memory, view, &weights);
        return action_move(grid_pick_step(&weights, view->at, dice));
    }
    policy->aim(memory, view, &weights);
    return action_fire(grid_pick(&weights, dice));
}
