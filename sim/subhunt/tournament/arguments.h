/* sim/subhunt/tournament/arguments.h: the command line of `hunch-sim tournament`. */
#pragma once

#include "report/run_options.h"
#include "sim/subhunt/tournament/entrants/entrants.h"
#include "sim/subhunt/tournament/store/store.h"

typedef struct {
    RunOptions run;
    StoreMode mode;
    EntrantOptions entrants;
    Settings settings;
} TournamentArguments;

/* With --resume or --extend, a setting that is not given is taken from the folder. Like
 * command_parse, it may end the program. */
void arguments_parse(TournamentArguments *arguments, int argc, char **argv);
