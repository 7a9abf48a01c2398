#include "sim/subhunt/tournament/play/schedule.h"

#include <assert.h>

static void add_block(Schedule *schedule, const Standings *standings, int a, int b)
{
    const Settings *settings = standings->settings;
    const int64_t played = results_games(standings_between(standings, a, b));
    if (standings_can_play(standings, a) && standings_can_play(standings, b) &&
        settings_pair_meets(settings, a, b) && played < settings->games_per_pair) {
        schedule->blocks[schedule->block_count++] =
            (ScheduleBlock){schedule->games.end, fixture_of(a, b, played)};
        schedule->games.end += settings->games_per_pair - played;
    }
}

static void add_blocks(Schedule *schedule, const Standings *standings)
{
    const int count = standings->settings->entrant_count;
    for (int band = 0; band < count; band += SCHEDULE_BAND) {
        for (int b = band + 1; b < count; b++) {
            for (int a = band; a < MIN(band + SCHEDULE_BAND, b); a++) {
                add_block(schedule, standings, a, b);
            }
        }
    }
}

Schedule *schedule_plan(const Standings *standings, Error *error)
{
    const Settings *settings = standings->settings;
    const size_t most = (size_t)pair_count(settings->entrant_count);
    Schedule *schedule = calloc(1, sizeof *schedule + most * sizeof(ScheduleBlock));
    if (!schedule) {
        error_out_of_memory(error);
        return NULL;
    }
    schedule->games = (JobRange){standings->games, standings->games};
    schedule->watched = standings->watching;
    if (standings_have_verdict(standings)) {
        return schedule;
    }
    if (settings->format == FORMAT_ROUNDS) {
        schedule->games.end = fixture_count_in_rounds(settings);
    } else {
        add_blocks(schedule, standings);
    }
    return schedule;
}

size_t schedule_size(const Schedule *schedule)
{
    return sizeof *schedule + schedule->block_count * sizeof(ScheduleBlock);
}

Fixture schedule_fixture(const Schedule *schedule, const Settings *settings, int64_t index)
{
    assert(index >= schedule->games.first && index < schedule->games.end);
    if (settings->format == FORMAT_ROUNDS) {
        return fixture_in_rounds(settings, index);
    }
    /* The last block that starts no later. */
    const ScheduleBlock *block = schedule->blocks;
    for (size_t left = schedule->block_count; left > 1; left -= left / 2) {
        block += block[left / 2].first_index <= index ? left / 2 : 0;
    }
    return fixture_of(block->first.seated[SEAT_FIRST], block->first.seated[SEAT_SECOND],
                      block->first.round + index - block->first_index);
}
