/* tests/support/server.h: a real subhuntd on a free loopback port, and clients of it. */
#pragma once

#include "os/channel.h"
#include "os/endpoint.h"
#include "tests/support/run.h"

typedef struct {
    Child *child;        /* stop it with child_finish(child, SIGTERM) */
    const char *address; /* as --connect takes it */
    Endpoint endpoint;
} TestServer;

/* `options` may be NULL. Nothing reads the log until a child_ function is called, so a test with
 * hundreds of connections should pass --quiet. */
TestServer server_start(const char *const *options);

/* A socket that is closed when the test ends, unless client_close comes first. */
Channel *client_connect(const Endpoint *endpoint);
void client_send(Channel *client, const char *bytes);

/* The next line, or "" once the server has closed. */
const char *client_read(Channel *client);
void client_close(Channel *client);
