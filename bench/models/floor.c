/* hunch-floor PORT: the least that a server with one process for each client can do. It accepts,
 * forks, and answers each line by its first letter with a canned reply of the usual length. It has
 * no game, no limits and no log, so what another server costs above it is that server's own. */
#include "bench/models/model.h"
#include "os/cpu/rseq.h"
#include "os/program.h"

#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CHUNK_SIZE = 256 };

static const char *canned_reply(char first_letter)
{
    switch (first_letter) {
    case 'N':
        return "START size=7 win=99 seed=314159265 at=3,2 score=0,0 foe=none\n";
    case 'S':
        return "OVER result=loss reason=surrender score=0,0 you=none foe=none\n";
    case 'Q':
        return "BYE\n";
    default:
        return "TURN at=3,2 score=0,0 you=miss foe=miss:4,5\n";
    }
}

static bool say(int client, const char *line)
{
    return write(client, line, strlen(line)) > 0;
}

static void serve(int client)
{
    char chunk[CHUNK_SIZE];
    char first_letter = '\0';
    ssize_t count = say(client, "HELLO subhunt 1\n");
    while (count > 0 && (count = read(client, chunk, sizeof chunk)) > 0) {
        for (ssize_t i = 0; i < count; i++) {
            if (first_letter == '\0') {
                first_letter = chunk[i];
            }
            if (chunk[i] == '\n') {
                if (!say(client, canned_reply(first_letter)) || first_letter == 'Q') {
                    return;
                }
                first_letter = '\0';
            }
        }
    }
}

/* The C library's fork also tidies its locks and lists, which copies pages in both processes. */
static long bare_fork(void)
{
    return syscall(SYS_clone, SIGCHLD, NULL, NULL, NULL, NULL);
}

int main(int argc, char **argv)
{
    const int listener = model_listen(argc, argv);
    rseq_unregister();
    signal(SIGCHLD, SIG_IGN); /* the kernel reaps them */
    for (;;) {
        const int client = accept(listener, NULL, NULL);
        if (client >= 0 && bare_fork() == 0) {
            serve(client);
            _exit(STATUS_DONE);
        }
        close(client);
    }
}
