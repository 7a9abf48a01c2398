/* subhunt/grid.h: a number for each cell, laid out for arithmetic on several cells at a time.
 *
 * The rows follow one another with one spare slot between them, and there is a margin before the
 * first and after the last. Those slots hold 0, so the neighbours of any slot are at fixed offsets
 * and a wall needs no test. There are as many lanes as the build's processor has, but every sum is
 * taken in the same order, so results are the same to the bit with any processor and optimiser. */
#pragma once

#include "base/macros.h"
#include "subhunt/rules.h"

#include <string.h>

#ifdef __AVX2__
enum { GRID_LANES = 8 };
#else
enum { GRID_LANES = 4 };
#endif

enum {
    SUM_LANES = 4,
    GRID_MARGIN = SUBHUNT_MAX_SIZE + SUM_LANES,
    GRID_SLOTS = GRID_MARGIN + SUBHUNT_MAX_SIZE * (SUBHUNT_MAX_SIZE + 1) + GRID_MARGIN,
};

/* Added to a divisor that is 0 only where the dividend is 0 too. */
#define GRID_TINY 1e-30F

typedef float Lanes
    __attribute__((vector_size(GRID_LANES * sizeof(float)), aligned(sizeof(float))));
typedef int32_t LaneMask __attribute__((vector_size(sizeof(Lanes))));

/* A sum that is under way. Slot n of a grid goes into lane n % SUM_LANES. */
typedef float Sum __attribute__((vector_size(SUM_LANES * sizeof(float))));

typedef struct {
    int size;
    int end; /* the slots from GRID_MARGIN up to this one are a whole number of Lanes */
    float slots[GRID_SLOTS];
} Grid;

/* Sets the size and the margins. The caller then stores every slot between them. */
void grid_begin(Grid *grid, int size);

/* Gives every cell the same value. */
void grid_fill(Grid *grid, int size, float value);

void grid_scale(Grid *grid, float factor);

/* Adds `factor` times `more`, cell by cell. */
void grid_add(Grid *grid, float factor, const Grid *more);

float grid_sum(const Grid *grid);

/* The sum of the products, cell by cell. */
float grid_dot(const Grid *a, const Grid *b);

/* The cells whose value is above `floor`, which is not negative. */
int grid_count_above(const Grid *grid, float floor);

/* The largest value, or 0 if none is positive. */
float grid_peak(const Grid *grid);

/* The index of the weight in which the point `left` falls, if they are laid end to end. Rounding
 * may carry the point past the end, and then it is the last weight that is positive. */
int weight_at(const float *weights, int count, float left);

/* A cell, or a step from `from`, drawn in proportion to its weight. Some weight must be positive.
 */
Cell grid_pick(const Grid *weights, Rng *rng);
Direction grid_pick_step(const Grid *weights, Cell from, Rng *rng);

static inline int grid_slot(const Grid *grid, Cell cell)
{
    return GRID_MARGIN + cell.y * (grid->size + 1) + cell.x;
}

/* `cell` may be one step off the board, where the value is 0. */
static inline float grid_at(const Grid *grid, Cell cell)
{
    return grid->slots[grid_slot(grid, cell)];
}

static inline void grid_set(Grid *grid, Cell cell, float value)
{
    grid->slots[grid_slot(grid, cell)] = value;
}

static inline Lanes grid_load(const Grid *grid, int slot)
{
    return *(const Lanes *)&grid->slots[slot];
}

static inline void grid_store(Grid *grid, int slot, Lanes lanes)
{
    *(Lanes *)&grid->slots[slot] = lanes;
}

/* For each lane the sum of its four neighbours. It is not 0 in the spare slots. */
static inline Lanes grid_around(const Grid *grid, int slot)
{
    const int row = grid->size + 1;
    return (grid_load(grid, slot - 1) + grid_load(grid, slot + 1)) +
           (grid_load(grid, slot - row) + grid_load(grid, slot + row));
}

static inline float grid_around_cell(const Grid *grid, Cell cell)
{
    return grid_around(grid, grid_slot(grid, cell))[0];
}

/* How far each lane's slot is from that of the first cell. */
static inline Lanes grid_indices(int slot)
{
    static const float counting[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return *(const Lanes *)counting + (float)(slot - GRID_MARGIN);
}

/* The row of each lane's cell. */
static inline Lanes grid_rows(const Grid *grid, int slot)
{
    const Lanes rows = (grid_indices(slot) + 0.5F) * (1 / (float)(grid->size + 1));
    return __builtin_convertvector(__builtin_convertvector(rows, LaneMask), Lanes);
}

static inline Lanes lanes_of(float value)
{
    return value - (Lanes){0};
}

/* `lanes` where the comparison holds, and 0 elsewhere. */
static inline Lanes lanes_where(LaneMask comparison, Lanes lanes)
{
    return (Lanes)(comparison & (LaneMask)lanes);
}

/* 1 where a lane is positive, and 0 elsewhere. */
static inline Lanes lanes_positive(Lanes lanes)
{
    return lanes_where(lanes > 0, lanes_of(1));
}

static inline Lanes lanes_max(Lanes a, Lanes b)
{
    for (int lane = 0; lane < GRID_LANES; lane++) {
        a[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    }
    return a;
}

static inline Lanes lanes_abs(Lanes lanes)
{
    return (Lanes)((LaneMask)lanes & INT32_MAX);
}

static inline float lanes_peak(Lanes lanes)
{
    Sum parts[GRID_LANES / SUM_LANES];
    memcpy(parts, &lanes, sizeof parts);
    Sum peaks = parts[0];
#pragma GCC unroll 2
    for (size_t part = 1; part < COUNT_OF(parts); part++) {
        for (int lane = 0; lane < SUM_LANES; lane++) {
            peaks[lane] = peaks[lane] > parts[part][lane] ? peaks[lane] : parts[part][lane];
        }
    }
    return MAX(MAX(peaks[0], peaks[1]), MAX(peaks[2], peaks[3]));
}

static inline void sum_add(Sum *sum, Lanes lanes)
{
    Sum parts[GRID_LANES / SUM_LANES];
    memcpy(parts, &lanes, sizeof parts);
#pragma GCC unroll 2
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        *sum += parts[part];
    }
}

static inline float sum_total(Sum sum)
{
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* The total of lanes that hold whole numbers, for which the order does not matter. */
static inline float lanes_count(Lanes counts)
{
    Sum sum = {0};
    sum_add(&sum, counts);
    return sum_total(sum);
}
