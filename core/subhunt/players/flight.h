/* subhunt/players/flight.h: running from the cell of the last hit. A zeroed Flight is at rest. */
#pragma once

#include "subhunt/view.h"

enum { FLIGHT_TURNS = 3 };

typedef struct {
    Cell hit_at;
    int turns_left;
} Flight;

/* The legal steps that lead further from `hit_at`, or all legal steps if none does. */
Steps flight_steps(Cell at, Cell hit_at, int size);

/* Call once a turn. In the three turns after a hit it says "step this way" two times in three. */
static inline bool flight_choose(Flight *flight, const View *view, Rng *dice, Direction *direction)
{
    if (view->foe.kind == EVENT_HIT) {
        *flight = (Flight){view->foe.target, FLIGHT_TURNS};
    }
    if (flight->turns_left == 0) {
        return false;
    }
    flight->turns_left--;
    if (!rng_chance(dice, 2, 3)) {
        return false;
    }
    const Steps steps = flight_steps(view->at, flight->hit_at, view->rules.size);
    *direction = steps_pick(&steps, dice);
    return true;
}
