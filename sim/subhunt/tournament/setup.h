/* sim/subhunt/tournament/setup.h: gets a run ready to play: its settings, its entrants, its folder
 * and the games that are stored there. */
#pragma once

#include "report/report.h"
#include "sim/subhunt/tournament/arguments.h"
#include "sim/subhunt/tournament/standings.h"

/* It is large, and must not be moved. */
typedef struct {
    TournamentArguments arguments; /* its settings are the ones that are played */
    Settings stored;               /* as the folder had them; empty for a new tournament */
    Report report;
    TournamentStore folder;
    TournamentStore *store; /* `folder`, or NULL without --out */
    Standings standings;
} Tournament;

/* Fills a zeroed tournament, or prints why it cannot. Stored games are left as they are until the
 * bots have shown that they start. Either way setup_free must follow. */
ExitStatus setup_tournament(Tournament *tournament, int argc, char **argv);
void setup_free(Tournament *tournament);
