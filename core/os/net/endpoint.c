#include "os/net/endpoint.h"

#include "base/number.h"
#include "os/net/channel.h"

#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static const Nanoseconds head_start = 250 * MILLISECOND;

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

static bool begin_connecting(int descriptor, const Address *address)
{
    return descriptor >= 0 && socket_suit_protocol(descriptor) &&
           (connect(descriptor, &address->any, address_length(address)) == 0 ||
            errno == EINPROGRESS);
}

/* For a socket that has become writable: 0 if it is connected, or else an errno value. */
static int connection_error(int descriptor)
{
    int cause = 0;
    socklen_t length = sizeof cause;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &length);
    return cause;
}

int endpoint_connect_socket(int descriptor, const Address *address, Nanoseconds deadline)
{
    if (begin_connecting(descriptor, address)) {
        const ChannelStatus status = channel_await(descriptor, POLLOUT, deadline);
        errno = status == CHANNEL_OK        ? connection_error(descriptor)
                : status == CHANNEL_TIMEOUT ? ETIMEDOUT
                                            : EINTR;
        if (errno == 0) {
            return descriptor;
        }
    }
    const int cause = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
    return -1;
}

/* Attempts to connect that run side by side. */
typedef struct {
    struct pollfd attempts[ENDPOINT_MAX_ADDRESSES]; /* one that is over has no descriptor */
    size_t started;
    size_t running;
    int cause; /* the errno value that best explains the failures so far */
} Race;

static void drop_out(Race *race, struct pollfd *attempt, int cause)
{
    if (attempt->fd >= 0) {
        close(attempt->fd);
    }
    attempt->fd = -1;
    race->running--;
    /* A refusal says more than that another address has no route. */
    race->cause = race->cause == ECONNREFUSED ? ECONNREFUSED : cause;
}

/* False if it failed at once. */
static bool start_attempt(Race *race, const Address *address)
{
    struct pollfd *attempt = &race->attempts[race->started++];
    race->running++;
    attempt->fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    attempt->events = POLLOUT;
    if (!begin_connecting(attempt->fd, address)) {
        drop_out(race, attempt, errno);
    }
    return attempt->fd >= 0;
}

/* After a poll: drops those that have failed, and returns one that has connected, or NULL. */
static const struct pollfd *find_winner(Race *race)
{
    for (struct pollfd *each = race->attempts; each < race->attempts + race->started; each++) {
        if (each->revents != 0) {
            const int cause = connection_error(each->fd);
            if (cause == 0) {
                return each;
            }
            drop_out(race, each, cause);
        }
    }
    return NULL;
}

static const struct pollfd *run_race(Race *race, const Address *addresses, size_t count,
                                     Nanoseconds deadline)
{
    const struct pollfd *winner = NULL;
    while (!winner && (race->started < count || race->running > 0)) {
        if (race->started < count && !start_attempt(race, &addresses[race->started]) &&
            (race->started < count || race->running == 0)) {
            continue;
        }
        const bool all_started = race->started >= count;
        const Nanoseconds now = clock_now();
        const Nanoseconds next_start = now + MIN(head_start, (deadline - now) / (Nanoseconds)count);
        const ChannelStatus status =
            channel_await_any(race->attempts, race->started, all_started ? deadline : next_start);
        if (status == CHANNEL_OK) {
            winner = find_winner(race);
        } else if (status == CHANNEL_INTERRUPTED || all_started) {
            race->cause = status == CHANNEL_TIMEOUT ? ETIMEDOUT : EINTR;
            break;
        }
    }
    return winner;
}

int endpoint_connect_first(const Address *addresses, size_t count, Nanoseconds deadline,
                           Address *reached)
{
    Race race = {.cause = EDESTADDRREQ};
    const struct pollfd *winner =
        run_race(&race, addresses, MIN(count, ENDPOINT_MAX_ADDRESSES), deadline);
    for (size_t i = 0; i < race.started; i++) {
        if (race.attempts[i].fd >= 0 && &race.attempts[i] != winner) {
            close(race.attempts[i].fd);
        }
    }
    if (winner && reached) {
        *reached = addresses[winner - race.attempts];
    }
    errno = race.cause;
    return winner ? winner->fd : -1;
}

int endpoint_connect(const Endpoint *endpoint, Nanoseconds deadline, Address *reached, Error *error)
{
    const ShortText service = short_text("%d", endpoint->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *list = NULL;
    const int failure = getaddrinfo(endpoint->host, service.text, &hints, &list);
    if (failure != 0) {
        error_set(error, "cannot find the host %s: %s", endpoint->host, gai_strerror(failure));
        return -1;
    }
    Address addresses[ENDPOINT_MAX_ADDRESSES] = {0};
    size_t count = 0;
    for (const struct addrinfo *each = list; each && count < COUNT_OF(addresses);
         each = each->ai_next) {
        memcpy(&addresses[count++], each->ai_addr, MIN(each->ai_addrlen, sizeof *addresses));
    }
    freeaddrinfo(list);
    const int descriptor = endpoint_connect_first(addresses, count, deadline, reached);
    if (descriptor < 0) {
        error_from_errno(error, "cannot connect to %s port %d", endpoint->host, endpoint->port);
    }
    return descriptor;
}

bool endpoint_find_own_host(int port, Address *address)
{
    char name[HOST_NAME_MAX + 1] = "";
    const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    struct addrinfo *list = NULL;
    if (gethostname(name, sizeof name) != 0 || getaddrinfo(name, NULL, &hints, &list) != 0) {
        return false;
    }
    memcpy(&address->v4, list->ai_addr, sizeof address->v4);
    freeaddrinfo(list);
    /* Only an address of this machine can be bound. */
    const int trial = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (trial < 0) {
        return false;
    }
    const bool is_ours = bind(trial, &address->any, address_length(address)) == 0;
    close(trial);
    address->v4.sin_port = htons((uint16_t)port);
    return is_ours;
}
