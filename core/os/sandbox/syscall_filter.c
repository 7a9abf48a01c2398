#include "os/sandbox/syscall_filter.h"

#include "base/macros.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PRETEND = 0 /* in place of an errno value: the call succeeds, and does nothing */ };

typedef struct {
    int call;
    int result;
    struct scmp_arg_cmp conditions[2]; /* as many as have an `op` */
} Rule;

/* clang-format off */
#define HAS_BITS(argument, mask, bits) {(argument), SCMP_CMP_MASKED_EQ, (mask), (bits)}
/* clang-format on */
/* The kernel ignores the upper half of an int, so the comparison must too. */
#define IS(argument, value) HAS_BITS(argument, UINT32_MAX, value)

static const Rule for_all[] = {
    /* These hold memory that shows in no process. */
    {SCMP_SYS(memfd_create), ENOSYS, {{0}}},
    {SCMP_SYS(memfd_secret), ENOSYS, {{0}}},
    {SCMP_SYS(shmget), ENOSYS, {{0}}},
    {SCMP_SYS(semget), ENOSYS, {{0}}},
    {SCMP_SYS(msgget), ENOSYS, {{0}}},
    {SCMP_SYS(io_setup), ENOSYS, {{0}}},
    {SCMP_SYS(vmsplice), ENOSYS, {{0}}},
    {SCMP_SYS(bpf), ENOSYS, {{0}}},
    {SCMP_SYS(perf_event_open), ENOSYS, {{0}}},
    {SCMP_SYS(userfaultfd), ENOSYS, {{0}}},
    /* Pipes and sockets keep their usual buffers. */
    {SCMP_SYS(fcntl), EPERM, {IS(1, F_SETPIPE_SZ)}},
    {SCMP_SYS(setsockopt), PRETEND, {IS(1, SOL_SOCKET), IS(2, SO_SNDBUF)}},
    {SCMP_SYS(setsockopt), PRETEND, {IS(1, SOL_SOCKET), IS(2, SO_RCVBUF)}},
    /* A thread shares the descriptors of its process, where they are counted. */
    {SCMP_SYS(clone), EPERM, {HAS_BITS(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD)}},
    {SCMP_SYS(unshare), EPERM, {HAS_BITS(0, CLONE_FILES, CLONE_FILES)}},
    {SCMP_SYS(close_range), ENOSYS, {HAS_BITS(2, CLOSE_RANGE_UNSHARE, CLOSE_RANGE_UNSHARE)}},
    /* A filter cannot see the arguments of this one. The C library falls back on clone. */
    {SCMP_SYS(clone3), ENOSYS, {{0}}},
    /* No namespace separates keyrings, a terminal, or sockets such as those of AF_VSOCK. */
    {SCMP_SYS(add_key), ENOSYS, {{0}}},
    {SCMP_SYS(request_key), ENOSYS, {{0}}},
    {SCMP_SYS(keyctl), ENOSYS, {{0}}},
    {SCMP_SYS(ioctl), EPERM, {IS(1, TIOCSTI)}},
    {SCMP_SYS(socket), EAFNOSUPPORT, {{0, SCMP_CMP_GT, AF_NETLINK, 0}}},
    /* A session has a share of the processor to itself, and io_uring has threads on other cores. */
    {SCMP_SYS(sched_setaffinity), PRETEND, {{0}}},
    {SCMP_SYS(setsid), PRETEND, {{0}}},
    {SCMP_SYS(io_uring_setup), ENOSYS, {{0}}},
};

/* All processes stay in one group, which one signal stops, and none of them can send SIGCONT. */
static const Rule for_pausable[] = {
    {SCMP_SYS(setpgid), PRETEND, {{0}}},
    /* timeout(1) signals the group that it believes to be its own, which would end the bot. */
    {SCMP_SYS(kill), PRETEND, {IS(0, 0)}},
    {SCMP_SYS(kill), EPERM, {IS(1, SIGCONT)}},
    {SCMP_SYS(tkill), EPERM, {IS(1, SIGCONT)}},
    {SCMP_SYS(tgkill), EPERM, {IS(2, SIGCONT)}},
    {SCMP_SYS(rt_sigqueueinfo), EPERM, {IS(1, SIGCONT)}},
    {SCMP_SYS(rt_tgsigqueueinfo), EPERM, {IS(2, SIGCONT)}},
    {SCMP_SYS(pidfd_send_signal), EPERM, {IS(1, SIGCONT)}},
    {SCMP_SYS(fcntl), EPERM, {IS(1, F_SETSIG), IS(2, SIGCONT)}},
    {SCMP_SYS(prctl), EPERM, {IS(0, PR_SET_PDEATHSIG), IS(1, SIGCONT)}},
    {SCMP_SYS(clone), EPERM, {HAS_BITS(0, CSIGNAL, SIGCONT)}},
    {SCMP_SYS(mq_notify), ENOSYS, {{0}}},
};

/* Like libseccomp itself, these return 0 or a negated errno value. */
static int add_rules(scmp_filter_ctx filter, const Rule *rules, size_t count)
{
    int result = 0;
    for (const Rule *rule = rules; rule < rules + count && result == 0; rule++) {
        const int conditions = (rule->conditions[0].op != 0) + (rule->conditions[1].op != 0);
        result = seccomp_rule_add_array(filter, SCMP_ACT_ERRNO((unsigned)rule->result), rule->call,
                                        (unsigned)conditions, rule->conditions);
    }
    return result;
}

static int export_rules(scmp_filter_ctx filter, FootprintLimits limits, int file)
{
    const scmp_datum_t shared = MAP_SHARED | MAP_ANONYMOUS;
    const scmp_datum_t largest = (scmp_datum_t)limits.charges.shared_mib << 20;
    const Rule for_mappings = {
        SCMP_SYS(mmap), ENOMEM, {{1, SCMP_CMP_GT, largest, 0}, HAS_BITS(3, shared, shared)}};
    int result = add_rules(filter, for_all, COUNT_OF(for_all));
    if (result == 0 && limits.pausable) {
        result = add_rules(filter, for_pausable, COUNT_OF(for_pausable));
    }
    if (result == 0 && limits.memory_mib > 0) {
        result = add_rules(filter, &for_mappings, 1);
    }
    return result == 0 ? seccomp_export_bpf(filter, file) : result;
}

int syscall_filter_open(FootprintLimits limits)
{
    const int file = memfd_create("filter", MFD_CLOEXEC);
    if (file < 0) {
        return -1;
    }
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const int result = filter ? export_rules(filter, limits, file) : -ENOMEM;
    seccomp_release(filter);
    if (result != 0) {
        close(file);
        errno = -result;
        return -1;
    }
    lseek(file, 0, SEEK_SET);
    return file;
}
