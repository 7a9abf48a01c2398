#include "bench/check/whereabouts.h"

#include "base/macros.h"

void whereabouts_begin(Whereabouts *sub, int size)
{
    sub->size = size;
    for (int i = 0; i < size * size; i++) {
        sub->chances[i] = 1.0 / (size * size);
    }
}

void whereabouts_note_step(Whereabouts *sub)
{
    const int size = sub->size;
    Whereabouts after = {.size = size};
    for (int i = 0; i < size * size; i++) {
        const Cell from = cell_at_index(i, size);
        const Steps steps = steps_from(from, size);
        const double share = sub->chances[i] / steps.count;
        for (int j = 0; j < steps.count && share > 0; j++) {
            after.chances[cell_index(cell_step(from, steps.items[j]), size)] += share;
        }
    }
    *sub = after;
}

bool whereabouts_note_shot(Whereabouts *sub, Cell target, bool hit)
{
    const int cells = sub->size * sub->size;
    double total = 0;
    for (int i = 0; i < cells; i++) {
        sub->chances[i] *= (i == cell_index(target, sub->size)) == hit;
        total += sub->chances[i];
    }
    if (total == 0) {
        whereabouts_begin(sub, sub->size);
        return false;
    }
    for (int i = 0; i < cells; i++) {
        sub->chances[i] /= total;
    }
    return true;
}

double whereabouts_chance(const Whereabouts *sub, Cell cell)
{
    return sub->chances[cell_index(cell, sub->size)];
}

double whereabouts_best_chance(const Whereabouts *sub)
{
    double best = 0;
    for (int i = 0; i < sub->size * sub->size; i++) {
        best = MAX(best, sub->chances[i]);
    }
    return best;
}

int whereabouts_list(const Whereabouts *sub, Cell cells[SUBHUNT_MAX_CELLS])
{
    int count = 0;
    for (int i = 0; i < sub->size * sub->size; i++) {
        if (sub->chances[i] > 0) {
            cells[count++] = cell_at_index(i, sub->size);
        }
    }
    return count;
}
