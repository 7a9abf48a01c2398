#include "bench/check/starts.h"

#include <math.h>

enum { TALLIES_IN_FRAME = 3, MOST_TALLIES = START_FRAMES * TALLIES_IN_FRAME + 1 };

/* A frame counts the target from the corner, from the player's cell, or from the mirror image of
 * that cell. It adds the player's coordinates so many times, and wraps around at the edge. */
static const int frame_factors[START_FRAMES] = {0, -1, 1};

/* What the tallies of one shot have in common, in the order of find_tallies. */
static const char *const tally_words[MOST_TALLIES] = {
    "at one cell",
    "at one row",
    "at one column",
    "at one offset from the player",
    "at one offset from the player's row",
    "at one offset from the player's column",
    "at one offset from the player's mirror image",
    "at one offset from the mirror image of the player's row",
    "at one offset from the mirror image of the player's column",
    "from one cell at one cell",
};

/* Returns how many tallies a shot belongs to. */
static int find_tallies(StartRecord *record, Cell player, Cell target,
                        OddsTally *found[MOST_TALLIES])
{
    const int size = record->size;
    int count = 0;
    for (int i = 0; i < START_FRAMES; i++) {
        const Cell cell = {(size + target.x + frame_factors[i] * player.x) % size,
                           (size + target.y + frame_factors[i] * player.y) % size};
        found[count++] = &record->foe[i].cells[cell_index(cell, size)];
        found[count++] = &record->foe[i].rows[cell.y];
        found[count++] = &record->foe[i].columns[cell.x];
    }
    if (size == SUBHUNT_MIN_SIZE) {
        found[count++] = &record->pairs[cell_index(player, size)][cell_index(target, size)];
    }
    return count;
}

static Cell most_doubtful_target(StartRecord *record, Cell player, Rng *rng)
{
    const double tie_break = 1e-6;
    Cell best = player;
    double most = -INFINITY;
    for (int i = 0; i < record->size * record->size; i++) {
        const Cell target = cell_at_index(i, record->size);
        const double bonus = tie_break * rng_unit(rng);
        OddsTally *tallies[MOST_TALLIES];
        const int count = find_tallies(record, player, target, tallies);
        for (int j = 0; j < count; j++) {
            if (tallies[j]->evidence + bonus > most) {
                most = tallies[j]->evidence + bonus;
                best = target;
            }
        }
    }
    return best;
}

/* It takes many more shots to show that the foe is never on a cell than that it favours one. So
 * most of them go to the cell that servers are the most likely to avoid. */
Cell starts_choose_target(StartRecord *record, Cell player, Rng *rng)
{
    return rng_chance(rng, 2, 3) ? player : most_doubtful_target(record, player, rng);
}

static int tallies_on_board(int size)
{
    return size * size + 2 * size;
}

/* Adds one game to the tallies of all cells, all rows or all columns. */
static bool add_place(const StartRecord *record, OddsTally *tallies, int places, int taken,
                      const char *kind, Error *error)
{
    const int size = record->size;
    const double threshold =
        odds_threshold(START_BOARDS * tallies_on_board(size), ALARMS_PLAYER_START);
    const OddsTrial here = odds_trial(1.0 / places, true, AGAINST_TOO_MANY_OR_FEW);
    const OddsTrial elsewhere = odds_trial(1.0 / places, false, AGAINST_TOO_MANY_OR_FEW);
    for (int i = 0; i < places; i++) {
        OddsTally *tally = &tallies[i];
        odds_add(tally, i == taken ? &here : &elsewhere);
        if (tally->evidence >= threshold) {
            return error_set(error,
                             "on a board of %d by %d, the player started in one %s in %d of %d "
                             "games, where chance gives about %.1f",
                             size, size, kind, tally->hits, tally->trials, tally->expected);
        }
    }
    return true;
}

bool starts_add_player(StartRecord *record, Cell player, Error *error)
{
    const int size = record->size;
    BoardTallies *board = &record->player;
    return add_place(record, board->cells, size * size, cell_index(player, size), "cell", error) &&
           add_place(record, board->rows, size, player.y, "row", error) &&
           add_place(record, board->columns, size, player.x, "column", error);
}

static bool add_to_tally(OddsTally *tally, const OddsTrial *trial, double threshold,
                         const char *words, Error *error)
{
    odds_add(tally, trial);
    return tally->evidence < threshold ||
           error_set(error, "%d of %d first shots %s hit, where chance gives about %.1f",
                     tally->hits, tally->trials, words, tally->expected);
}

bool starts_add_shot(StartRecord *record, Cell player, Cell target, bool hit, Error *error)
{
    const int size = record->size;
    const OddsTrial trial = odds_trial(1.0 / (size * size), hit, AGAINST_TOO_MANY_OR_FEW);
    record->games++;
    bool explained =
        !cell_equal(player, target) ||
        add_to_tally(&record->shared, &trial, odds_threshold(START_BOARDS, ALARMS_SHARED_START),
                     "at the player's own cell", error);

    const int pairs = size == SUBHUNT_MIN_SIZE ? SMALLEST_BOARD_CELLS * SMALLEST_BOARD_CELLS : 0;
    const double threshold = odds_threshold(
        START_BOARDS * (START_FRAMES * tallies_on_board(size) + pairs), ALARMS_FOE_START);
    OddsTally *tallies[MOST_TALLIES];
    const int count = find_tallies(record, player, target, tallies);
    for (int i = 0; explained && i < count; i++) {
        explained = add_to_tally(tallies[i], &trial, threshold, tally_words[i], error);
    }
    return explained || error_set(error, "on a board of %d by %d, %s", size, size, error->text);
}
