/* sim/bulls/solve/luck.h: whether one bot did better than another by more than luck.
 *
 * Games on the same secrets are compared in pairs, which takes out how hard those secrets were.
 * Bots that met different secrets are compared as two samples, and an exact figure has no error. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *games; /* borrowed; a character for each, as in a BotRun */
    const char *draw;  /* borrowed; the same for two that met the same secrets */
    bool sampled;
} GameList;

/* By how much the second did worse, and half the width of the 95% interval, which may be NAN. */
typedef struct {
    double mean;
    double error;
} MeanGap;

typedef struct {
    MeanGap failures; /* a game */
    MeanGap guesses;  /* a game, over the games that were won */
    bool within_luck; /* the second is clearly worse in neither */
} BotGap;

BotGap luck_compare(GameList ahead, GameList behind);
