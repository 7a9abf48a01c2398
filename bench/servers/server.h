/* bench/servers/server.h: a server that we start on a free port, and that is gone with all its
 * descendants when we are, however we end. Ours, a user's command and an entry all start in the
 * same way: the port is in PORT, stdin stays open, and the ends of stdout and stderr are kept. */
#pragma once

#include "base/excerpt.h"
#include "bench/servers/process_stats.h"
#include "bots/launch.h"
#include "os/file/file.h"
#include "os/net/address.h"
#include "os/process/descendants.h"
#include "os/process/process.h"

#include <pthread.h>
#include <stdatomic.h>

/* Everything is borrowed, and all but the name may be NULL. */
typedef struct {
    const char *name;
    const char *command; /* for sh -c, with the port in PORT */
    const Launch *entry; /* in place of a command; its port and streams are filled in for it */

    /* Only for the servers of the catalog. */
    const char *executable;
    const char *package; /* Debian's, if it is not ours */
    int places;          /* the clients that it serves at once, or 0 for all that come */
    bool canned;         /* its replies follow no rules, so they cannot be checked */
} ServerProgram;

typedef struct {
    const ServerProgram *program; /* borrowed */
    double start_seconds;         /* the time that it has to open its port; 0 for a minute */

    /* Only the catalog's servers heed these. */
    int clients; /* that it must have room for */
    uint64_t seed;
    double idle_timeout; /* in seconds; 0 for longer than any run */
} ServerPlan;

/* A thread reads each of a server's outputs, so that one that logs is never held up. */
typedef struct {
    int descriptor;
    pthread_t thread;
    const atomic_bool *stopped;
    Excerpt lines;
} OutputReader;

/* It must not be moved while it runs. */
typedef struct {
    Address address; /* in its own network, if it has one: connect through the functions below */
    Process process; /* under a keeper */
    OutputReader readers[2]; /* of stdout and stderr */
    int reader_count;
    atomic_bool stopped;
    /* May be read after server_stop: the end of its stderr, or of its stdout if that has nothing.
     * After a failed launch it has both. */
    Excerpt last_lines;
    int other_port;     /* after a failed launch: where it listened in place of PORT, or 0 */
    bool bytes_swapped; /* and whether that is PORT in the other byte order */
} Server;

/* Returns once the port has accepted a connection, on which we say QUIT. The server may listen on
 * 127.0.0.1, on ::1, or on the address of its host name. server_stop must follow a success. */
bool server_launch(Server *server, const ServerPlan *plan, Error *error);

/* A non-blocking socket from which `address` can be reached, or -1 with the cause in errno. Any
 * thread may call it. */
int server_socket(const Server *server);

/* The same, connected. */
int server_connect(const Server *server, Nanoseconds deadline);

/* Of all its processes. */
ProcessStats server_stats(const Server *server);

enum { SERVER_MAX_LISTED = 4096 };

typedef struct {
    int count;
    Descendant items[SERVER_MAX_LISTED];
} ServerProcesses;

void server_list_processes(const Server *server, ServerProcesses *processes);

/* Returns when all of them have gone, with the first one's status from waitpid. */
int server_stop(Server *server);

/* After server_stop: how it ended, in words that follow "it". */
Error server_describe_end(const Server *server, const ServerProgram *program, int status);

/* After server_stop or a failed launch: adds as many of its last lines as fit. */
void server_quote_output(const Server *server, Error *error);
