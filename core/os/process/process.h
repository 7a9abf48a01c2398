/* os/process/process.h: child programs. They start with posix_spawn, in a process group of their
 * own, and with every signal at its default. A kept child is spawned by its keeper, which is a fork
 * of ours. Either way is safe beside OpenMP threads. */
#pragma once

#include "base/error.h"
#include "os/clock.h"
#include "os/process/footprint.h"
#include "os/sandbox/network.h"

#include <sys/resource.h>
#include <sys/types.h>

/* Where a child's standard stream leads. */
typedef enum { STREAM_INHERIT, STREAM_NULL, STREAM_PIPE } StreamKind;

typedef struct {
    const char *const *argv; /* ends with NULL; argv[0] is looked up in PATH */
    const char *folder;      /* the child's working folder, or NULL for ours */
    StreamKind input;
    StreamKind output;
    StreamKind errors;
} ProcessPlan;

enum { PROCESS_MAX_PASSED = 24 };

/* For a child that we do not trust. Everything is borrowed. */
typedef struct {
    FootprintLimits limits;
    const char *const *environment; /* NULL for ours */
    /* If there are any, the child gets these as descriptors 3, 4 and so on, and inherits no other.
     */
    int passed[PROCESS_MAX_PASSED];
    int passed_count;
    bool as_nobody;     /* it runs as the user of that name, which only root can ask for */
    bool may_daemonize; /* it has ended only when all its descendants have */
    const char *temporary_folder; /* NULL, or one that the keeper removes at the end */
} Restraints;

/* Adds a descriptor to those passed, and returns the number that it will have in the child. */
int restraints_pass(Restraints *restraints, int descriptor);

/* Our ends of the pipes are blocking, close on exec, and are -1 where there is no pipe. */
typedef struct {
    pid_t pid;
    int input;
    int output;
    int errors;
    struct rusage usage; /* set by process_end */
    Excess excess;       /* likewise: the limit for which it was killed */
    pid_t keeper;        /* 0 if it has none */
    int keeper_socket;
    Network network; /* in which to reach it; process_end leaves it */
} Process;

/* On failure errno holds the cause. After success, process_end must follow. */
bool process_start(Process *process, const ProcessPlan *plan, Error *error);

/* The same under a keeper, which ends every descendant of the child at process_end, or when we die,
 * even by SIGKILL. See os/process/keeper.h. It costs one more process and one more descriptor. */
bool process_start_kept(Process *process, const ProcessPlan *plan, Error *error);

/* The same, and the keeper kills them all if they exceed the limits. It refuses limits that this
 * kernel gives no way to keep. */
bool process_start_restrained(Process *process, const ProcessPlan *plan,
                              const Restraints *restraints, Error *error);

/* Gives the child the end of its input. */
void process_close_input(Process *process);

/* Stops the child's process group, and lets it go on. A pausable program in the sandbox can neither
 * leave that group nor wake itself. */
void process_pause(const Process *process);
void process_resume(const Process *process);

/* Sets the error to the first line that waits in the pipe from its stderr, if there is one. */
void process_read_complaint(const Process *process, Error *error);

/* Whether the child has ended by the deadline. Without a keeper the deadline must be 0 or
 * NO_DEADLINE, and the child is not reaped, so its id stays ours. */
bool process_wait(const Process *process, Nanoseconds deadline);

/* Kills what is left of the child's group, or has its keeper end every descendant. Then closes the
 * pipes, and returns the status of waitpid. */
int process_end(Process *process);
