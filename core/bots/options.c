#include "bots/options.h"

#include <string.h>

BotTimes bot_default_times(void)
{
    return (BotTimes){BOT_DEFAULT_MOVE_MS, BOT_DEFAULT_START_MS};
}

bool bot_spec_set(BotSpec *spec, Span name, const char *command, Error *error)
{
    *spec = (BotSpec){0};
    char raw[BOT_NAME_SIZE];
    span_copy(span_trim(name), raw, sizeof raw);
    text_copy_printable(spec->name, sizeof spec->name, raw);
    if (raw[0] == '\0' || strcmp(raw, spec->name) != 0) {
        return error_set(error, "a bot's name is 1 to %d bytes of printable UTF-8",
                         BOT_NAME_SIZE - 1);
    }
    return (span_trim(span_of(command)).length > 0 &&
            span_copy(span_of(command), spec->command, sizeof spec->command)) ||
           error_set(error, "a bot's command is 1 to %d bytes", BOT_COMMAND_SIZE - 1);
}

const BotSpec *bot_list_find(const BotList *bots, const char *name)
{
    for (int i = 0; i < bots->count; i++) {
        if (span_is(span_of(name), bots->items[i].name)) {
            return &bots->items[i];
        }
    }
    return NULL;
}

static bool parse_bot(const Option *option, const char *text, Error *error)
{
    BotList *bots = option->target;
    Span name;
    Span command;
    if (!span_cut(span_of(text), '=', &name, &command)) {
        return error_set(error, "expected NAME=COMMAND, as in mine='python3 bot.py'");
    }
    if (bots->count == BOT_MAX_COUNT) {
        return error_set(error, "at most %d bots can take part", BOT_MAX_COUNT);
    }
    BotSpec *spec = &bots->items[bots->count];
    if (!bot_spec_set(spec, name, command.data, error)) {
        return false;
    }
    if (bot_list_find(bots, spec->name)) {
        return error_set(error, "another bot has the same name, %s", spec->name);
    }
    bots->count++;
    return true;
}

Option bot_option(BotList *bots)
{
    return option_custom("bot", "NAME=COMMAND", bots, parse_bot,
                         "enter a program, run as by sh -c; may be repeated");
}

Option bot_move_time_option(BotTimes *times)
{
    return option_int("move-time", "MS", &times->move_ms, 1, BOT_MAX_MS,
                      "how long a bot may take for a move");
}

Option bot_start_time_option(BotTimes *times)
{
    return option_int("start-time", "MS", &times->start_ms, 1, BOT_MAX_MS,
                      "how long a bot may take until its first NEW");
}

static bool parse_sandbox(const Option *option, const char *text, Error *error)
{
    (void)text;
    Confinement *confinement = option->target;
    const SandboxChoice choice = strcmp(option->name, "sandbox") == 0 ? SANDBOX_ON : SANDBOX_OFF;
    if (confinement->sandbox != SANDBOX_DEFAULT && confinement->sandbox != choice) {
        return error_set(error, "give either --sandbox or --no-sandbox, not both");
    }
    confinement->sandbox = choice;
    return true;
}

Option bot_sandbox_option(Confinement *confinement)
{
    return option_custom("sandbox", NULL, confinement, parse_sandbox,
                         "run commands in the sandbox, with only the files that they name");
}

Option bot_no_sandbox_option(Confinement *confinement)
{
    return option_custom("no-sandbox", NULL, confinement, parse_sandbox,
                         "build and run entries with all your rights");
}

Option bot_memory_option(Confinement *confinement)
{
    return option_int("bot-memory", "MIB", &confinement->memory_mib, BOT_MIN_MEMORY_MIB,
                      BOT_MAX_MEMORY_MIB,
                      "the memory that a bot may use; by default 512 for an entry, and any for a "
                      "command");
}
