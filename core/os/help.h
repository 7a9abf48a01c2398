/* os/help.h: how --help and --version look, on stdout. */
#pragma once

#include "os/command.h"

void help_print_command(const Command *command);
void help_print_subcommands(const Command *program, const Subcommand *subcommands, size_t count);
void help_print_version(const Command *command);
