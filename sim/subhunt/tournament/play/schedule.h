/* sim/subhunt/tournament/play/schedule.h: the games that a tournament still lacks, in their order.
 *
 * In rounds, each pair plays one game in turn, so a run that stops early is still balanced. That
 * needs every entrant to play from the first game to the last. Otherwise the games come in blocks:
 * each pair plays all that it lacks at once. The entrants are taken a band at a time, and each of
 * the others in turn meets the whole band, so a worker needs only a few bots running.
 *
 * The order depends on nothing but the standings. A schedule that is made again, after a kill or
 * when a bot is set aside, is thus the rest of the one before. */
#pragma once

#include "sim/jobs/job.h"
#include "sim/subhunt/tournament/standings.h"

enum { SCHEDULE_BAND = 8 };

typedef struct {
    int64_t first_index;
    Fixture first;
} ScheduleBlock;

/* It is flat, so that it can be part of a job's settings. */
typedef struct {
    JobRange games;
    bool watched;             /* whether the standings want the moves of built-in games */
    bool plays[MAX_ENTRANTS]; /* neither retired nor set aside */
    size_t block_count;       /* 0 if the games come in rounds */
    ScheduleBlock blocks[];
} Schedule;

/* The caller frees it. */
Schedule *schedule_plan(const Standings *standings, Error *error);

bool schedule_count_missing(const Standings *standings, int64_t *missing, Error *error);

/* Whether all games so far, and the next one, come in rounds. */
bool schedule_is_in_rounds(const Standings *standings);

/* Whether a stored game with this fixture can be the next one. */
bool schedule_allows(const Standings *standings, Fixture fixture);

size_t schedule_size(const Schedule *schedule);

Fixture schedule_fixture(const Schedule *schedule, const Settings *settings, int64_t index);
