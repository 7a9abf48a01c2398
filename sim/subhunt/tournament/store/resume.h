/* sim/subhunt/tournament/store/resume.h: takes up a stored tournament, for --resume or --extend. It
 * changes no file. */
#pragma once

#include "report/run_options.h"
#include "sim/subhunt/tournament/standings.h"
#include "sim/subhunt/tournament/store/store.h"

/* Checks the games against the settings that were `stored` with them, adds them to the standings,
 * and tells the store what to keep. */
bool resume_load(TournamentStore *store, const Settings *stored, Standings *standings,
                 const RunOptions *run, Error *error);
