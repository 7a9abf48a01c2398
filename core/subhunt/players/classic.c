/* classic: runs when it is hit, follows up its own hits, and otherwise fires at random. */
#include "subhunt/players/flight.h"
#include "subhunt/roster.h"

enum { CHASE_TURNS = 2 };

typedef struct {
    Flight flight;
    Cell scored_at;
    int chase_turns_left;
} Classic;

static Cell chase_target(Cell scored_at, int size, Rng *dice)
{
    if (rng_chance(dice, 1, 4)) {
        return scored_at;
    }
    const Steps steps = steps_from(scored_at, size);
    return cell_step(scored_at, steps_pick(&steps, dice));
}

static Action choose(void *memory, const View *view, Rng *dice)
{
    Classic *classic = memory;
    if (view->own.kind == EVENT_HIT) {
        classic->scored_at = view->own.target;
        classic->chase_turns_left = CHASE_TURNS;
    }
    /* A turn spent running still counts as one of the chase. */
    const bool chasing = classic->chase_turns_left > 0;
    classic->chase_turns_left -= chasing;

    Direction direction = DIRECTION_LEFT;
    if (flight_choose(&classic->flight, view, dice, &direction)) {
        return action_move(direction);
    }
    const int size = view->rules.size;
    return action_fire(chasing ? chase_target(classic->scored_at, size, dice)
                               : cell_random(size, dice));
}

const Player player_classic = {
    .name = "classic",
    .summary = "runs when hit, and follows up its own hits",
    .version = 1,
    .memory_size = sizeof(Classic),
    .choose = choose,
};
