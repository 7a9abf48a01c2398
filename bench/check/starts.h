/* bench/check/starts.h: whether the subs start on random cells of one board. Pure.
 *
 * The player's cell is shown. The foe's is not, but a first shot, which comes before the foe's
 * first turn, hits 1 time in as many as there are cells, however its target is chosen. Those shots
 * are tallied by the target's cell, row and column in several frames of reference. */
#pragma once

#include "base/error.h"
#include "bench/check/odds.h"
#include "subhunt/rules.h"

enum {
    START_BOARDS = 3, /* that share the false alarms */
    START_FRAMES = 3,
    SMALLEST_BOARD_CELLS = SUBHUNT_MIN_SIZE * SUBHUNT_MIN_SIZE,
};

typedef struct {
    OddsTally cells[SUBHUNT_MAX_CELLS];
    OddsTally rows[SUBHUNT_MAX_SIZE];
    OddsTally columns[SUBHUNT_MAX_SIZE];
} BoardTallies;

/* Set `size`, and zero the rest. */
typedef struct {
    int size;
    int games;
    BoardTallies player;
    BoardTallies foe[START_FRAMES];
    OddsTally shared; /* the shots at the player's own cell */
    /* On the smallest board, by the player's cell and the target. This shows any dependence. */
    OddsTally pairs[SMALLEST_BOARD_CELLS][SMALLEST_BOARD_CELLS];
} StartRecord;

/* The target of a first shot: the player's own cell, or the one about which the shots so far raise
 * the most doubt. Mix these with shots at random cells. */
Cell starts_choose_target(StartRecord *record, Cell player, Rng *rng);

/* These return false if chance no longer explains the starts, and then say why. */
bool starts_add_player(StartRecord *record, Cell player, Error *error);
bool starts_add_shot(StartRecord *record, Cell player, Cell target, bool hit, Error *error);
