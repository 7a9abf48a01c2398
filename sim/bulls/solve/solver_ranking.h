/* sim/bulls/solve/solver_ranking.h: puts rows of solvers and bots in order. */
#pragma once

#include "sim/bulls/solve/bot_row.h"
#include "sim/bulls/solve/luck.h"

/* The lower the better. Failures count first, so that giving up on hard secrets gains nothing. Rows
 * must have played as many games to be compared by it. */
double ranking_demerit(const json_t *row);

/* A new list that shares the rows which played, the best first. Equals stay as they were entered.
 * Each bot gets `gap`, which compares it with the bot before it, or is null. NULL if memory ran
 * out. */
json_t *ranking_sort(const json_t *rows);

/* For the rows of two bots that played. */
BotGap ranking_gap(const json_t *ahead, const json_t *behind);
