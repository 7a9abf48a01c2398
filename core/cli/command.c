#include "cli/command.h"

#include "base/text.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

/* getopt_long reports row i of a command's options as FIRST_ROW + i. */
enum { KEY_HELP = 'h', KEY_VERSION = 'V', KEY_NO_VALUE = ':', FIRST_ROW = 256, SHOWN_VALUE = 80 };

enum { MAX_OPTIONS = 48 };
enum { SCREEN_WIDTH = 79, OPTION_COLUMN = 25, SUBCOMMAND_COLUMN = 15, RANGE_SIZE = 256 };

/* A command's options with the groups spelt out, for us and for getopt_long. */
typedef struct {
    Option options[MAX_OPTIONS + 1];
    struct option rows[MAX_OPTIONS + 3];
    int count;
} OptionTable;

static void add_options(OptionTable *table, const Option *options)
{
    for (const Option *option = options; option->name || option->group; option++) {
        if (option->group) {
            add_options(table, option->group);
            continue;
        }
        assert(table->count < MAX_OPTIONS);
        const int argument = option->value_name ? required_argument : no_argument;
        table->rows[table->count + 2] =
            (struct option){option->name, argument, NULL, FIRST_ROW + table->count};
        table->options[table->count++] = *option;
    }
}

/* Prints `term`, and `text` wrapped in a column beside it. */
static void print_row(const char *term, const char *text, int column)
{
    int used = printf("  %-*s ", column - 3, term);
    Span rest = span_of(text);
    for (Span word; span_next_word(&rest, " ", &word);) {
        if (used + 1 + (int)word.length > SCREEN_WIDTH) {
            used = printf("\n%*s", column, "") - 1;
        }
        used += printf(" %.*s", (int)word.length, word.data);
    }
    putchar('\n');
}

static void print_option(const Option *option)
{
    char range[RANGE_SIZE] = "";
    if (option->describe) {
        option->describe(option, range, sizeof range);
    }
    print_row(
        short_text("--%s %s", option->name, option->value_name ? option->value_name : "").text,
        range[0] != '\0' ? short_text("%s (%s)", option->help, range).text : option->help,
        OPTION_COLUMN);
}

static void print_help(const Command *command)
{
    printf("Usage: %s [OPTIONS]%s%s\n\n%s\n\nOptions:\n", command->name,
           command->operands ? " " : "", command->operands ? command->operands : "",
           command->summary);
    for (const Option *option = command->options; option->name; option++) {
        print_option(option);
    }
    print_row("--help", "show this text", OPTION_COLUMN);
    print_row("--version", "show the version", OPTION_COLUMN);
    printf("\nExamples:\n%s", command->examples);
}

static void print_subcommands(const Command *program, const Subcommand *subcommands, size_t count)
{
    printf("Usage: %s COMMAND [OPTIONS]\n\n%s\n\nCommands:\n", program->name, program->summary);
    for (size_t i = 0; i < count; i++) {
        print_row(subcommands[i].name, subcommands[i].summary, SUBCOMMAND_COLUMN);
    }
    printf("\n'%s COMMAND --help' lists a command's options.\n\nExamples:\n%s", program->name,
           program->examples);
}

static void print_version(const Command *command)
{
    printf("%.*s (hunch) %s\n", (int)strcspn(command->name, " "), command->name, HUNCH_VERSION);
}

/* Help goes first, while the targets still hold their defaults. */
static void answer_help(const Command *command, const OptionTable *table, int argc, char **argv)
{
    optind = 0;
    for (int key = 0; key != -1; key = getopt_long(argc, argv, "-:h", table->rows, NULL)) {
        if (key == KEY_HELP) {
            print_help(command);
            program_exit(STATUS_DONE);
        }
        if (key == KEY_VERSION) {
            print_version(command);
            program_exit(STATUS_DONE);
        }
    }
}

static bool take_option(const Command *command, int key, const char *word, Error *error)
{
    if (key >= FIRST_ROW) {
        const Option *option = &command->options[key - FIRST_ROW];
        assert(option->parse);
        if (option->parse(option, optarg, error)) {
            return true;
        }
        return option->value_name ? error_set(error, "--%s '%.*s': %s", option->name, SHOWN_VALUE,
                                              optarg, error->text)
                                  : error_set(error, "--%s: %s", option->name, error->text);
    }
    if (optopt >= FIRST_ROW) {
        return error_set(error, "--%s %s", command->options[optopt - FIRST_ROW].name,
                         key == KEY_NO_VALUE ? "needs a value" : "takes no value");
    }
    const char letter[] = {'-', (char)optopt, '\0'};
    return error_set(error, "unknown or ambiguous option '%.*s'; '%s --help' lists the options",
                     SHOWN_VALUE, optopt == 0 ? word : letter, command->name);
}

static bool take_arguments(const Command *command, const OptionTable *table, int argc, char **argv,
                           Error *error)
{
    optind = 0;
    for (int key = 0; (key = getopt_long(argc, argv, ":", table->rows, NULL)) != -1;) {
        if (!take_option(command, key, argv[optind - 1], error)) {
            return false;
        }
    }
    if (command->operand_count != ANY_OPERANDS && argc - optind > command->operand_count) {
        return error_set(error, "unexpected argument '%.*s'; see '%s --help'", SHOWN_VALUE,
                         argv[optind + command->operand_count], command->name);
    }
    if (argc - optind < command->operand_count) {
        return error_set(error, "an argument is missing; usage: %s [OPTIONS] %s", command->name,
                         command->operands);
    }
    return true;
}

char **command_parse(const Command *command, int argc, char **argv)
{
    OptionTable table = {.rows = {{"help", no_argument, NULL, KEY_HELP},
                                  {"version", no_argument, NULL, KEY_VERSION}}};
    add_options(&table, command->options);
    Command whole = *command;
    whole.options = table.options;
    answer_help(&whole, &table, argc, argv);
    Error error;
    if (!take_arguments(&whole, &table, argc, argv, &error)) {
        program_exit(program_misused(&error));
    }
    return argv + optind;
}

ExitStatus command_dispatch(const Command *program, const Subcommand *subcommands, size_t count,
                            int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < count; i++) {
        if (strcmp(word, subcommands[i].name) == 0) {
            return subcommands[i].run(argc - 1, argv + 1);
        }
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_subcommands(program, subcommands, count);
        return STATUS_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        print_version(program);
        return STATUS_DONE;
    }
    Error error;
    if (argc > 1) {
        error_set(&error, "unknown command '%.*s'; choose ", SHOWN_VALUE, word);
    } else {
        error_set(&error, "a command is missing; choose ");
    }
    for (size_t i = 0; i < count; i++) {
        text_append_choice(error.text, sizeof error.text, subcommands[i].name, i, count);
    }
    return program_misused(&error);
}
