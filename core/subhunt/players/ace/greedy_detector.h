/* subhunt/players/ace/greedy_detector.h: is the foe greedy, always firing at the cell that would be
 * likeliest if we stepped at random? Then its shots can be foreseen.
 *
 * One shot that does not fit refutes that for the match, so a foe that only plays the part
 * can spring its trap once. */
#pragma once

#include "subhunt/belief.h"

typedef struct {
    Belief naive;   /* of our own sub, as such a foe would hold it */
    float evidence; /* in bits, against a foe that fires evenly */
    bool refuted;
} GreedyDetector;

void greedy_detector_start(GreedyDetector *detector, int size);

/* Takes in the view's events. Either may be EVENT_NONE. */
void greedy_detector_observe(GreedyDetector *detector, const View *view);

bool greedy_detector_is_convinced(const GreedyDetector *detector);

/* Marks with 1 the cells at which the foe will fire next if we stay, or if we step. False if that
 * is in doubt, or if they are so many that to avoid them would give our cell away. */
bool greedy_detector_foresee(const GreedyDetector *detector, bool stepping, Grid *doomed);
