#include "os/endpoint.h"

#include "base/number.h"
#include "os/channel.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error)
{
    Span host = span_of(text);
    Span port = {0};
    bool sound = true;
    bool has_port = false;
    if (text[0] == '[') {
        Span between;
        sound = span_cut(span_of(text + 1), ']', &host, &port);
        has_port = span_cut(port, ':', &between, &port);
        sound = sound && between.length == 0;
    } else if (strchr(text, ':') == strrchr(text, ':')) {
        has_port = span_cut(host, ':', &host, &port);
    }
    endpoint->port = DEFAULT_PORT;
    if (!sound || host.length == 0 || !span_copy(host, endpoint->host, sizeof endpoint->host)) {
        return error_set(error, "expected HOST, HOST:PORT or [IPV6]:PORT");
    }
    if (has_port && number_parse_int(port, 1, MAX_PORT, &endpoint->port) != NUMBER_OK) {
        return error_set(error, "expected a port from 1 to %d after the colon", MAX_PORT);
    }
    return true;
}

static bool parse_option(const Option *option, const char *text, Error *error)
{
    return endpoint_parse(text, option->target, error);
}

Option endpoint_option(Endpoint *endpoint, const char *help)
{
    return option_custom("connect", "HOST[:PORT]", endpoint, parse_option, help);
}

/* Returns 0 or an errno value. */
static int finish_connecting(int descriptor, const struct addrinfo *address, Nanoseconds deadline)
{
    if (connect(descriptor, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS) {
        return errno;
    }
    const ChannelStatus status = channel_await(descriptor, POLLOUT, deadline);
    if (status != CHANNEL_OK) {
        return status == CHANNEL_TIMEOUT ? ETIMEDOUT : EINTR;
    }
    int cause = 0;
    socklen_t length = sizeof cause;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &length);
    return cause;
}

static int connect_to(const struct addrinfo *address, Nanoseconds deadline)
{
    const int descriptor =
        socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        return -1;
    }
    const int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const int cause = finish_connecting(descriptor, address, deadline);
    if (cause != 0) {
        close(descriptor);
        errno = cause;
        return -1;
    }
    return descriptor;
}

int endpoint_connect(const Endpoint *endpoint, Nanoseconds deadline, Address *reached, Error *error)
{
    char service[sizeof "65535"] = "";
    text_append(service, sizeof service, "%d", endpoint->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *list = NULL;
    const int failure = getaddrinfo(endpoint->host, service, &hints, &list);
    if (failure != 0) {
        error_set(error, "cannot find the host %s: %s", endpoint->host, gai_strerror(failure));
        return -1;
    }
    int descriptor = -1;
    for (const struct addrinfo *each = list; each && descriptor < 0; each = each->ai_next) {
        descriptor = connect_to(each, deadline);
        if (descriptor < 0) {
            error_from_errno(error, "cannot connect to %s port %s", endpoint->host, service);
        } else if (reached) {
            memcpy(reached, each->ai_addr, MIN(each->ai_addrlen, sizeof *reached));
        }
    }
    freeaddrinfo(list);
    return descriptor;
}
