/* sim/subhunt/train/lesson.h: what games teach the champion and its rival: the slope of each one's
 * score along every weight of its tables (a policy gradient).
 *
 * A choice is judged by how the critic's estimate changed in the turns after it, less the luck of
 * the shots, whose odds are known. The champion's hiding is judged for every cell where it might
 * have been, and not only for the one where it was. */
#pragma once

#include "base/buffer.h"
#include "sim/subhunt/exploit/exploiter.h"
#include "sim/subhunt/train/critic.h"
#include "subhunt/players/ace/ace.h"

/* All are sums over games. */
typedef struct {
    AdmiralTables champion;
    float exploiter[CHOICE_COUNT][TABLE_SIZE]; /* zeros for any other rival */
    CriticSums critic;
} Lesson;

/* Plays a match that has just started between `champion`, which has admiral's policy, and `rival`
 * in `seat`, and adds what it teaches. Returns the rival's score, less its luck. `turns` is room to
 * work in; look at its `failed`. */
double lesson_play(Lesson *lesson, Match *match, const Player *rival, Seat seat,
                   const Player *champion, const Critic *critic, Buffer *turns);

void lesson_add(Lesson *sum, float factor, const Lesson *more);
