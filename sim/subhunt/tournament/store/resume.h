/* sim/subhunt/tournament/store/resume.h: takes up a stored tournament, for --resume or --extend. It
 * changes no file. */
#pragma once

#include "report/run_options.h"
#include "sim/subhunt/tournament/standings.h"
#include "sim/subhunt/tournament/store/store.h"

/* Checks the settings and the games, adds those to the standings, and tells the store what to keep.
 */
bool resume_load(TournamentStore *store, Standings *standings, const RunOptions *run, Error *error);
