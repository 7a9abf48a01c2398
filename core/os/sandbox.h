/* os/sandbox.h: runs a program that we do not trust, under bubblewrap.
 *
 * It sees the system's programs and the paths that it is shown, all read-only and in their usual
 * places, and a small /tmp of its own. It has no other files, no capabilities, none of our
 * environment, no sight of other processes, and no network unless it is given ours. docs/bots.md
 * says what that does not stop. */
#pragma once

#include "os/process.h"

enum { SANDBOX_MAX_SHOWN = 3, SANDBOX_MAX_HIDDEN = 3, SANDBOX_TMP_MIB = 32 };

/* Everything is borrowed, and NULL where there is none. */
typedef struct {
    const char *shown[SANDBOX_MAX_SHOWN];   /* files and folders */
    const char *hidden[SANDBOX_MAX_HIDDEN]; /* folders that look empty, but for what is shown */
    bool network;                           /* it shares ours */
    FootprintLimits limits;
} Sandbox;

/* process_start_kept in the sandbox. The plan's folder must be an absolute path without links. A
 * folder that holds the user's home or /tmp is never shown. A hidden folder that is missing is
 * created, since it could otherwise be seen later. If bubblewrap itself fails, it says so on stderr
 * and ends. */
bool sandbox_start(Process *process, const ProcessPlan *plan, const Sandbox *sandbox, Error *error);

/* Whether this machine can make a sandbox. The error names --no-sandbox. */
bool sandbox_check(Error *error);

/* Whether every sandbox has this file, as a part of the system. */
bool sandbox_has(const char *path);
