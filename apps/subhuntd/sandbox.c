#include "apps/subhuntd/sandbox.h"

#include <errno.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { STACK_LIMIT = 1 << 20, STANDARD_STREAMS = 3, FILTER_MAX_LENGTH = 256 };

enum {
    FORKING = 1 << SERVE_FORK,
    LISTENING = FORKING | 1 << SERVE_ITERATIVE,
    ALWAYS = LISTENING | 1 << SERVE_STDIO,
};

typedef struct {
    int modes;
    int call;
    struct scmp_arg_cmp conditions[2]; /* on its arguments; unused ones are zero */
} SyscallRule;

/* Versions of clang-format disagree about a macro that is an initialiser. */
/* clang-format off */
#define ARGUMENT_IS(position, value) {.arg = (position), .op = SCMP_CMP_EQ, .datum_a = (value)}
/* clang-format on */

/* The system calls that each mode may make. Where a row has twins, the C library picks one
 * according to the architecture. */
static const SyscallRule rules[] = {
    {ALWAYS, .call = SCMP_SYS(read)},
    {ALWAYS, .call = SCMP_SYS(write)},
    {ALWAYS, .call = SCMP_SYS(close)},
    {ALWAYS, .call = SCMP_SYS(shutdown)},
    {ALWAYS, .call = SCMP_SYS(send)},
    {ALWAYS, SCMP_SYS(sendto), {ARGUMENT_IS(4, 0)}}, /* with an address it could connect */
    {ALWAYS, .call = SCMP_SYS(poll)},
    {ALWAYS, .call = SCMP_SYS(ppoll)},
    {ALWAYS, .call = SCMP_SYS(ppoll_time64)},
    {ALWAYS, .call = SCMP_SYS(clock_gettime)},
    {ALWAYS, .call = SCMP_SYS(clock_gettime64)},
    {ALWAYS, .call = SCMP_SYS(alarm)},
    {ALWAYS, .call = SCMP_SYS(setitimer)},
    {ALWAYS, .call = SCMP_SYS(rt_sigreturn)},
    {ALWAYS, .call = SCMP_SYS(sigreturn)},
    {ALWAYS, .call = SCMP_SYS(restart_syscall)}, /* after Ctrl-Z */
    {ALWAYS, .call = SCMP_SYS(exit_group)},

    {LISTENING, .call = SCMP_SYS(accept4)},
    {LISTENING, .call = SCMP_SYS(dup)},
    {LISTENING, .call = SCMP_SYS(recv)},
    {LISTENING, .call = SCMP_SYS(recvfrom)},

    /* The parent. */
    {FORKING, SCMP_SYS(clone), {ARGUMENT_IS(0, SERVER_SANDBOX_CLONE_FLAGS)}},
    {FORKING, .call = SCMP_SYS(wait4)},
    {FORKING, .call = SCMP_SYS(pidfd_open)},
    {FORKING, .call = SCMP_SYS(pidfd_send_signal)},

    /* A child setting itself up. */
    {FORKING, SCMP_SYS(prctl), {ARGUMENT_IS(0, PR_SET_PDEATHSIG), ARGUMENT_IS(1, SIGKILL)}},
    {FORKING, SCMP_SYS(prlimit64), {ARGUMENT_IS(0, 0), ARGUMENT_IS(1, RLIMIT_NOFILE)}},
    {FORKING, .call = SCMP_SYS(getpid)},
    {FORKING, .call = SCMP_SYS(getppid)},
    {FORKING, .call = SCMP_SYS(dup2)},
    {FORKING, .call = SCMP_SYS(dup3)},
    {FORKING, .call = SCMP_SYS(close_range)},
    {FORKING, .call = SCMP_SYS(rt_sigprocmask)},
};

typedef struct {
    unsigned short length;
    struct sock_filter instructions[FILTER_MAX_LENGTH];
} SyscallFilter;

/* Like libseccomp itself, these return 0 or a negative errno value. */
static int add_rules(scmp_filter_ctx context, ServeMode mode)
{
    int status = 0;
    for (const SyscallRule *rule = rules; rule < rules + COUNT_OF(rules) && status == 0; rule++) {
        unsigned count = 0;
        while (count < COUNT_OF(rule->conditions) && rule->conditions[count].op == SCMP_CMP_EQ) {
            count++;
        }
        if (rule->modes & 1 << mode) {
            status = seccomp_rule_add_array(context, SCMP_ACT_ALLOW, rule->call, count,
                                            rule->conditions);
        }
    }
    return status;
}

/* libseccomp 2.5 hands a program over only through a descriptor. */
static int export_program(scmp_filter_ctx context, SyscallFilter *filter)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return -errno;
    }
    const int status = seccomp_export_bpf(context, ends[1]);
    close(ends[1]);
    const ssize_t size = read(ends[0], filter->instructions, sizeof filter->instructions);
    close(ends[0]);
    filter->length = (unsigned short)((size_t)MAX(size, 0) / sizeof *filter->instructions);
    return status == 0 && filter->length == FILTER_MAX_LENGTH ? -E2BIG : status;
}

/* Loading is a step of its own, so that libseccomp has freed its memory before that becomes a
 * forbidden call. On failure errno holds the cause. */
static bool filter_compile(SyscallFilter *filter, ServeMode mode)
{
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_KILL_PROCESS);
    if (!context) {
        errno = ENOSYS;
        return false;
    }
    int status = add_rules(context, mode);
    if (status == 0) {
        status = export_program(context, filter);
    }
    seccomp_release(context);
    errno = -status;
    return status == 0;
}

static bool filter_load(SyscallFilter *filter)
{
    const struct sock_fprog program = {.len = filter->length, .filter = filter->instructions};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0) == 0;
}

/* Lowers the hard limit too, so that it cannot be raised again. */
static bool lower_limit(unsigned resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_max = limit.rlim_cur = MIN(limit.rlim_cur, most);
    return setrlimit(resource, &limit) == 0;
}

/* The stack is the only memory that can still grow, and a core file would hold the seed. */
static bool lower_limits(ServeMode mode)
{
    return lower_limit(RLIMIT_CORE, 0) && lower_limit(RLIMIT_STACK, STACK_LIMIT) &&
           (mode == SERVE_FORK || lower_limit(RLIMIT_NPROC, 0)) &&
           (mode != SERVE_STDIO || lower_limit(RLIMIT_NOFILE, STANDARD_STREAMS));
}

/* Root could otherwise raise a hard limit. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return syscall(SYS_capset, &header, none) == 0;
}

static int open_pidfd(pid_t pid)
{
    return (int)syscall(SYS_pidfd_open, pid, 0);
}

/* Better to refuse now than to fail at the first client, or at shutdown. */
static bool kernel_can_fork_and_kill(void)
{
    const int self = open_pidfd(getpid());
    return self >= 0 && close_range((unsigned)self, (unsigned)self, 0) == 0;
}

bool server_sandbox_enter(ServeMode mode, Error *error)
{
    SyscallFilter filter;
    return ((mode != SERVE_FORK || kernel_can_fork_and_kill()) && filter_compile(&filter, mode) &&
            lower_limits(mode) && drop_capabilities() && filter_load(&filter)) ||
           error_from_errno(error, "cannot set up the sandbox, which needs Linux 5.9 and can be "
                                   "turned off with --no-sandbox");
}

pid_t server_sandbox_fork(void)
{
    int pidfd = -1;
    const pid_t pid =
        (pid_t)syscall(SYS_clone, SERVER_SANDBOX_CLONE_FLAGS, NULL, &pidfd, NULL, NULL);
    if (pid > 0) {
        close(pidfd); /* a descriptor for each child would make every later fork dearer */
    }
    return pid;
}

void server_sandbox_kill(pid_t pid, int signal_number)
{
    const int pidfd = open_pidfd(pid);
    if (pidfd >= 0) {
        syscall(SYS_pidfd_send_signal, pidfd, signal_number, NULL, 0);
        close(pidfd);
    }
}

bool server_sandbox_seal_child(void)
{
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}) == 0;
}
