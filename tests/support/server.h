/* tests/support/server.h: a real subhuntd on a free loopback port, and clients of it. */
#pragma once

#include "os/net/channel.h"
#include "os/net/endpoint.h"
#include "tests/support/run.h"

typedef struct {
    Child *child;        /* stop it with child_finish(child, SIGTERM) */
    const char *address; /* as --connect takes it */
    Endpoint endpoint;
} TestServer;

/* `options` may be NULL. Nothing reads the log until a child_ function is called, so a test with
 * hundreds of connections should pass --quiet. */
TestServer server_start(const char *const *options);

/* The same for a whole command line, which ends by running subhuntd in the same process. */
TestServer server_start_command(const char *const *argv);

/* Stores up to `room` ids of the server's children, zombies included, and returns their number. */
size_t server_children(const TestServer *server, pid_t *pids, size_t room);
void server_await_children(const TestServer *server, size_t count);

/* Sends SIGUSR1, and returns the line that it logs. */
const char *server_totals(const TestServer *server);

/* The contents of /proc/PID/NAME, or "" if the process has gone. */
const char *proc_read(pid_t pid, const char *name);

/* A socket that is closed when the test ends, unless client_close comes first. */
Channel *client_connect(const Endpoint *endpoint);

/* The same from a chosen address, such as 127.0.0.2. */
Channel *client_connect_from(const char *source, const Endpoint *endpoint);

/* Connects, takes the greeting and starts a game. */
Channel *client_join(const Endpoint *endpoint);

void client_send(Channel *client, const char *bytes);

/* The next line, or "" once the server has closed. */
const char *client_read(Channel *client);

/* The next line, which must begin with `start`. */
const char *client_expect(Channel *client, const char *start);

void client_close(Channel *client);
