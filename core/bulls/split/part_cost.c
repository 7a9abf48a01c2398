#include "bulls/split/part_cost.h"

#include "bulls/bound.h"

#include <assert.h>
#include <stdlib.h>

/* Deals out a group to its parts in turn, which keeps the split as even as it can be. In group 0
 * one part is the winning one, and holds a single candidate. */
static void fill_floors(PartCost *cost, int digits, int group)
{
    const SplitScore *costs = cost->costs;
    int parts = bound_answers_sharing(digits, digits - group);
    int count = 1;
    SplitScore sum = 0;
    if (group == 0) {
        parts--;
        sum = costs[1];
        cost->floors[0][group] = part_cost_rough(cost, cost->linear.miss);
        cost->floors[count++][group] = part_cost_rough(cost, sum);
    }
    for (int largest = 1; parts > 0 && count <= cost->capacity; largest++) {
        for (int part = 0; part < parts && count <= cost->capacity; part++) {
            sum += costs[largest] - costs[largest - 1];
            cost->floors[count++][group] =
                part_cost_rough(cost, cost->kind == COST_LARGEST ? costs[largest] : sum);
        }
    }
}

static bool fill_tables(PartCost *cost, CostFunction *function, int digits)
{
    assert(cost->capacity > 0);
    const size_t sizes = (size_t)cost->capacity + 1;
    cost->costs = calloc(sizes, sizeof *cost->costs);
    cost->rough_costs = calloc(sizes, sizeof *cost->rough_costs);
    cost->floors = calloc(sizes, sizeof *cost->floors);
    if (!cost->costs || !cost->rough_costs || !cost->floors) {
        return false;
    }
    SplitScore *costs = cost->costs;
    for (int size = 1; size <= cost->capacity; size++) {
        costs[size] = function ? function(size) : part_cost_linear(&cost->linear, size);
        assert(size == 1 || costs[size] - costs[size - 1] >= costs[size - 1] - costs[size - 2]);
    }
    /* No split costs more than leaving all the candidates in one part. */
    while (costs[cost->capacity] >> cost->shift > UINT32_MAX) {
        cost->shift++;
    }
    if (cost->kind == COST_SQUARES && cost->shift > 0) {
        cost->kind = COST_SUM; /* a rough cost is then no square, and must be looked up */
    }
    for (int size = 1; size <= cost->capacity; size++) {
        cost->rough_costs[size] = part_cost_rough(cost, costs[size]);
    }
    for (int group = 0; group <= digits; group++) {
        fill_floors(cost, digits, group);
    }
    return true;
}

bool part_cost_open(PartCost *cost, CostKind kind, CostFunction *function, int digits, int capacity)
{
    *cost = (PartCost){.kind = kind, .capacity = capacity};
    return fill_tables(cost, function, digits);
}

bool part_cost_open_linear(PartCost *cost, LinearCost linear, int digits, int capacity)
{
    *cost = (PartCost){.kind = COST_SUM, .linear = linear, .capacity = capacity};
    return fill_tables(cost, NULL, digits);
}

void part_cost_close(PartCost *cost)
{
    free(cost->costs);
    free(cost->rough_costs);
    free(cost->floors);
    *cost = (PartCost){0};
}
