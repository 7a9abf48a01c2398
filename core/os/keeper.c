#include "os/keeper.h"

#include "base/macros.h"
#include "base/number.h"
#include "os/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SOCKET = 0,        /* the keeper's only descriptor */
    LIST_SIZE = 16384, /* children that do not fit have their turn when others have gone */
    MAX_WARNED = 256,
    /* An orphan is passed to us without a signal, so we look for new ones this often. */
    LOOK_MS = 10,
    MEASURE_MS = 25, /* a program can fill about 2 MiB in each millisecond */
};

typedef struct {
    KeeperReport report;
    bool ward_lives;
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
    pid_t child = 0;
    while ((child = wait4(-1, &keeper->report.status, WNOHANG, &keeper->report.usage)) > 0) {
        if (keeper->ward_lives && child == keeper->report.ward) {
            keeper->ward_lives = false;
            tell(keeper);
        }
    }
    return child == 0;
}

/* Waits until a child ends, the time is up, or `socket` is shut. True for the last. */
static bool doze(int socket, const struct timespec *time)
{
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGCHLD);
    return ppoll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, time, &others) > 0;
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
static void signal_child(Keeper *keeper, pid_t child, int number)
{
    if (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return;
    }
    const pid_t group = getpgid(child);
    const pid_t target = group == child || group == keeper->report.ward ? -group : child;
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
    if (keeper->ward_lives) {
        signal_child(keeper, keeper->report.ward, number);
    }
    const int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    char list[LIST_SIZE];
    const ssize_t length = read(file, list, sizeof list);
    close(file);
    Span rest = {list, (size_t)MAX(length, 0)};
    for (Span word; span_cut(rest, ' ', &word, &rest);) {
        uint64_t child = 0;
        if (number_parse_uint64(word, &child) == NUMBER_OK) {
            signal_child(keeper, (pid_t)child, number);
        }
    }
}

/* Each death passes another generation to us. It gives up on what we have no right to kill. */
static void end_descendants(Keeper *keeper, int number)
{
    const Nanoseconds deadline = clock_now() + KEEPER_GRACE_MS * MILLISECOND;
    while (reap(keeper) && clock_now() < deadline) {
        signal_children(keeper, number);
        doze(-1, &(struct timespec){.tv_nsec = LOOK_MS * MILLISECOND});
    }
}

/* Returns when the socket is shut. */
static void watch(Keeper *keeper, FootprintLimits limits)
{
    const bool limited = limits.memory_mib > 0 || limits.processes > 0;
    const struct timespec pause = {.tv_nsec = MEASURE_MS * MILLISECOND};
    for (bool left = reap(keeper); !doze(SOCKET, limited && left ? &pause : NULL);
         left = reap(keeper)) {
        const Excess excess = limited ? footprint_excess(limits) : EXCESS_NONE;
        if (excess != EXCESS_NONE) {
            keeper->report.excess = excess;
            end_descendants(keeper, SIGKILL);
        }
    }
}

void keeper_serve(int socket, pid_t ward, int cause, FootprintLimits limits)
{
    /* Under a name of its own it outlives a killall of the program. */
    prctl(PR_SET_NAME, "keeper");
    dup2(socket, SOCKET);
    closefrom(SOCKET + 1);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);

    Keeper keeper = {.report = {.ward = ward, .cause = cause}, .ward_lives = cause == 0};
    tell(&keeper);
    watch(&keeper, limits);
    end_descendants(&keeper, SIGTERM);
    end_descendants(&keeper, SIGKILL);

    /* Even _exit would have valgrind look for leaks in this copy of a program that is in mid-run.
     */
    kill(-getpid(), SIGKILL);
    _exit(0);
}
