/* os/net/endpoint.h: a server as a user names it, and connecting to it. */
#pragma once

#include "os/clock.h"
#include "os/net/address.h"

enum { ENDPOINT_HOST_SIZE = 256, ENDPOINT_MAX_ADDRESSES = 32 };

typedef struct {
    char host[ENDPOINT_HOST_SIZE]; /* empty if none was given */
    int port;
} Endpoint;

/* Takes "host", "host:7749", "::1" or "[::1]:7749". The error says only what is allowed. */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);

/* Connects to the first that answers, of up to ENDPOINT_MAX_ADDRESSES. Each gets a short start on
 * the next, and is then left trying (RFC 8305), so a silent one costs little and a slow one can
 * still win. Returns a non-blocking socket, or -1 with the cause in errno. `reached`, which may be
 * NULL, gets the address that answered. */
int endpoint_connect_first(const Address *addresses, size_t count, Nanoseconds deadline,
                           Address *reached);

/* The same for the addresses of a host. */
int endpoint_connect(const Endpoint *endpoint, Nanoseconds deadline, Address *reached,
                     Error *error);

/* Connects a non-blocking socket that the caller has made, and returns it. On failure it closes the
 * socket, and returns -1 with the cause in errno. Given -1, it leaves errno as it is. */
int endpoint_connect_socket(int descriptor, const Address *address, Nanoseconds deadline);

/* The IPv4 address of this machine's host name. False if it has none, or if that address belongs to
 * another machine. */
bool endpoint_find_own_host(int port, Address *address);
