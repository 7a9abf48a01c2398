#include "subhunt/players/ace/greedy_detector.h"

#include "subhunt/players/ace/approx.h"

enum { CONVINCING_BITS = 12, CELLS_PER_DOOMED_CELL = 3 };

void greedy_detector_start(GreedyDetector *detector, int size)
{
    belief_start(&detector->naive, size);
    detector->evidence = 0;
    detector->refuted = false;
}

void greedy_detector_observe(GreedyDetector *detector, const View *view)
{
    /* The foe may round its odds more coarsely than we do. */
    static const float near_enough = 0.97F;
    Belief *naive = &detector->naive;
    if (detector->refuted) {
        return;
    }
    if (view->own.kind == EVENT_MOVED) {
        belief_random_step(naive);
    }
    if (event_is_shot(view->foe)) {
        const float least = grid_peak(&naive->odds) * near_enough;
        detector->refuted = belief_odds(naive, view->foe.target) <= least;
        detector->evidence += approx_log2((float)grid_count_above(&naive->odds, 0) /
                                          (float)grid_count_above(&naive->odds, least));
        belief_shot(naive, view->foe);
    }
}

bool greedy_detector_is_convinced(const GreedyDetector *detector)
{
    return !detector->refuted && detector->evidence >= CONVINCING_BITS;
}

bool greedy_detector_foresee(const GreedyDetector *detector, bool stepping, Grid *doomed)
{
    if (!greedy_detector_is_convinced(detector)) {
        return false;
    }
    Belief naive = detector->naive;
    if (stepping) {
        belief_random_step(&naive);
    }
    belief_likeliest(&naive, doomed);
    return grid_count_above(doomed, 0) * CELLS_PER_DOOMED_CELL <= grid_count_above(&naive.odds, 0);
}
