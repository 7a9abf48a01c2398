/* sim/subhunt/tournament/play/worker.h: plays batches of games, with its own copy of each bot. It
 * may run on another machine, so it writes no file: all that it has to tell goes into the batch's
 * bytes. */
#pragma once

#include "sim/subhunt/tournament/play/schedule.h"

/* Its settings are a Schedule and then the packed Settings, and item k is game k. */
extern const JobKind tournament_job;

/* The job of playing a schedule, which must have a game. It borrows its settings from `flat`, which
 * the caller checks and frees. The caller also adds its `collect`. */
Job worker_job(const Settings *settings, const Schedule *schedule, int jobs, Buffer *flat);

/* The bot of an entrant, not yet started. It borrows from the settings. */
Bot worker_bot(const Settings *settings, int entrant);

/* What a worker tells of one game. The spans point into the batch. */
typedef struct {
    Game game;
    BotReport reports[SEAT_COUNT]; /* of the seats that bots had */
} PlayedGame;

/* Takes a game off the front of a batch's bytes. Its index and fixture must be set already. */
void played_game_take(Span *batch, const Settings *settings, PlayedGame *played);
