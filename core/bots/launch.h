/* bots/launch.h: starts somebody else's program, as a bot, a server or a build: an entry or a
 * command, in the sandbox or not, and with its limits.
 *
 * An entry runs in a fresh copy of its frozen files, which is gone when it ends. A command in the
 * sandbox gets copies of the files that its words name. Any other command runs where it is. */
#pragma once

#include "bots/options.h"
#include "os/process/process.h"

enum { BOT_MAX_PROCESSES = 64 };

/* Everything is borrowed. */
typedef struct {
    const BotSpec *spec;
    const char *folder; /* where a command runs or finds its files, or NULL for ours */
    Confinement confinement;
    /* If set, it is a server. It gets PORT, and has ended only when all its processes have. Make
     * the sockets that are to reach it in the `network` of its Process. */
    int port;
    bool build; /* it gets the limits that compilers need, whatever the confinement's memory is */
    StreamKind input;
    StreamKind output;
    StreamKind errors;
} Launch;

/* Starts it under a keeper, on the cores of the calling thread. It returns once the sandbox stands
 * and the files are in place, so a failure is never the program's doing. errno holds its cause. */
bool launch_start(Process *process, const Launch *launch, Error *error);

bool launch_has_sandbox(const Launch *launch);

/* Says which limit the program broke, in words that follow "it". */
ShortText launch_describe_excess(const Launch *launch, Excess excess);
