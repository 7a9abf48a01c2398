#include "os/process/process.h"

#include "os/process/descendants.h"
#include "os/process/keeper.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, NOBODY = 65534 };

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

static int spawn(pid_t *pid, const char *const *argv, const Restraints *restraints,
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
    /* Linux shares the processor out by session, and then by thread across all cores. In our
     * session a program with many busy threads would shrink the share of its rivals on the other
     * cores. */
    const int group = restraints->limits.pausable ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP;
    posix_spawnattr_setflags(&attributes,
                             (short)(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | group));
    const char *const *environment = restraints->environment;
    const int cause = posix_spawnp(pid, argv[0], actions, &attributes, (char **)argv,
                                   environment ? (char **)environment : environ);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* Only a keeper may call it, since the user is changed for the whole process. The saved id lets the
 * keeper become root again, and the child loses it at exec. */
static int spawn_as_nobody(pid_t *pid, const char *const *argv, const Restraints *restraints,
                           const posix_spawn_file_actions_t *actions)
{
    if (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setresuid(NOBODY, NOBODY, 0) != 0) {
        return errno;
    }
    const int cause = spawn(pid, argv, restraints, actions);
    return setresuid(0, 0, 0) == 0 ? cause : errno;
}

/* False if the keeper has gone without sending it. */
static bool receive_report(const Process *process, KeeperReport *report)
{
    return TEMP_FAILURE_RETRY(recv(process->keeper_socket, report, sizeof *report, 0)) ==
           sizeof *report;
}

/* Returns the status of the child. */
static int dismiss_keeper(Process *process)
{
    shutdown(process->keeper_socket, SHUT_WR);
    kill(process->keeper, SIGCONT);
    KeeperReport report = {.status = SIGKILL};
    if (!receive_report(process, &report) && process->pid > 0) {
        /* Somebody has killed the keeper, and the child's group is all that we can find. */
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
        pid_t child = -1;
        const int cause =
            (restraints->as_nobody ? spawn_as_nobody : spawn)(&child, argv, restraints, actions);
        keeper_serve(ends[1], child, cause, restraints);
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
        process->pid = report.child;
    } else {
        dismiss_keeper(process);
    }
    return report.cause;
}

int restraints_pass(Restraints *restraints, int descriptor)
{
    assert(restraints->passed_count < PROCESS_MAX_PASSED);
    restraints->passed[restraints->passed_count] = descriptor;
    return STREAM_COUNT + restraints->passed_count++;
}

/* Each descriptor goes by way of a copy with a higher number than any that the child gets, so that
 * none is overwritten before its turn. */
static int plan_passed(posix_spawn_file_actions_t *actions, const Restraints *restraints,
                       int copies[PROCESS_MAX_PASSED])
{
    const int end = STREAM_COUNT + restraints->passed_count;
    int cause = 0;
    for (int i = 0; i < restraints->passed_count && cause == 0; i++) {
        copies[i] = fcntl(restraints->passed[i], F_DUPFD_CLOEXEC, end);
        cause = copies[i] < 0
                    ? errno
                    : posix_spawn_file_actions_adddup2(actions, copies[i], STREAM_COUNT + i);
    }
    return cause == 0 ? posix_spawn_file_actions_addclosefrom_np(actions, end) : cause;
}

/* Without `restraints` it has no keeper. */
static bool start(Process *process, const ProcessPlan *plan, const Restraints *restraints,
                  Error *error)
{
    *process = (Process){.pid = -1, .input = -1, .output = -1, .errors = -1};
    const StreamKind kinds[STREAM_COUNT] = {plan->input, plan->output, plan->errors};
    int *const ours[STREAM_COUNT] = {&process->input, &process->output, &process->errors};
    int theirs[STREAM_COUNT + PROCESS_MAX_PASSED];
    for (size_t i = 0; i < COUNT_OF(theirs); i++) {
        theirs[i] = -1;
    }

    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT && cause == 0; i++) {
        cause = plan_stream(&actions, i, kinds[i], ours[i], &theirs[i]);
        /* Only the owner of a pipe can open it again, as by the name /dev/stderr. */
        if (theirs[i] >= 0 && restraints && restraints->as_nobody &&
            fchown(theirs[i], NOBODY, NOBODY) != 0) {
            cause = errno;
        }
    }
    if (cause == 0 && plan->folder) {
        cause = posix_spawn_file_actions_addchdir_np(&actions, plan->folder);
    }
    if (cause == 0 && restraints && restraints->passed_count > 0) {
        cause = plan_passed(&actions, restraints, theirs + STREAM_COUNT);
    }
    if (cause == 0) {
        cause = restraints ? spawn_kept(process, plan->argv, restraints, &actions)
                           : spawn(&process->pid, plan->argv, &(Restraints){0}, &actions);
    }
    posix_spawn_file_actions_destroy(&actions);
    for (size_t i = 0; i < COUNT_OF(theirs); i++) {
        close_if_open(&theirs[i]);
    }
    if (cause != 0) {
        close_pipes(process);
        process->pid = -1;
        errno = cause;
        return error_from_errno(error, "cannot start %s%s", plan->argv[0],
                                restraints && restraints->as_nobody ? " as the user nobody" : "");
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
    if (!footprint_check_kernel(restraints->limits, error)) {
        errno = ENOSYS;
        return false;
    }
    return start(process, plan, restraints, error);
}

void process_close_input(Process *process)
{
    close_if_open(&process->input);
}

/* Once the child has ended, its id may go to somebody else. */
static void signal_group(const Process *process, int number)
{
    if (process->pid > 0 && !process_wait(process, 0)) {
        kill(-process->pid, number);
    }
}

void process_pause(const Process *process)
{
    signal_group(process, SIGSTOP);
    if (process->keeper > 0 && !process_wait(process, 0)) {
        descendants_stop_group(process->keeper, process->pid);
    }
}

void process_resume(const Process *process)
{
    signal_group(process, SIGCONT);
}

void process_read_complaint(const Process *process, Error *error)
{
    char text[ERROR_TEXT_SIZE / 2];
    struct pollfd errors = {.fd = process->errors, .events = POLLIN};
    const ssize_t count = poll(&errors, 1, 0) > 0 ? read(errors.fd, text, sizeof text) : 0;
    Span rest = {text, (size_t)MAX(count, 0)};
    Span line;
    if (span_next_word(&rest, "\n", &line)) {
        error_set(error, "%.*s", (int)line.length, line.data);
    }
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
    network_leave(&process->network);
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
