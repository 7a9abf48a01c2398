#include "subhunt/grid.h"

void grid_begin(Grid *grid, int size)
{
    grid->size = size;
    grid->end = GRID_MARGIN + (size * (size + 1) + GRID_LANES - 1) / GRID_LANES * GRID_LANES;
    memset(grid->slots, 0, GRID_MARGIN * sizeof(float));
    memset(&grid->slots[grid->end], 0, GRID_MARGIN * sizeof(float));
}

void grid_fill(Grid *grid, int size, float value)
{
    grid_begin(grid, size);
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        grid_store(grid, slot, lanes_of(value));
    }
    for (int y = 0; y < size; y++) {
        grid_set(grid, (Cell){size, y}, 0);
    }
    grid_store(grid, grid_slot(grid, (Cell){0, size}), lanes_of(0));
}

void grid_scale(Grid *grid, float factor)
{
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        grid_store(grid, slot, grid_load(grid, slot) * factor);
    }
}

void grid_add(Grid *grid, float factor, const Grid *more)
{
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        grid_store(grid, slot, grid_load(grid, slot) + factor * grid_load(more, slot));
    }
}

float grid_sum(const Grid *grid)
{
    Sum sum = {0};
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        sum_add(&sum, grid_load(grid, slot));
    }
    return sum_total(sum);
}

float grid_dot(const Grid *a, const Grid *b)
{
    Sum sum = {0};
    for (int slot = GRID_MARGIN; slot < a->end; slot += GRID_LANES) {
        sum_add(&sum, grid_load(a, slot) * grid_load(b, slot));
    }
    return sum_total(sum);
}

int grid_count_above(const Grid *grid, float floor)
{
    Lanes counts = {0};
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        counts += lanes_where(grid_load(grid, slot) > floor, lanes_of(1));
    }
    return (int)lanes_count(counts);
}

float grid_peak(const Grid *grid)
{
    Lanes peaks = {0};
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        peaks = lanes_max(peaks, grid_load(grid, slot));
    }
    return lanes_peak(peaks);
}

int weight_at(const float *weights, int count, float left)
{
    int chosen = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        left -= weights[i];
    }
    return chosen;
}

Cell grid_pick(const Grid *weights, Rng *rng)
{
    const float point = (float)rng_unit(rng) * grid_sum(weights);
    const int index = weight_at(&weights->slots[GRID_MARGIN], weights->end - GRID_MARGIN, point);
    return cell_at_index(index, weights->size + 1);
}

Direction grid_pick_step(const Grid *weights, Cell from, Rng *rng)
{
    float around[DIRECTION_COUNT];
    float sum = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        around[direction] = grid_at(weights, cell_step(from, (Direction)direction));
        sum += around[direction];
    }
    return (Direction)weight_at(around, DIRECTION_COUNT, (float)rng_unit(rng) * sum);
}
