/* sim/subhunt/tournament/entrants/admission.h: makes sure that the bots of a league start, before
 * who takes part is stored and the first game is played. */
#pragma once

#include "report/run_options.h"
#include "sim/subhunt/tournament/standings.h"
#include "sim/subhunt/tournament/store/store.h"

/* Starts each bot that can play, once. An entry that fails gets its reason in `settings`, which
 * must be those of the standings. It is an error if a command fails, or if no game is left at all.
 * If all is well it begins the store, which may be NULL, and logs the starts that failed. */
bool admission_run(Settings *settings, const Standings *standings, TournamentStore *store,
                   const RunOptions *run, Error *error);
