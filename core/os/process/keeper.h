/* os/process/keeper.h: a small process that stands between us and a child, and ends all that
 * descends from the child. Orphans pass to the keeper and not to init, so none can slip away by
 * setsid or a double fork. os/process/process.h is the way to use it.
 *
 * It talks to us over a socket. It sends one report when it has tried to start the child,
 * and another when the child has ended. When our end is shut, which our death does too, it sends
 * the descendants SIGTERM, then SIGKILL to those that outlast the grace, and ends. It also kills
 * them as soon as it finds them over their limits. */
#pragma once

#include "os/process/process.h"

enum { KEEPER_GRACE_MS = 1000 };

typedef struct {
    pid_t child;
    int cause;           /* in the first: 0, or the errno value that kept the child from starting */
    int status;          /* in the second: from waitpid */
    struct rusage usage; /* likewise */
    Excess excess;       /* likewise: why the keeper killed it, if it did */
} KeeperReport;

/* The life of a keeper: a fork of ours that leads a process group, has every signal blocked, is a
 * subreaper, and has tried to start its child. It takes no lock, since we may have had threads. */
_Noreturn void keeper_serve(int socket, pid_t child, int cause, const Restraints *restraints);
