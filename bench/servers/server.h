/* bench/servers/server.h: a server that we start on a free loopback port, and that is gone with all
 * its descendants when we are, however we end. */
#pragma once

#include "base/excerpt.h"
#include "bench/servers/process_stats.h"
#include "bots/diagnosis.h"
#include "bots/launch.h"
#include "os/address.h"
#include "os/file.h"
#include "os/process.h"

#include <pthread.h>
#include <stdatomic.h>

/* Everything is borrowed, and all but the name may be NULL. */
typedef struct {
    const char *name;
    const char *command; /* for sh -c, with the port in PORT */
    const Launch *entry; /* in place of a command; its port and streams are filled in for it */

    /* For those of the catalog, whose commands also get PROGRAM, SUBHUNTD, PLACES, SEED and IDLE.
     */
    const char *executable;
    const char *package; /* Debian's, if it is not ours */
    int places;          /* the clients that it serves at once, or 0 for all that come */
} ServerProgram;

typedef struct {
    const ServerProgram *program; /* borrowed */
    double start_seconds;         /* the time that it has to open its port; 0 for a minute */

    /* Only the catalog's servers heed these. */
    int clients; /* that it must have room for */
    uint64_t seed;
    double idle_timeout; /* in seconds; 0 for longer than any run */
} ServerPlan;

/* It must not be moved while it runs. */
typedef struct {
    Address address;
    Process process; /* under a keeper */
    /* A thread reads its stderr, so that a server that logs is never held up. */
    int errors;
    pthread_t reader;
    atomic_bool stopped;
    LastWords last_words; /* these two may be read after server_stop */
    Excerpt last_lines;
} Server;

/* Returns once the port has accepted a connection, on which we say QUIT. The error gives the
 * server's last words. server_stop must follow a success. */
bool server_launch(Server *server, const ServerPlan *plan, Error *error);

/* Of all its processes. */
ProcessStats server_stats(const Server *server);

/* Returns when all of them have gone, with the first one's status from waitpid. */
int server_stop(Server *server);

/* After server_stop: how it ended and its last words, to follow "it". */
Error server_describe_end(const Server *server, const ServerProgram *program, int status);
