/* os/command.h: a whole command line: its options, --help, --version and subcommands. */
#pragma once

#include "os/option.h"
#include "os/program.h"

enum { COMMAND_MAX_OPTIONS = 40 };

typedef struct {
    const char *name;     /* as typed: "hunch-sim verify" */
    const char *operands; /* for the usage line: "FILE"; NULL if there are none */
    int operand_count;
    const char *summary;  /* a paragraph, wrapped by its author, with no final newline */
    const char *examples; /* indented lines, each with its newline */
    const Option *options;
    size_t option_count;
} Command;

typedef struct {
    char **operands;   /* operand_count of them, in argv */
    ExitStatus status; /* to end with, when command_parse says not to go on */
} Parsed;

/* Stores each option in its target. False means that the program should end now, because help, the
 * version or a usage error has been printed. argv[0] is the command's own word. */
bool command_parse(const Command *command, int argc, char **argv, Parsed *parsed);

typedef struct {
    const char *name;
    const char *summary;
    ExitStatus (*run)(int argc, char **argv); /* argv[0] is the name */
} Subcommand;

/* Runs the subcommand that argv[1] names. `program` gives the name, summary and examples. */
ExitStatus command_dispatch(const Command *program, const Subcommand *subcommands, size_t count,
                            int argc, char **argv);
