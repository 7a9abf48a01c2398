/* subhuntd/sandbox.h: what a process that has been taken over by a client still cannot do.
 *
 * A seccomp filter kills a process that makes any call beyond the few that its mode needs. Nothing
 * can open a file, run a program, make a socket, map memory or call kill.
 *
 * Loading a second filter would add half again to the cost of a connection, so children share their
 * parent's, and the parent must accept, fork and signal. The filter allows those only in forms that
 * make a new descriptor: accept4, clone with CLONE_PIDFD, and pidfd_open. Each child sets its hard
 * limit on descriptors to zero before it reads a byte, and so loses all three, even as root. */
#pragma once

#include "apps/subhuntd/settings.h"

#include <sched.h>
#include <signal.h>

/* The only way to call clone. */
enum { SERVER_SANDBOX_CLONE_FLAGS = CLONE_PIDFD | SIGCHLD };

/* Gives up all capabilities, lowers the resource limits and loads the filter, for good. From then
 * on malloc and buffered stdio may be fatal. */
bool server_sandbox_enter(ServeMode mode, Error *error);

/* Like fork and kill, in the forms that the filter allows. The child must end with _exit. */
pid_t server_sandbox_fork(void);
void server_sandbox_kill(pid_t pid, int signal_number);

/* In the child, once its descriptors are in place. */
bool server_sandbox_seal_child(void);
