/* sim/subhunt/tournament/play/schedule.h: the games that a tournament still lacks, in their order.
 *
 * A league plays all that a pair lacks in one block. It takes the entrants a band at a time, and
 * each of the others in turn meets the whole band. So a worker needs only a few bots at once, and
 * starts one for a band's worth of blocks.
 *
 * The order of the blocks depends on nothing but the entrants' numbers. A schedule that is made
 * again, after a kill or when an entry is set aside, is thus the rest of the one before. */
#pragma once

#include "sim/jobs/job.h"
#include "sim/subhunt/tournament/standings.h"

enum { SCHEDULE_BAND = 8 };

typedef struct {
    int64_t first_index;
    Fixture first;
} ScheduleBlock;

/* It is flat. FORMAT_ROUNDS needs no blocks. */
typedef struct {
    JobRange games;
    bool watched; /* whether the standings want the moves of built-in games */
    size_t block_count;
    ScheduleBlock blocks[];
} Schedule;

/* The caller frees it. */
Schedule *schedule_plan(const Standings *standings, Error *error);

size_t schedule_size(const Schedule *schedule);

Fixture schedule_fixture(const Schedule *schedule, const Settings *settings, int64_t index);
