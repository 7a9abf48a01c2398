/* sim/subhunt/train/training.h: the champion and its exploiters, learning against each other on one
 * board. */
#pragma once

#include "base/error.h"
#include "sim/subhunt/exploit/initial_weights.h"
#include "sim/subhunt/train/lesson.h"
#include "sim/subhunt/train/natural_gradient.h"

/* The rivals of a round are the exploiters, and then two that keep the champion strong against foes
 * that do not study it: ace, and one of the sparring partners. */
enum { TRAINING_ACE = START_COUNT, TRAINING_PARTNER, TRAINING_RIVAL_COUNT };

typedef struct {
    Weights weights;
    NaturalGradient gradients[CHOICE_COUNT];
    double recent_score;
} LearningExploiter;

typedef struct {
    AdmiralTables champion;
    /* Of those over the later half of the rounds. The two sides circle round the balance point, so
     * this is nearer to it than the last. */
    AdmiralTables mean;
    NaturalGradient gradients[JUDGEMENT_COUNT];
    LearningExploiter exploiters[START_COUNT];
    Critic critic;
} Training;

typedef struct {
    int size;
    int round; /* from 0 */
    int rounds;
    int games; /* against each exploiter */
    uint64_t seed;
    int threads;
} TrainingRound;

/* Goes on from what was learnt `before` on another board, or from empty tables if that is NULL. */
void training_start(Training *training, const Training *before);

/* The fixed rivals get half as many games as an exploiter. */
static inline int training_games_against(int rival, int games)
{
    return rival < START_COUNT ? games : games / 2;
}

/* Plays a round, learns from it and gives each rival's score. Nothing depends on the threads. */
bool training_play(Training *training, const TrainingRound *round,
                   double scores[TRAINING_RIVAL_COUNT], Error *error);
