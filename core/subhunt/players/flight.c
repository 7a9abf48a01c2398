#include "subhunt/players/flight.h"

Steps flight_steps(Cell at, Cell hit_at, int size)
{
    const Steps legal = steps_from(at, size);
    Steps away = {0};
    for (int i = 0; i < legal.count; i++) {
        if (cell_distance(cell_step(at, legal.items[i]), hit_at) > cell_distance(at, hit_at)) {
            away.items[away.count++] = legal.items[i];
        }
    }
    return away.count > 0 ? away : legal;
}
