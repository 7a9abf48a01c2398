/* The portable kernel, which is also the plain twin that tests compare the others with. */
#include "bulls/split/kernel.h"

#include "bulls/split/avx2.h"

#include <string.h>

static void count_groups(const GuessPool *pool, const FamilyRows *candidates, int count,
                         GroupSizes *groups)
{
    for (int block = 0; block < pool_family_block_count(pool); block++) {
        const uint8_t *holds = (const uint8_t *)&pool->family_blocks[block];
        groups[block] = (GroupSizes){0};
        for (int i = 0; i < count; i++) {
            uint8_t shared[BLOCK_LANES] = {0};
            for (int place = 0; place < pool->digits; place++) {
                const uint8_t *row = holds + candidates[i].offsets[place];
                for (int lane = 0; lane < BLOCK_LANES; lane++) {
                    shared[lane] = (uint8_t)(shared[lane] + row[lane]);
                }
            }
            for (int lane = 0; lane < BLOCK_LANES; lane++) {
                groups[block].of[pool->digits - shared[lane]][lane]++;
            }
        }
    }
}

static void count_parts(const KernelGroup *group, const GuessBlock *block, int digits,
                        uint32_t sizes[][BLOCK_LANES])
{
    memset(sizes, 0, ((size_t)group->shared + 1) * sizeof sizes[0]);
    for (int i = 0; i < group->count; i++) {
        uint8_t bulls[BLOCK_LANES] = {0};
        for (int place = 0; place < digits; place++) {
            const uint8_t digit = (uint8_t)group->members[i]->digits[place];
            for (int lane = 0; lane < BLOCK_LANES; lane++) {
                bulls[lane] = (uint8_t)(bulls[lane] + (block->digits[place][lane] == digit));
            }
        }
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            sizes[bulls[lane]][lane]++;
        }
    }
}

static LaneSet split_portable(const KernelTask *task, const GuessBlock *block, uint32_t limit,
                              PartSizes *parts)
{
    const PartCost *cost = task->cost;
    SplitScore scores[BLOCK_LANES] = {0};
    LaneSet lanes = block->lanes;
    for (int i = 0; i < task->group_count && lanes != 0; i++) {
        const KernelGroup *group = &task->groups[i];
        uint32_t(*sizes)[BLOCK_LANES] = &parts->sizes[group->first_part];
        count_parts(group, block, task->digits, sizes);
        for (LaneSet rest = lanes; rest != 0; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest);
            for (int bulls = 0; bulls <= group->shared; bulls++) {
                const uint32_t part = cost->rough_costs[sizes[bulls][lane]];
                scores[lane] = part_cost_join(cost, scores[lane], part);
            }
            if (part_cost_join(cost, scores[lane], group->floor_rest) > limit) {
                lanes &= ~(1U << lane);
            }
        }
    }
    return lanes;
}

const Kernel *kernel_select(Simd simd)
{
    static const Kernel portable = {count_groups, split_portable, NULL};
#ifdef AVX2
    if (simd != SIMD_SCALAR && cpu_has_avx2()) {
        return &kernel_avx2;
    }
#endif
    return simd == SIMD_AVX2 ? NULL : &portable;
}
