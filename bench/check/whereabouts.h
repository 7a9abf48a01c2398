/* bench/check/whereabouts.h: where a sub may be, by the public events of its game. Pure.
 *
 * The chances are exact for a sub that starts on a random cell and takes random legal steps, as the
 * checker's does. For any other sub, the cells with a chance above 0 are those that it can be on.
 */
#pragma once

#include "subhunt/rules.h"

typedef struct {
    int size;
    double chances[SUBHUNT_MAX_CELLS]; /* by cell_index */
} Whereabouts;

void whereabouts_begin(Whereabouts *sub, int size);
void whereabouts_note_step(Whereabouts *sub);

/* False if the sub cannot have been hit, or missed, there. It may then be anywhere again. */
bool whereabouts_note_shot(Whereabouts *sub, Cell target, bool hit);

double whereabouts_chance(const Whereabouts *sub, Cell cell);
double whereabouts_best_chance(const Whereabouts *sub);

/* Lists the cells that it can be on, and returns their number. */
int whereabouts_list(const Whereabouts *sub, Cell cells[SUBHUNT_MAX_CELLS]);
