#include "bench/check/shots.h"

#include <math.h>

enum { ANY, LONG_DROUGHT = 10, LATE_TURN = 40, LONG_GAME = 10, VERY_LONG_GAME = 50 };

/* A few tallies of a right server get so far, but seldom much further. */
static const double suspicious_evidence = 3.5;

typedef struct {
    const char *words;
    bool holds;
} ShotCondition;

static bool add_to_tally(OddsTally *tally, const OddsTrial *trial, double threshold,
                         bool *doubt_grew, Error *error)
{
    const double record = fmax(tally->most_evidence, suspicious_evidence);
    odds_add(tally, trial);
    *doubt_grew |= tally->evidence > record && tally->evidence < threshold;
    return tally->evidence < threshold ||
           error_set(error, "%d of %d hit, where chance gives about %.1f", tally->hits,
                     tally->trials, tally->expected);
}

bool shots_add(ShotRecord *record, const ShotSetting *setting, const OddsTrial *trial, int alarms,
               Error *error)
{
    const int size = setting->rules.size;
    const int win = setting->rules.win;
    const ShotCondition boards[SHOT_BOARDS] = {
        {"", true},
        {" on boards below 7 by 7", size < SUBHUNT_DEFAULT_SIZE},
        {" on the board of 7 by 7", size == SUBHUNT_DEFAULT_SIZE},
        {" on boards above 7 by 7", size > SUBHUNT_DEFAULT_SIZE},
    };
    const ShotCondition lengths[SHOT_LENGTHS] = {
        {"", true},
        {" in games to 1", win == 1},
        {" in games to 2, 3 or 4", win > 1 && win < SUBHUNT_DEFAULT_WIN},
        {" in games to 5", win == SUBHUNT_DEFAULT_WIN},
        {" in games to between 6 and 9", win > SUBHUNT_DEFAULT_WIN && win < LONG_GAME},
        {" in games to between 10 and 49", win >= LONG_GAME && win < VERY_LONG_GAME},
        {" in games to 50 or more", win >= VERY_LONG_GAME},
    };
    const ShotCondition moments[SHOT_MOMENTS] = {
        {"", true},
        {" that would win", setting->shooter_score == win - 1},
        {" that came first", setting->earlier_shots == 0},
        {" from behind", setting->shooter_score < setting->target_score},
        {" from the lead", setting->shooter_score > setting->target_score},
        {" at a sub that was one hit from winning", setting->target_score == win - 1},
        {" at a sub that had just moved", setting->target_moved},
        {" at a sub that had just fired", !setting->target_moved},
        {" that followed a hit", setting->earlier_shots > 0 && setting->misses_in_a_row == 0},
        {" that followed many misses", setting->misses_in_a_row >= LONG_DROUGHT},
        {" that came late", setting->turn >= LATE_TURN},
    };
    const double threshold = odds_threshold(SHOT_BOARDS * SHOT_LENGTHS * SHOT_MOMENTS, alarms);
    record->doubt_grew = false;
    for (int b = 0; b < SHOT_BOARDS; b++) {
        for (int l = 0; boards[b].holds && l < SHOT_LENGTHS; l++) {
            for (int m = 0; lengths[l].holds && m < SHOT_MOMENTS; m++) {
                if (moments[m].holds && !add_to_tally(&record->tallies[b][l][m], trial, threshold,
                                                      &record->doubt_grew, error)) {
                    return error_set(error, "shots%s%s%s, %s", moments[m].words, boards[b].words,
                                     lengths[l].words, error->text);
                }
            }
        }
    }
    return true;
}

const OddsTally *shots_total(const ShotRecord *record)
{
    return &record->tallies[ANY][ANY][ANY];
}
