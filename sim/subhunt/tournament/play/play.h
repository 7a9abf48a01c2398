/* sim/subhunt/tournament/play/play.h: has the workers play, and counts and stores what they send.
 */
#pragma once

#include "report/run_options.h"
#include "sim/jobs/job.h"
#include "sim/subhunt/tournament/standings.h"
#include "sim/subhunt/tournament/store/store.h"

/* Plays until the standings lack nothing. `store` may be NULL. It returns as job_run does. */
JobStatus play_missing_games(Standings *standings, TournamentStore *store, const RunOptions *run,
                             Error *error);
