#include "os/net/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <unistd.h>

bool address_parse(const char *host, int port, Address *address, Error *error)
{
    Span name = span_of(host);
    if (span_is(name, "localhost")) {
        name = span_of("127.0.0.1");
    } else if (name.length > 2 && name.data[0] == '[' && name.data[name.length - 1] == ']') {
        name = (Span){name.data + 1, name.length - 2};
    }
    char text[INET6_ADDRSTRLEN];
    span_copy(name, text, sizeof text);

    const in_port_t wire_port = htons((uint16_t)port);
    *address = (Address){.v6 = {.sin6_family = AF_INET6, .sin6_port = wire_port}};
    if (inet_pton(AF_INET6, text, &address->v6.sin6_addr) == 1) {
        return true;
    }
    address->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = wire_port};
    return inet_pton(AF_INET, text, &address->v4.sin_addr) == 1 ||
           error_set(error, "expected an IPv4 or IPv6 address, such as 127.0.0.1, 0.0.0.0 or ::");
}

static bool is_v4(const Address *address)
{
    return address->any.sa_family == AF_INET;
}

AddressText address_format(const Address *address)
{
    char host[INET6_ADDRSTRLEN] = "";
    AddressText out = {""};
    if (is_v4(address)) {
        inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host);
        text_append(out.text, sizeof out.text, "%s:%d", host, address_port(address));
    } else {
        inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof host);
        text_append(out.text, sizeof out.text, "[%s]:%d", host, address_port(address));
    }
    return out;
}

socklen_t address_length(const Address *address)
{
    return is_v4(address) ? sizeof address->v4 : sizeof address->v6;
}

int address_port(const Address *address)
{
    return ntohs(is_v4(address) ? address->v4.sin_port : address->v6.sin6_port);
}

bool address_is_loopback(const Address *address)
{
    if (is_v4(address)) {
        return ntohl(address->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    }
    return IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}

bool socket_suit_protocol(int descriptor)
{
    const int on = 1;
    return setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           setsockopt(descriptor, SOL_SOCKET, SO_OOBINLINE, &on, sizeof on) == 0;
}

int address_listen(Address *address, Error *error)
{
    const int on = 1;
    const int off = 0;
    socklen_t length = address_length(address);
    const int listener = socket(address->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    /* The kernel cuts the backlog down to net.core.somaxconn. */
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        socket_suit_protocol(listener) &&
        (is_v4(address) ||
         setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off) == 0) &&
        bind(listener, &address->any, length) == 0 && listen(listener, INT_MAX) == 0 &&
        getsockname(listener, &address->any, &length) == 0) {
        return listener;
    }
    const int cause = errno;
    error_from_errno(error, "cannot listen on %s", address_format(address).text);
    if (listener >= 0) {
        close(listener);
    }
    errno = cause;
    return -1;
}
