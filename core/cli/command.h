/* cli/command.h: a whole command line: its options, --help, --version and subcommands. */
#pragma once

#include "cli/option.h"
#include "os/program.h"

enum { ANY_OPERANDS = -1 };

typedef struct {
    const char *name;      /* as typed: "hunch-sim verify" */
    const char *operands;  /* for the usage line: "FILE"; NULL if there are none */
    int operand_count;     /* or ANY_OPERANDS, and then a NULL follows the last */
    const char *summary;   /* a paragraph, wrapped by its author, with no final newline */
    const char *examples;  /* indented lines, each with its newline */
    const Option *options; /* ends with a zeroed row */
} Command;

/* Stores each option in its target, and returns the operands, which lie in argv. After --help,
 * --version or a usage error it ends the program instead. argv[0] is the command's own word. */
char **command_parse(const Command *command, int argc, char **argv);

typedef struct {
    const char *name;
    const char *summary;
    ExitStatus (*run)(int argc, char **argv); /* argv[0] is the name */
} Subcommand;

/* Runs the subcommand that argv[1] names. `program` gives the name, summary and examples. */
ExitStatus command_dispatch(const Command *program, const Subcommand *subcommands, size_t count,
                            int argc, char **argv);
