#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, FIRST_NAP_US = 50, LONGEST_NAP_US = 5000 };

static void close_if_open(int *descriptor)
{
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

static void close_pipes(Process *process)
{
    close_if_open(&process->input);
    close_if_open(&process->output);
    close_if_open(&process->errors);
}

/* Like posix_spawn itself, these return 0 or an errno value. */
static int plan_stream(posix_spawn_file_actions_t *actions, int number, StreamKind kind, int *ours,
                       int *theirs)
{
    if (kind == STREAM_INHERIT) {
        return 0;
    }
    if (kind == STREAM_NULL) {
        return posix_spawn_file_actions_addopen(actions, number, "/dev/null", O_RDWR, 0);
    }
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    *ours = ends[number == STDIN_FILENO];
    *theirs = ends[number != STDIN_FILENO];
    return posix_spawn_file_actions_adddup2(actions, *theirs, number);
}

static int spawn(pid_t *pid, const char *const *argv, pid_t group,
                 const posix_spawn_file_actions_t *actions)
{
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);
    const int cause = posix_spawnp(pid, argv[0], actions, &attributes, (char **)argv, environ);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* A `group` of 0 makes a new one. */
static bool start_in_group(Process *process, const ProcessPlan *plan, pid_t group, Error *error)
{
    *process = (Process){.pid = -1, .input = -1, .output = -1, .errors = -1};
    const StreamKind kinds[STREAM_COUNT] = {plan->input, plan->output, plan->errors};
    int *const ours[STREAM_COUNT] = {&process->input, &process->output, &process->errors};
    int theirs[STREAM_COUNT] = {-1, -1, -1};

    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT && cause == 0; i++) {
        cause = plan_stream(&actions, i, kinds[i], ours[i], &theirs[i]);
    }
    if (cause == 0 && plan->folder) {
        cause = posix_spawn_file_actions_addchdir_np(&actions, plan->folder);
    }
    if (cause == 0) {
        cause = spawn(&process->pid, plan->argv, group, &actions);
    }
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAM_COUNT; i++) {
        close_if_open(&theirs[i]);
    }
    if (cause != 0) {
        close_pipes(process);
        process->pid = -1;
        errno = cause;
        return error_from_errno(error, "cannot start %s", plan->argv[0]);
    }
    return true;
}

bool process_start(Process *process, const ProcessPlan *plan, Error *error)
{
    return start_in_group(process, plan, 0, error);
}

bool process_guard(Process *guard, const Process *ward, Error *error)
{
    /* Nothing is ever written to its input, so the read returns only when our end closes. */
    const char *const argv[] = {"/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0",
                                NULL};
    const ProcessPlan plan = {argv, NULL, STREAM_PIPE, STREAM_NULL, STREAM_NULL};
    return start_in_group(guard, &plan, ward->pid, error);
}

void process_close_input(Process *process)
{
    close_if_open(&process->input);
}

bool process_wait(const Process *process, Nanoseconds deadline)
{
    for (Nanoseconds nap = FIRST_NAP_US * MICROSECOND;;
         nap = MIN(2 * nap, LONGEST_NAP_US * MICROSECOND)) {
        siginfo_t info = {0};
        if (waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            info.si_pid != 0) {
            return true;
        }
        if (clock_now() >= deadline) {
            return false;
        }
        clock_sleep(nap);
    }
}

int process_end(Process *process)
{
    int status = 0;
    if (process->pid > 0) {
        /* The child is not reaped yet, so neither id can have gone to anyone else. */
        kill(-process->pid, SIGKILL);
        kill(process->pid, SIGKILL);
        while (wait4(process->pid, &status, 0, &process->usage) < 0 && errno == EINTR) {
        }
        process->pid = -1;
    }
    close_pipes(process);
    return status;
}
