#include "sim/subhunt/tournament/play/schedule.h"

#include <assert.h>

static int round_length(const Settings *settings)
{
    return settings->gauntlet ? settings->entrant_count - 1 : pair_count(settings->entrant_count);
}

/* The pairs of a round come as (0,1), (0,2) ... (1,2) ... */
static Fixture fixture_in_rounds(const Settings *settings, int64_t index)
{
    const int pairs = round_length(settings);
    int a = 0;
    int b = (int)(index % pairs) + 1;
    while (b >= settings->entrant_count) {
        a++;
        b -= settings->entrant_count - (a + 1);
    }
    return fixture_of(a, b, index / pairs);
}

bool schedule_is_in_rounds(const Standings *standings)
{
    bool in_rounds = standings->settings->order == ORDER_ROUNDS;
    for (int i = 0; in_rounds && i < standings->settings->entrant_count; i++) {
        in_rounds = standings_can_play(standings, i);
    }
    return in_rounds;
}

bool schedule_allows(const Standings *standings, Fixture fixture)
{
    return !schedule_is_in_rounds(standings) ||
           fixture_in_rounds(standings->settings, standings->games).pair == fixture.pair;
}

static void add_block(Schedule *schedule, const Standings *standings, int a, int b)
{
    const Settings *settings = standings->settings;
    if (!schedule->plays[a] || !schedule->plays[b] || !settings_pair_meets(settings, a, b)) {
        return;
    }
    const int64_t played = results_games(standings_between(standings, a, b));
    if (played < settings->games_per_pair) {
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
    int playing = 0;
    for (int i = 0; i < settings->entrant_count; i++) {
        playing += standings_can_play(standings, i);
    }
    const size_t most = (size_t)pair_count(playing);
    Schedule *schedule = calloc(1, sizeof *schedule + most * sizeof(ScheduleBlock));
    if (!schedule) {
        error_out_of_memory(error);
        return NULL;
    }
    schedule->games = (JobRange){standings->games, standings->games};
    schedule->watched = standings->watching;
    for (int i = 0; i < settings->entrant_count; i++) {
        schedule->plays[i] = standings_can_play(standings, i);
    }
    if (standings_have_verdict(standings)) {
        return schedule;
    }
    if (schedule_is_in_rounds(standings)) {
        schedule->games.end = settings->games_per_pair * round_length(settings);
    } else {
        add_blocks(schedule, standings);
    }
    return schedule;
}

bool schedule_count_missing(const Standings *standings, int64_t *missing, Error *error)
{
    Schedule *schedule = schedule_plan(standings, error);
    if (!schedule) {
        return false;
    }
    *missing = schedule->games.end - schedule->games.first;
    free(schedule);
    return true;
}

size_t schedule_size(const Schedule *schedule)
{
    return sizeof *schedule + schedule->block_count * sizeof(ScheduleBlock);
}

Fixture schedule_fixture(const Schedule *schedule, const Settings *settings, int64_t index)
{
    assert(index >= schedule->games.first && index < schedule->games.end);
    if (schedule->block_count == 0) {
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
