/* os/sandbox/sandbox.h: runs a program that we do not trust, under bubblewrap.
 *
 * It sees the system's programs, read-only, and has a folder and a /tmp of its own, both in memory.
 * No folder of the user's is ever mounted. It has a plain user's rights, none of our environment,
 * no sight of other processes, and a network with nothing else in it. docs/entries.md has the rest.
 */
#pragma once

#include "os/process/process.h"

/* The working folder of every program in a sandbox. */
#define SANDBOX_FOLDER "/entry"

enum { SANDBOX_MAX_COPIES = 16 };

/* A file of ours, of which the sandbox gets a copy. */
typedef struct {
    int descriptor;
    const char *path; /* absolute, or from SANDBOX_FOLDER */
} SandboxCopy;

/* Everything is borrowed. */
typedef struct {
    int64_t files_bytes; /* what its own files take up */
    int room_mib;        /* how much more it may write in its folder, and again in /tmp */
    int descriptors;     /* for each process */
    SandboxCopy copies[SANDBOX_MAX_COPIES];
    int copy_count;
} Sandbox;

/* process_start_restrained in the sandbox, which chooses the folder, the environment and the user.
 * If bubblewrap itself fails, it says so on stderr and ends. */
bool sandbox_start(Process *process, const ProcessPlan *plan, Restraints restraints,
                   const Sandbox *sandbox, Error *error);

/* Opens `process->network` into the sandbox, which must stand by now. */
bool sandbox_join_network(Process *process, Error *error);

/* Whether this machine can make a sandbox and keep its limits. The error names cause and remedy. */
bool sandbox_check(Error *error);

/* Whether every sandbox sees this file or folder, as a part of the system. */
bool sandbox_has(const char *path);
