/* os/endpoint.h: a server as a user names it, and connecting to it. */
#pragma once

#include "os/address.h"
#include "os/clock.h"
#include "os/option.h"

enum { ENDPOINT_HOST_SIZE = 256 };

typedef struct {
    char host[ENDPOINT_HOST_SIZE]; /* empty if none was given */
    int port;
} Endpoint;

/* Takes "host", "host:7749", "::1" or "[::1]:7749". The error says only what is allowed. */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);

/* The --connect option. */
Option endpoint_option(Endpoint *endpoint, const char *help);

/* Tries each address of the host in turn. Returns a non-blocking socket with TCP_NODELAY, or -1.
 * `reached`, which may be NULL, gets the address that answered. */
int endpoint_connect(const Endpoint *endpoint, Nanoseconds deadline, Address *reached,
                     Error *error);
