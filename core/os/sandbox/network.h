/* os/sandbox/network.h: a way into the network of a sandbox.
 *
 * A socket belongs for good to the network in which it was made. A program with threads cannot join
 * a sandbox, so a small helper process does. It keeps a queue of new sockets ready for us. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

enum { NETWORK_FAMILIES = 2 };

/* A zeroed one is our own network. */
typedef struct {
    pid_t helper;
    int queues[NETWORK_FAMILIES];
} Network;

/* Joins the network of a process in a sandbox of ours. */
bool network_join(Network *network, pid_t member, Error *error);

/* A new TCP socket of AF_INET or AF_INET6, which does not block and closes on exec, or -1 with the
 * cause in errno. Any thread may call it. NULL is our own network too. */
int network_socket(const Network *network, int family);

void network_leave(Network *network);
