/* bulls/split/partition.h: splits candidates by one guess, and copies out a part only on request.
 *
 * Exact search rules out most guesses by the sizes of their parts and a look at the largest one or
 * two. candidates_split sorts every part at once, and is the plain twin. */
#pragma once

#include "bulls/split/kernel.h"

/* The bytes that the answers of a list take beyond one for each candidate. */
enum { PARTITION_PADDING = 32 };

typedef struct {
    Candidates whole;       /* borrowed */
    const uint8_t *answers; /* borrowed; one for each candidate */
    /* The parts that do not win and have not been taken, in no order. Each has its size above a
     * byte with the complement of its answer, so that the greatest is the next to take. */
    uint32_t parts[KERNEL_MAX_PARTS];
    int count;
} Partition;

/* Writes the answer of each candidate. `answers` has room for the padding too. */
void partition_answers(Candidates whole, PackedCode guess, int digits, uint8_t *answers);

/* The same, and lists the parts. */
void partition_start(Partition *partition, Candidates whole, PackedCode guess, int digits,
                     uint8_t *answers);

static inline int partition_size(const Partition *partition, int index)
{
    return (int)(partition->parts[index] >> 8);
}

/* Moves the largest part that is left into `room`. Of equals it takes the one with the lowest
 * answer. */
Candidates partition_take(Partition *partition, PackedCode *room);
