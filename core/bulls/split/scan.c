#include "bulls/split/scan.h"

#include "bulls/split/kernel_small_avx2.h"
#include "bulls/split/splitter.h"

#include <assert.h>
#include <stdlib.h>

enum { BLOCK_WORK = 32 }; /* what a block costs, apart from its candidates */

struct Scanner {
    FamilyFloors floors;
    Splitter splitter;
    SmallSet small_set;
    const SmallKernel *avx2; /* or NULL */
    int floor_shift;         /* how many low bits of a score the floors leave out */
    bool small;              /* the candidates are in `small_set`, and not in `splitter` */
};

Scanner *scan_open(int capacity, Simd simd)
{
    Scanner *scanner = aligned_alloc(_Alignof(Scanner), sizeof *scanner);
    if (!scanner) {
        return NULL;
    }
    const Kernel *kernel = kernel_select(simd);
    scanner->avx2 = kernel->small;
    if (!splitter_open(&scanner->splitter, capacity, kernel)) {
        scan_close(scanner);
        return NULL;
    }
    return scanner;
}

void scan_close(Scanner *scanner)
{
    if (scanner) {
        splitter_close(&scanner->splitter);
        free(scanner);
    }
}

size_t scan_bytes(int capacity)
{
    return sizeof(Scanner) + (size_t)capacity * SPLITTER_CANDIDATE_BYTES;
}

/* Floors have 16 bits, so that a vector unit finds the lowest fast. Those of a linear cost keep
 * the small kernel's scale, and saturate. Any other cost is scaled down to fit. */
static void load_splitter(Scanner *scanner, const Scan *scan)
{
    const PartCost *cost = scan->cost;
    Splitter *splitter = &scanner->splitter;
    splitter_load(splitter, scan->pool, scan->candidates, cost);
    int shift = 0;
    while (cost->linear.bend_count == 0 &&
           cost->rough_costs[splitter->count] >> shift >= FLOOR_NONE) {
        shift++;
    }
    scanner->floor_shift = cost->shift + shift;
    for (int block = 0; block < pool_family_block_count(scan->pool); block++) {
        uint32_t floors[BLOCK_LANES];
        splitter_floors(splitter, block, floors);
        uint16_t *out = &scanner->floors.of[(size_t)block * BLOCK_LANES];
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            out[lane] = (uint16_t)MIN(floors[lane] >> shift, FLOOR_NONE - 1);
        }
        for (int lane = 0; scan->candidates_only && lane < BLOCK_LANES; lane++) {
            out[lane] = splitter->groups[block].of[0][lane] > 0 ? out[lane] : FLOOR_NONE;
        }
    }
}

/* The portable twin of SmallKernel's take_lowest. */
static int take_lowest(FamilyFloors *floors)
{
    uint16_t lowest = FLOOR_NONE;
    for (int family = 0; family < floors->count; family++) {
        lowest = floors->of[family] < lowest ? floors->of[family] : lowest;
    }
    floors->taken_count = 0;
    for (int first = 0; first < floors->count; first += BLOCK_LANES) {
        LaneSet lanes = 0;
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            if (floors->of[first + lane] == lowest) {
                floors->of[first + lane] = FLOOR_NONE;
                lanes |= 1U << lane;
            }
        }
        floors->taken[floors->taken_count] = (FamilySet){(unsigned)first, lanes};
        floors->taken_count += lanes != 0;
    }
    return lowest;
}

ALWAYS_INLINE void hand_over(Scan *scan, const GuessBlock *block, int lane, SplitScore score,
                             bool is_candidate)
{
    if (score <= scan->limit && (is_candidate || !scan->candidates_only)) {
        scan->take(
            scan, (ScoredGuess){block_guess(block, scan->pool->digits, lane), score, is_candidate});
    }
}

ALWAYS_INLINE void hand_over_small(Scan *scan, const GuessBlock *block, int lane,
                                   const SmallScores *scores)
{
    hand_over(scan, block, lane, scores->of[lane], scores->candidates >> lane & 1U);
}

/* The best guess goes first, since most callers then want no other, and doubts need no settling. */
static void scan_small_block(Scanner *scanner, Scan *scan, unsigned family, const GuessBlock *block)
{
    SmallSet *set = &scanner->small_set;
    const LinearCost *cost = &scan->cost->linear;
    SmallScores scores;
    LaneSet lanes = scanner->avx2->sketch(set, family, block, cost, scan->limit, &scores);
    if (lanes != 0 && !(scores.doubtful >> scores.best & 1U)) {
        hand_over_small(scan, block, scores.best, &scores);
        lanes = scores.of[scores.best] <= scan->limit ? lanes & ~(1U << scores.best) : 0;
    }
    if (lanes != 0 && scores.doubtful != 0) {
        lanes &= scanner->avx2->filter(set, family, block, cost, scan->limit, &scores);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        hand_over_small(scan, block, __builtin_ctz(lanes), &scores);
    }
}

static void scan_block(Splitter *splitter, Scan *scan, const GuessBlock *block, SplitScore limit)
{
    for (LaneSet rest = splitter_filter(splitter, block, limit); rest != 0; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        hand_over(scan, block, lane, splitter_score(splitter, lane),
                  splitter_is_candidate(splitter, lane));
    }
}

ALWAYS_INLINE SplitScore limit_for(const Scanner *scanner, const Scan *scan, unsigned index,
                                   const GuessBlock *block)
{
    return scan->limit - (!scanner->small && scan->wants_ties &&
                          !scan->wants_ties(scan, &scan->pool->families[index], block,
                                            splitter_group_size(&scanner->splitter, index, 0) > 0));
}

static void scan_family(Scanner *scanner, Scan *scan, unsigned index, SplitScore floor)
{
    const GuessFamily *family = &scan->pool->families[index];
    if ((floor >= scan->limit && floor > limit_for(scanner, scan, index, NULL)) ||
        !scan->wants_family(scan, family)) {
        return;
    }
    if (!scanner->small) {
        splitter_group(&scanner->splitter, index);
    }
    const int work = MIN(scan->candidates.count, scanner->splitter.capacity) + BLOCK_WORK;
    for (int i = 0; i < family->block_count && floor <= scan->limit; i++) {
        const SplitScore limit = limit_for(scanner, scan, index, &family->blocks[i]);
        if (scan->budget && !budget_spend(scan->budget, work)) {
            scan->limit = -1;
        } else if (scanner->small) {
            scan_small_block(scanner, scan, index, &family->blocks[i]);
        } else if (floor <= limit) {
            scan_block(&scanner->splitter, scan, &family->blocks[i], limit);
        }
    }
}

void scan_run(Scanner *scanner, Scan *scan)
{
    assert(scan->candidates.count > 0);
    const SmallKernel *avx2 = scanner->avx2;
    const GuessPool *pool = scan->pool;
    FamilyFloors *floors = &scanner->floors;
    floors->count = pool_family_block_count(pool) * BLOCK_LANES;
    scanner->small = avx2 && scan->cost->linear.bend_count > 0 &&
                     scan->candidates.count <= SMALL_KERNEL_MAX_CANDIDATES &&
                     pool->group_count <= SMALL_KERNEL_MAX_GROUPS;
    if (scanner->small) {
        scanner->small_set.candidates_only = scan->candidates_only;
        avx2->load(&scanner->small_set, pool, scan->candidates, &scan->cost->linear, floors);
        scanner->floor_shift = 0;
    } else {
        load_splitter(scanner, scan);
    }
    for (int family = pool->family_count; family < floors->count; family++) {
        floors->of[family] = FLOOR_NONE;
    }
    /* Every family that is left has a higher floor than the last, so one that met the limit ends
     * the scan. */
    for (SplitScore floor = -1; floor < scan->limit;) {
        const int lowest = (avx2 ? avx2->take_lowest : take_lowest)(floors);
        if (lowest == FLOOR_NONE) {
            break;
        }
        floor = (SplitScore)lowest << scanner->floor_shift;
        for (int i = 0; i < floors->taken_count && floor <= scan->limit; i++) {
            const FamilySet taken = floors->taken[i];
            for (LaneSet rest = taken.lanes; rest != 0 && floor <= scan->limit; rest &= rest - 1) {
                scan_family(scanner, scan, taken.first + (unsigned)__builtin_ctz(rest), floor);
            }
        }
    }
}
