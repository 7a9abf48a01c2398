#include "subhunt/players/flight.h"

#include "base/macros.h"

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

void flight_move_chances(void *memory, const View *view, Grid *chances)
{
    const Flight *flight = memory;
    grid_fill(chances, view->rules.size,
              flight->turns_left > 0 ? (float)FLIGHT_STEPS / FLIGHT_STEPS_OUT_OF : 0);
}

void flight_steer(void *memory, const View *view, Grid *appeal)
{
    /* A step away outweighs a step back by more than a float can tell. */
    static const float by_distance[FLIGHT_TURNS + 1] = {1, 0x1p13F, 0x1p26F, 0x1p39F};
    const Flight *flight = memory;
    const int size = view->rules.size;
    grid_fill(appeal, size, 0);
    for (Cell cell = {0}; cell.y < size; cell.y++) {
        for (cell.x = 0; cell.x < size; cell.x++) {
            const int distance = cell_distance(cell, flight->hit_at);
            grid_set(appeal, cell, by_distance[MIN(distance, FLIGHT_TURNS)]);
        }
    }
}
