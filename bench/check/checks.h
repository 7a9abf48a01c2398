/* bench/check/checks.h: the checks of a server. They demand only what docs/protocol.md promises. */
#pragma once

#include "bench/check/exam.h"

#include <pthread.h>

/* Starts the server unless it runs already, gives every check a grade, and ends what it started.
 * Exams that run side by side share `launching`, since outside the sandbox two servers that start
 * at once could be given the same port. */
void checks_run(Exam *exam, pthread_mutex_t *launching);

/* Each gives the running check its grade. */
void check_greeting(Exam *exam);
void check_rules(Exam *exam);
void check_errors(Exam *exam);
void check_framing(Exam *exam);
void check_concurrent(Exam *exam);
void check_dice(Exam *exam);
void check_hangup(Exam *exam);
void check_rude(Exam *exam);
void check_zombies(Exam *exam);
void check_leaks(Exam *exam);
void check_forks(Exam *exam);
void check_strategy(Exam *exam);

/* Runs as `fair`, and grades `start` and `honest` too. */
void check_chance(Exam *exam);

/* False if the foe starts on one cell in the first game of every client, which the error then says.
 * A client that is not served gives the running check its grade. */
bool first_games_differ(Exam *exam, Error *error);
