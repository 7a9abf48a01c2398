/* Each case is one system call, made by a process that has entered the server's sandbox. All are
 * harmless even if they get through: their targets do not exist, or are the process itself. */
#include "apps/subhuntd/sandbox.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_SANDBOX = 250, KILLED = -SIGSYS };

typedef struct {
    const char *name;
    long number;
    long arguments[6];
    int fate; /* KILLED, or the errno of the call, or 0 if it works */
} Call;

/* Makes the call as the server's process would that talks to a client. */
static int fate_of(const Call *call, ServeMode mode)
{
    const pid_t pid = fork();
    if (pid == 0) {
        Error error;
        int status = NO_SANDBOX;
        if (server_sandbox_enter(mode, &error) &&
            (mode != SERVE_FORK || server_sandbox_seal_child())) {
            const long *with = call->arguments;
            const long result =
                syscall(call->number, with[0], with[1], with[2], with[3], with[4], with[5]);
            status = result < 0 ? errno : 0;
        }
        syscall(SYS_exit_group, status);
    }
    int status = 0;
    waitpid(pid, &status, 0);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

static void expect_fates(const Call *calls, size_t count, ServeMode mode)
{
    if (is_under_valgrind()) {
        cr_skip_test("valgrind has no seccomp");
    }
    for (const Call *call = calls; call < calls + count; call++) {
        const int fate = fate_of(call, mode);
        cr_expect_eq(fate, call->fate, "%s in mode %d: %d", call->name, mode, fate);
    }
}

Test(subhuntd_sandbox, no_mode_can_open_run_connect_or_signal)
{
    const long nothing = (long)"";
    const Call calls[] = {
        {"write", SYS_write, {STDERR_FILENO, nothing, 0}, 0},
        {"open", SYS_openat, {AT_FDCWD, nothing, O_RDONLY}, KILLED},
        {"unlink", SYS_unlinkat, {AT_FDCWD, nothing}, KILLED},
        {"exec", SYS_execve, {nothing}, KILLED},
        {"execveat", SYS_execveat, {AT_FDCWD, nothing}, KILLED},
        {"socket", SYS_socket, {AF_INET, SOCK_STREAM}, KILLED},
        {"connect", SYS_connect, {-1}, KILLED},
        {"send to an address", SYS_sendto, {-1, nothing, 0, MSG_FASTOPEN, nothing, 1}, KILLED},
        {"kill", SYS_kill, {getpid(), 0}, KILLED},
        {"tgkill", SYS_tgkill, {getpid(), getpid(), 0}, KILLED},
        {"plain fork", SYS_clone, {SIGCHLD}, KILLED},
        {"clone3", SYS_clone3, {0}, KILLED},
        {"ptrace", SYS_ptrace, {-1}, KILLED},
        {"ioctl", SYS_ioctl, {-1}, KILLED},
        {"fcntl", SYS_fcntl, {-1}, KILLED},
        {"io_uring", SYS_io_uring_setup, {0}, KILLED},
        {"executable memory", SYS_mprotect, {0, 0, PROT_EXEC}, KILLED},
        {"outliving the parent", SYS_prctl, {PR_SET_PDEATHSIG, 0}, KILLED},
        {"another's limits", SYS_prlimit64, {getpid(), RLIMIT_NOFILE}, KILLED},
    };
    expect_fates(calls, COUNT_OF(calls), SERVE_FORK);
    expect_fates(calls, COUNT_OF(calls), SERVE_ITERATIVE);
    expect_fates(calls, COUNT_OF(calls), SERVE_STDIO);
}

Test(subhuntd_sandbox, only_the_parent_of_a_forking_server_can_fork_and_signal)
{
    int pidfd = -1;
    const struct rlimit64 more = {10, 10};
    Call calls[] = {
        {"fork", SYS_clone, {SERVER_SANDBOX_CLONE_FLAGS, 0, (long)&pidfd}, EMFILE},
        {"pidfd_open", SYS_pidfd_open, {getpid()}, EMFILE},
        {"raising the limit", SYS_prlimit64, {0, RLIMIT_NOFILE, (long)&more}, EPERM},
    };
    expect_fates(calls, COUNT_OF(calls), SERVE_FORK);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        calls[i].fate = KILLED;
    }
    expect_fates(calls, COUNT_OF(calls), SERVE_ITERATIVE);
    expect_fates(calls, COUNT_OF(calls), SERVE_STDIO);
}
