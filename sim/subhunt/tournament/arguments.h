/* sim/subhunt/tournament/arguments.h: the command line of `hunch-sim tournament`. */
#pragma once

#include "report/run_options.h"
#include "sim/subhunt/tournament/entrants/entrants.h"
#include "sim/subhunt/tournament/store/store.h"

typedef struct {
    RunOptions run;
    StoreMode mode;
    EntrantOptions entrants;
    Settings settings; /* without the entrants that the options name */
} TournamentArguments;

/* Fills zeroed arguments. Like command_parse, it may end the program. */
void arguments_parse(TournamentArguments *arguments, int argc, char **argv);

/* For --resume and --extend, once `settings` holds those of the folder: puts what the command line
 * gives in their place. */
void arguments_override(TournamentArguments *arguments, int argc, char **argv);
