/* bench/servers/sockets.h: the TCP sockets that a process holds, read from /proc. The process may
 * be in a network of its own. */
#pragma once

#include "os/process/descendants.h"

/* Whether it holds the server's end of the connection between these two ports. */
bool sockets_hold_connection(const Descendant *process, int server_port, int client_port);

/* A port other than `port` at which it listens, or 0. */
int sockets_other_listening_port(const Descendant *process, int port);
