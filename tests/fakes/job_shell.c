/* Runs one program as the foreground job of a terminal, as a shell would, so that Ctrl-C and Ctrl-Z
 * reach it. Usage: job_shell TERMINAL PROGRAM [ARGUMENT]...
 *
 * When the job stops it prints "stopped", and resumes the job after a line on stdin. It ends as the
 * job does. Unlike a real shell, it never repairs the terminal, and passes no hangup on. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128, NOT_STARTED = 127 };

static void become_job(int terminal, char **argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(terminal, getpid());
    signal(SIGTTOU, SIG_DFL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(terminal, stream);
    }
    execv(argv[0], argv);
    _exit(NOT_STARTED);
}

int main(int argc, char **argv)
{
    /* The leader of a process group cannot start a session, so this leaves its group first. */
    if (argc < 3 || setpgid(0, getpgid(getppid())) != 0 || setsid() < 0) {
        return NOT_STARTED;
    }
    const int terminal = open(argv[1], O_RDWR | O_CLOEXEC);
    const pid_t job = terminal < 0 ? -1 : fork();
    if (job < 0) {
        return NOT_STARTED;
    }
    if (job == 0) {
        become_job(terminal, argv + 2);
    }
    signal(SIGHUP, SIG_IGN);
    int status = 0;
    while (waitpid(job, &status, WUNTRACED) == job && WIFSTOPPED(status)) {
        puts("stopped");
        fflush(stdout);
        kill(job, getchar() == EOF ? SIGKILL : SIGCONT);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
}
