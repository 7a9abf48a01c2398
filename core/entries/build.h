/* entries/build.h: makes a submission's bare files ready to run, and works out its command. */
#pragma once

#include "base/excerpt.h"
#include "bots/options.h"
#include "entries/bundle.h"

typedef enum { ROLE_BOT, ROLE_SERVER } EntryRole;

/* "bot" or "server", which is also what its main file may be called. */
const char *role_name(EntryRole role);

/* What has come of a build. */
typedef struct {
    char command[BOT_COMMAND_SIZE]; /* for sh -c, in the entry's folder; empty if it has failed */
    Error problem;                  /* why it has, as a clause */
    Excerpt errors;                 /* the first of them */
} Build;

/* The bundle must be unwrapped, and then has the built files. False means that we could not try,
 * and the bundle says why. */
bool build_entry(Bundle *bundle, EntryRole role, Confinement confinement, Build *build);
