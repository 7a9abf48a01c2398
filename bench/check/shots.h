/* bench/check/shots.h: whether one side's shots hit as often as they should. A cheat may be
 * confined to some boards, some lengths of game or some moments, so each combination has a tally.
 * Pure. */
#pragma once

#include "base/error.h"
#include "bench/check/odds.h"
#include "subhunt/rules.h"

/* What is known of a shot before it is fired. */
typedef struct {
    SubhuntRules rules;
    int turn; /* from 0 */
    int shooter_score;
    int target_score;
    int earlier_shots; /* of the shooter, in this game */
    int misses_in_a_row;
    bool target_moved; /* in its last turn */
} ShotSetting;

/* Each count includes "any". */
enum { SHOT_BOARDS = 4, SHOT_LENGTHS = 7, SHOT_MOMENTS = 11 };

/* A zeroed one is empty. */
typedef struct {
    OddsTally tallies[SHOT_BOARDS][SHOT_LENGTHS][SHOT_MOMENTS];
    bool doubt_grew; /* the last shot added to the evidence of a tally that looks suspicious */
} ShotRecord;

/* Adds a shot. False if chance no longer explains the hits, which the error then counts. For shots
 * that keep to their chances that ever happens in at most `alarms` records of a million. */
bool shots_add(ShotRecord *record, const ShotSetting *setting, const OddsTrial *trial, int alarms,
               Error *error);

const OddsTally *shots_total(const ShotRecord *record);
