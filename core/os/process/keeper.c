#include "os/process/keeper.h"

#include "os/process/descendants.h"

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SOCKET = 0, /* the keeper's only descriptor */
    MAX_WARNED = 256,
    /* An orphan is passed to us without a signal, so we look for new ones this often. */
    LOOK_MS = 10,
    MEASURE_MS = 25, /* a program can fill about 2 MiB in each millisecond */
    /* The keeper shares a core with other programs. So it rests several times as long as it took to
     * measure, and much longer while its own program is paused. */
    REST_FACTOR = 4,
    LONGEST_REST_MS = 250,
    PAUSED_FACTOR = 20,
};

typedef struct {
    KeeperReport report;
    bool child_lives;
    bool may_daemonize;
    bool end_reported;
    int warned_count;
    pid_t warned[MAX_WARNED]; /* the targets that have had their SIGTERM */
} Keeper;

static void wake(int number)
{
    (void)number;
}

static void tell(const Keeper *keeper)
{
    send(SOCKET, &keeper->report, sizeof keeper->report, MSG_NOSIGNAL);
}

/* False when no descendant is left. */
static bool reap(Keeper *keeper)
{
    pid_t ended = 0;
    int status = 0;
    struct rusage usage;
    while ((ended = wait4(-1, &status, WNOHANG, &usage)) > 0) {
        if (keeper->child_lives && ended == keeper->report.child) {
            keeper->child_lives = false;
            keeper->report.status = status;
            keeper->report.usage = usage;
        }
    }
    const bool any_left = ended == 0;
    if (!keeper->end_reported && !keeper->child_lives && !(keeper->may_daemonize && any_left)) {
        keeper->end_reported = true;
        tell(keeper);
    }
    return any_left;
}

/* Waits until a child ends, stops or goes on, the time is up, or `socket` is shut. True for the
 * last. */
static bool doze(int socket, Nanoseconds deadline)
{
    const Nanoseconds left = MAX(deadline - clock_now(), 0);
    const struct timespec time = {left / SECOND, left % SECOND};
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGCHLD);
    return ppoll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1,
                 deadline == NO_DEADLINE ? NULL : &time, &others) > 0;
}

/* Many programs take a second SIGTERM as an order to skip their cleaning up. */
static bool was_warned(const Keeper *keeper, pid_t target)
{
    for (int i = 0; i < MIN(keeper->warned_count, MAX_WARNED); i++) {
        if (keeper->warned[i] == target) {
            return true;
        }
    }
    return false;
}

/* A child that is not reaped keeps its id and that of its group from going to anyone else. */
static void signal_child(Keeper *keeper, pid_t pid, int number)
{
    if (waitid(P_PID, (id_t)pid, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return;
    }
    const pid_t group = getpgid(pid);
    const pid_t target = group == pid || group == keeper->report.child ? -group : pid;
    if (number == SIGKILL) {
        kill(target, SIGKILL);
    } else if (!was_warned(keeper, -group) && !was_warned(keeper, target)) {
        keeper->warned[keeper->warned_count++ % MAX_WARNED] = target;
        kill(target, SIGTERM);
        kill(target, SIGCONT);
    }
}

static void signal_children(Keeper *keeper, int number)
{
    if (keeper->child_lives) {
        signal_child(keeper, keeper->report.child, number);
    }
    ProcFile children;
    proc_open(&children, "/proc/thread-self/children");
    for (Span word; proc_next(&children, ' ', &word);) {
        signal_child(keeper, (pid_t)proc_number(word, 0), number);
    }
    proc_close(&children);
}

/* Each death passes another generation to us. It gives up on what we have no right to kill. */
static void end_descendants(Keeper *keeper, int number)
{
    const Nanoseconds deadline = clock_now() + KEEPER_GRACE_MS * MILLISECOND;
    while (reap(keeper) && clock_now() < deadline) {
        signal_children(keeper, number);
        doze(-1, clock_now() + LOOK_MS * MILLISECOND);
    }
}

static Nanoseconds processor_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static bool is_paused(const Keeper *keeper)
{
    siginfo_t info = {0};
    waitid(P_PID, (id_t)keeper->report.child, &info, WSTOPPED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

/* Kills the descendants if they are over their limits. Returns how long to rest. */
static Nanoseconds measure(Keeper *keeper, FootprintLimits limits)
{
    const Nanoseconds start = processor_time();
    const Excess excess = footprint_excess(limits);
    const Nanoseconds rest = (processor_time() - start) * REST_FACTOR;
    if (excess != EXCESS_NONE) {
        keeper->report.excess = excess;
        end_descendants(keeper, SIGKILL);
    }
    return MIN(MAX(rest, MEASURE_MS * MILLISECOND), LONGEST_REST_MS * MILLISECOND);
}

/* Returns when the socket is shut. */
static void watch(Keeper *keeper, FootprintLimits limits)
{
    Nanoseconds measured = clock_now();
    Nanoseconds rest = MEASURE_MS * MILLISECOND;
    for (bool shut = false; !shut;) {
        const bool measuring = reap(keeper) && footprint_is_limited(limits);
        const Nanoseconds due = measured + rest * (is_paused(keeper) ? PAUSED_FACTOR : 1);
        if (measuring && clock_now() >= due) {
            rest = measure(keeper, limits);
            measured = clock_now();
        } else {
            shut = doze(SOCKET, measuring ? due : NO_DEADLINE);
        }
    }
}

/* The program may have taken away its own rights to some of the folders. */
static void remove_folder(const char *path)
{
    const char *const argv[] = {
        "/bin/sh", "-c", "exec 2>/dev/null; chmod -R u+rwx \"$0\"; rm -rf \"$0\"", path, NULL};
    const char *const environment[] = {"PATH=/usr/bin:/bin", NULL};
    pid_t remover = 0;
    if (posix_spawn(&remover, argv[0], NULL, NULL, (char **)argv, (char **)environment) == 0) {
        waitpid(remover, NULL, 0);
    }
}

void keeper_serve(int socket, pid_t child, int cause, const Restraints *restraints)
{
    /* Under a name of its own it outlives a killall of the program. */
    prctl(PR_SET_NAME, "keeper");
    dup2(socket, SOCKET);
    closefrom(SOCKET + 1);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);

    Keeper keeper = {.report = {.child = child, .cause = cause},
                     .child_lives = cause == 0,
                     .may_daemonize = restraints->may_daemonize};
    tell(&keeper);
    watch(&keeper, restraints->limits);
    end_descendants(&keeper, SIGTERM);
    end_descendants(&keeper, SIGKILL);
    if (restraints->temporary_folder) {
        remove_folder(restraints->temporary_folder);
    }

    /* Even _exit would have valgrind look for leaks in this copy of a program that is in mid-run.
     */
    kill(-getpid(), SIGKILL);
    _exit(0);
}
