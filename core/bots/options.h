/* bots/options.h: the bots that a command line names, and the limits that they get. Everything is
 * flat, so that it can be part of a job's settings. */
#pragma once

#include "base/text.h"
#include "cli/option.h"
#include "os/file/file.h"

enum {
    BOT_MAX_COUNT = 64,
    BOT_NAME_SIZE = 64,
    BOT_COMMAND_SIZE = 4096,
    BOT_DEFAULT_MOVE_MS = 1000,
    BOT_DEFAULT_START_MS = 10000,
    BOT_CLASS_GAME_MS = 250, /* on average, for an entry that guesses at Bulls and Cows */
    BOT_MAX_MS = 3600000,
    BOT_ENTRY_MEMORY_MIB = 512,
    BOT_MIN_MEMORY_MIB = 16,
    BOT_MAX_MEMORY_MIB = 1048576,
};

typedef struct {
    char name[BOT_NAME_SIZE];
    char command[BOT_COMMAND_SIZE]; /* for sh -c */
    Path files;                     /* the tar file of a frozen entry, or empty */
} BotSpec;

static inline bool bot_spec_is_entry(const BotSpec *spec)
{
    return spec->files.text[0] != '\0';
}

/* A zeroed BotList is empty. */
typedef struct {
    int count;
    BotSpec items[BOT_MAX_COUNT];
} BotList;

typedef struct {
    int move_ms;
    int start_ms; /* until the first NEW; never less than a move gets */
} BotTimes;

typedef enum { SANDBOX_DEFAULT, SANDBOX_ON, SANDBOX_OFF } SandboxChoice;

/* A zeroed one has the defaults: a sandbox and BOT_ENTRY_MEMORY_MIB for an entry, and neither for a
 * command. */
typedef struct {
    SandboxChoice sandbox;
    int memory_mib;
} Confinement;

static inline bool confinement_has_sandbox(Confinement confinement, bool is_entry)
{
    return confinement.sandbox == SANDBOX_DEFAULT ? is_entry : confinement.sandbox == SANDBOX_ON;
}

BotTimes bot_default_times(void);

/* The error says only what is allowed. */
bool bot_spec_set(BotSpec *spec, Span name, const char *command, Error *error);

/* The bot with that name in any letter case, or NULL. */
const BotSpec *bot_list_find(const BotList *bots, const char *name);

/* --bot NAME=COMMAND, which may be repeated. It refuses a name that another bot has. */
Option bot_option(BotList *bots);

/* --move-time and --start-time. */
Option bot_move_time_option(BotTimes *times);
Option bot_start_time_option(BotTimes *times);

/* --sandbox, --no-sandbox and --bot-memory. The first two refuse each other. */
Option bot_sandbox_option(Confinement *confinement);
Option bot_no_sandbox_option(Confinement *confinement);
Option bot_memory_option(Confinement *confinement);
