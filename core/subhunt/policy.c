#include "subhunt/policy.h"

Action policy_choose(const Policy *policy, void *memory, const View *view, Rng *rng,
                     TurnOdds *turn_odds)
{
    policy->observe(memory, view);
    policy->move_chances(memory, view, &turn_odds->move_chances);
    if (rng_unit(rng) < grid_at(&turn_odds->move_chances, view->at)) {
        policy->steer(memory, view, &turn_odds->weights);
        return action_move(grid_pick_step(&turn_odds->weights, view->at, rng));
    }
    policy->aim(memory, view, &turn_odds->weights);
    return action_fire(grid_pick(&turn_odds->weights, rng));
}
