/* random: tosses a coin, and then takes a random step or fires at a random cell. */
#include "subhunt/roster.h"

static Action choose(void *memory, const View *view, Rng *dice)
{
    (void)memory;
    if (rng_chance(dice, 1, 2)) {
        const Steps steps = steps_from(view->at, view->rules.size);
        return action_move(steps_pick(&steps, dice));
    }
    return action_fire(cell_random(view->rules.size, dice));
}

const Player player_random = {
    .name = "random",
    .summary = "steps or fires at random",
    .version = 1,
    .choose = choose,
};
