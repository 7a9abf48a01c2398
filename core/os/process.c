#include "os/process.h"

#include "os/keeper.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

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

static int spawn(pid_t *pid, const char *const *argv, const char *const *environment,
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
    posix_spawnattr_setpgroup(&attributes, 0);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);
    const int cause = posix_spawnp(pid, argv[0], actions, &attributes, (char **)argv,
                                   environment ? (char **)environment : environ);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* False if the keeper has gone without sending it. */
static bool receive_report(const Process *process, KeeperReport *report)
{
    return TEMP_FAILURE_RETRY(recv(process->keeper_socket, report, sizeof *report, 0)) ==
           sizeof *report;
}

/* Returns the status of the ward. */
static int dismiss_keeper(Process *process)
{
    shutdown(process->keeper_socket, SHUT_WR);
    kill(process->keeper, SIGCONT);
    KeeperReport report = {.status = SIGKILL};
    if (!receive_report(process, &report) && process->pid > 0) {
        /* Somebody has killed the keeper, and the ward's group is all that we can find. */
        kill(-process->pid, SIGKILL);
    }
    TEMP_FAILURE_RETRY(waitpid(process->keeper, NULL, 0));
    close_if_open(&process->keeper_socket);
    process->keeper = 0;
    process->pid = -1;
    process->usage = report.usage;
    process->excess = report.excess;
    return report.status;
}

static int spawn_kept(Process *process, const char *const *argv, const Restraints *restraints,
                      const posix_spawn_file_actions_t *actions)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    const pid_t keeper = fork();
    const int refusal = errno;
    if (keeper == 0) {
        setpgid(0, 0);
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        pid_t ward = -1;
        const int cause = spawn(&ward, argv, restraints->environment, actions);
        keeper_serve(ends[1], ward, cause, restraints->limits);
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    close(ends[1]);
    if (keeper < 0) {
        close(ends[0]);
        return refusal;
    }
    process->keeper = keeper;
    process->keeper_socket = ends[0];
    KeeperReport report = {.cause = ECHILD};
    receive_report(process, &report);
    if (report.cause == 0) {
        process->pid = report.ward;
    } else {
        dismiss_keeper(process);
    }
    return report.cause;
}

/* Without `restraints` it has no keeper. */
static bool start(Process *process, const ProcessPlan *plan, const Restraints *restraints,
                  Error *error)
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
    if (cause == 0 && restraints && restraints->environment) {
        cause = posix_spawn_file_actions_addclosefrom_np(&actions, STREAM_COUNT);
    }
    if (cause == 0) {
        cause = restraints ? spawn_kept(process, plan->argv, restraints, &actions)
                           : spawn(&process->pid, plan->argv, NULL, &actions);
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
    return start(process, plan, NULL, error);
}

bool process_start_kept(Process *process, const ProcessPlan *plan, Error *error)
{
    return start(process, plan, &(Restraints){0}, error);
}

bool process_start_restrained(Process *process, const ProcessPlan *plan,
                              const Restraints *restraints, Error *error)
{
    return start(process, plan, restraints, error);
}

void process_close_input(Process *process)
{
    close_if_open(&process->input);
}

bool process_wait(const Process *process, Nanoseconds deadline)
{
    if (process->keeper > 0) {
        struct pollfd report = {.fd = process->keeper_socket, .events = POLLIN};
        return TEMP_FAILURE_RETRY(poll(&report, 1, clock_poll_timeout(deadline))) > 0;
    }
    assert(deadline == 0 || deadline == NO_DEADLINE);
    const int how = WEXITED | WNOWAIT | (deadline == 0 ? WNOHANG : 0);
    siginfo_t info = {0};
    return TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)process->pid, &info, how)) < 0 ||
           info.si_pid != 0;
}

int process_end(Process *process)
{
    int status = 0;
    if (process->keeper > 0) {
        status = dismiss_keeper(process);
    } else if (process->pid > 0) {
        /* The child is not reaped yet, so neither id can have gone to anyone else. */
        kill(-process->pid, SIGKILL);
        kill(process->pid, SIGKILL);
        TEMP_FAILURE_RETRY(wait4(process->pid, &status, 0, &process->usage));
        process->pid = -1;
    }
    close_pipes(process);
    return status;
}
