/* sim/commands.h: the subcommands of hunch-sim. argv[0] is the subcommand's own name. */
#pragma once

#include "os/program.h"

ExitStatus solve_command(int argc, char **argv);
ExitStatus optimal_command(int argc, char **argv);
ExitStatus analyse_command(int argc, char **argv);
ExitStatus verify_command(int argc, char **argv);
ExitStatus tournament_command(int argc, char **argv);
ExitStatus replay_command(int argc, char **argv);
ExitStatus check_bot_command(int argc, char **argv);
ExitStatus exploit_command(int argc, char **argv);
ExitStatus tune_command(int argc, char **argv);
ExitStatus train_command(int argc, char **argv);
