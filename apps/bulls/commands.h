/* apps/bulls/commands.h: the subcommands of bulls. argv[0] is the subcommand's name. */
#pragma once

#include "os/program.h"

ExitStatus assist_command(int argc, char **argv);
ExitStatus history_command(int argc, char **argv);
