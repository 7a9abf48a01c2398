#include "apps/subhuntd/listener.h"

#include "os/file/file.h"
#include "os/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { REST_MS = 20 };

/* After a failure to listen: whether all addresses were wanted, on a machine without IPv6. */
static bool ipv4_will_do(const Address *address)
{
    return (errno == EAFNOSUPPORT || errno == EPROTONOSUPPORT || errno == EADDRNOTAVAIL) &&
           address->any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
}

bool listener_open(Listener *listener, Address *address, Error *error)
{
    listener->socket = address_listen(address, error);
    if (listener->socket < 0 && ipv4_will_do(address)) {
        program_warn("warning: IPv6 is off on this machine, so only IPv4 is served");
        address_parse("0.0.0.0", address_port(address), address, error);
        listener->socket = address_listen(address, error);
    }
    if (listener->socket < 0) {
        return false;
    }
    /* A client may give up between poll and accept. */
    fcntl(listener->socket, F_SETFL, O_NONBLOCK);
    listener->spare = dup(listener->socket);
    return true;
}

void listener_announce(const Address *address)
{
    const ShortText line = short_text("listening on %s\n", address_format(address).text);
    /* If nobody reads it, there are still players to serve. */
    file_write_all(STDOUT_FILENO, span_of(line.text));
}

Address listener_unmap_peer(const Address *peer)
{
    const struct in6_addr *host = &peer->v6.sin6_addr;
    if (peer->any.sa_family != AF_INET6 || !IN6_IS_ADDR_V4MAPPED(host)) {
        return *peer;
    }
    return (Address){.v4 = {.sin_family = AF_INET,
                            .sin_port = peer->v6.sin6_port,
                            .sin_addr = {host->s6_addr32[3]}}};
}

static int accept_peer(const Listener *listener, Address *peer)
{
    socklen_t length = sizeof *peer;
    return accept4(listener->socket, &peer->any, &length, 0);
}

static void give_up_spare(Listener *listener)
{
    if (listener->spare >= 0) {
        close(listener->spare);
        listener->spare = -1;
    }
}

bool listener_accept(Listener *listener, ActivityLog *activity, Connection *connection)
{
    if (listener->spare < 0) {
        listener->spare = dup(listener->socket);
    }
    Address peer = {0};
    connection->socket = accept_peer(listener, &peer);
    if (connection->socket < 0 && errno == EMFILE) {
        give_up_spare(listener);
        connection->socket = accept_peer(listener, &peer);
    }
    if (connection->socket < 0) {
        /* After these the client is still in the queue, so poll would not wait. */
        if (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == ENOBUFS) {
            poll(NULL, 0, REST_MS);
        }
        return false;
    }
    peer = listener_unmap_peer(&peer);
    connection->info = activity_log_connect(activity, &peer);
    return true;
}

void listener_close(Listener *listener, ActivityLog *activity)
{
    Connection connection;
    for (int i = 0; i < SOMAXCONN && listener_accept(listener, activity, &connection); i++) {
        connection_refuse(&connection, activity, FAULT_SHUTDOWN, NULL);
        connection_drop(&connection);
    }
    give_up_spare(listener);
    close(listener->socket);
    listener->socket = -1;
}
