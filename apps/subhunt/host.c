/* subhunt --host: the guest talks to a Referee, as it would on a server, and the person here has
 * that referee's other seat. */
#include "apps/subhunt/outside.h"

#include "os/net/channel.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <unistd.h>

enum { LINGER_MS = 200 };

typedef struct {
    RefereeConnection connection;
    Channel guest; /* its descriptors are -1 while there is none */
    Span held;     /* a request that came before its turn; nothing is read behind it */
    Buffer moves;
    Referee referee;
} Host;

/* A guest that leaves a socketful of replies unread is not waited for. */
static void send_line(Host *host, const WireLine *line)
{
    if (channel_write(&host->guest, (Span){line->text, line->length}, 0) != CHANNEL_OK) {
        host->referee.state = REFEREE_CLOSED;
    }
}

/* Closing on unread bytes would reset the connection, and the guest could lose our last line. */
static void hang_up(Host *host)
{
    const int socket = host->guest.input;
    const Nanoseconds deadline = clock_now() + LINGER_MS * MILLISECOND;
    shutdown(socket, SHUT_WR);
    for (char unread[BUFSIZ]; read(socket, unread, sizeof unread) != 0 && clock_now() < deadline &&
                              channel_await(socket, POLLIN, deadline) == CHANNEL_OK;) {
    }
    close(socket);
    channel_open(&host->guest, -1, -1);
    host->held.length = 0;
}

static void dismiss(Host *host, FaultCode code, const char *reason)
{
    if (host->guest.input >= 0) {
        Fault fault;
        WireLine line;
        fault_set(&fault, code, "%s", reason);
        fault_format(&fault, &line);
        send_line(host, &line);
        hang_up(host);
    }
}

/* Answers one request. CHANNEL_TIMEOUT means that there is none to answer yet. */
static ChannelStatus answer_guest(Host *host, Nanoseconds deadline)
{
    Referee *referee = &host->referee;
    Span request = host->held;
    const ChannelStatus status =
        request.length > 0 ? CHANNEL_OK : channel_read(&host->guest, deadline, &request);
    WireLine answer = {0};
    if (status == CHANNEL_OK && !referee_can_answer(referee, request)) {
        host->held = request;
        return CHANNEL_TIMEOUT;
    }
    if (status == CHANNEL_OK) {
        host->held.length = 0;
        referee_answer(referee, request, &answer);
    } else if (status == CHANNEL_TOO_LONG) {
        referee_dismiss(referee, FAULT_LIMIT, &answer);
    } else if (status == CHANNEL_CLOSED) {
        referee->state = REFEREE_CLOSED;
    }
    send_line(host, &answer);
    return status;
}

static void resume(Host *host)
{
    WireLine answer;
    referee_resume(&host->referee, &answer);
    send_line(host, &answer);
    host->connection.games = host->referee.games_started;
    host->connection.seat = seat_other(host->referee.seat);
    connection_follow_runner(&host->connection);
}

static bool serve(RefereeConnection *connection, Error *error)
{
    (void)error;
    Host *host = (Host *)connection;
    const Referee *referee = &host->referee;
    do {
        if (connection->state != GAME_STARTING) {
            connection_follow_runner(connection);
        } else if (referee->state == REFEREE_ASKED) {
            resume(host);
        }
    } while (referee->state != REFEREE_CLOSED && answer_guest(host, 0) == CHANNEL_OK);

    connection->rematch_offered = referee->state == REFEREE_ASKED;
    connection->descriptor = host->held.length > 0 ? -1 : host->guest.input;
    if (referee->state == REFEREE_CLOSED) {
        const bool dropped =
            referee->reply.kind == REPLY_ERROR && fault_is_final(referee->reply.fault.code);
        hang_up(host);
        connection_lose_friend(connection, dropped ? "Your friend was dropped for sending nonsense."
                                                   : FRIEND_HAS_LEFT);
    }
    return true;
}

static bool ask(RefereeConnection *connection, const Request *request, Error *error)
{
    Host *host = (Host *)connection;
    Fault fault;
    if (request->kind == REQUEST_NEW) {
        connection->state = GAME_STARTING;
    } else if (referee_obey(&host->referee.runner, request, &fault)) {
        resume(host);
    } else {
        return error_set(error, "%s", fault.text);
    }
    return serve(connection, error);
}

static void close_host(RefereeConnection *connection)
{
    Host *host = (Host *)connection;
    dismiss(host, FAULT_SHUTDOWN, "the host has left");
    buffer_free(&host->moves);
    free(host);
}

/* For a host that listens on every address: the first by which another machine could reach it. */
static Address outward_address(int port)
{
    Address outward = {.v4 = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    struct ifaddrs *all = NULL;
    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            outward.any = *each->ifa_addr;
            break;
        }
    }
    freeifaddrs(all);
    outward.v4.sin_port = htons((uint16_t)port);
    return outward;
}

static void invite(const Address *address)
{
    const bool everywhere = address->any.sa_family == AF_INET
                                ? address->v4.sin_addr.s_addr == htonl(INADDR_ANY)
                                : IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
    const Address outward = everywhere ? outward_address(address_port(address)) : *address;
    printf("listening on %s\nYour friend should type:  subhunt --connect %s\n",
           address_format(address).text, address_format(&outward).text);
    if (address_is_loopback(address)) {
        printf("Only this machine can connect. To let others in, use\n--host 0.0.0.0:%d instead.\n",
               address_port(address));
    }
    puts("Waiting for your friend. Ctrl-C gives up.");
    fflush(stdout);
}

static bool admit(Host *host, int listener, const RefereeSettings *settings, Error *error)
{
    dismiss(host, FAULT_TIMEOUT, "someone else has come, and you had not asked for a game");
    const int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        return error_from_errno(error, "cannot let a guest in");
    }
    channel_open(&host->guest, socket, socket);
    host->guest.framer.answers_telnet = true;
    WireLine greeting;
    referee_open(&host->referee, settings, &greeting);
    host->referee.runner.moves = &host->moves;
    send_line(host, &greeting);
    return true;
}

/* Whoever first asks for a game is the guest. So a stray visitor, such as a browser or a port
 * scanner, neither ends the wait nor keeps the friend out. */
static bool await_guest(Host *host, int listener, const RefereeSettings *settings, Error *error)
{
    channel_open(&host->guest, -1, -1);
    while (host->referee.state != REFEREE_ASKED) {
        host->guest.side = listener;
        const ChannelStatus status = answer_guest(host, NO_DEADLINE);
        if (status == CHANNEL_INTERRUPTED) {
            return error_set(error, "interrupted while waiting for a friend");
        }
        if (status == CHANNEL_SIDE && !admit(host, listener, settings, error)) {
            return false;
        }
        if (host->referee.state == REFEREE_CLOSED) {
            hang_up(host);
        }
    }
    host->guest.side = -1;
    return true;
}

RefereeConnection *connection_open_host(Address address, SubhuntRules rules, uint64_t seed,
                                        Error *error)
{
    Host *host = calloc(1, sizeof *host);
    if (!host) {
        error_out_of_memory(error);
        return NULL;
    }
    host->connection = (RefereeConnection){ask, serve, close_host, .foe = FOE_FRIEND,
                                           .runner = &host->referee.runner};
    const int listener = address_listen(&address, error);
    if (listener < 0) {
        free(host);
        return NULL;
    }
    invite(&address);
    const bool joined = await_guest(host, listener, &(RefereeSettings){NULL, rules, seed}, error);
    close(listener);
    if (!joined) {
        close_host(&host->connection);
    }
    return joined ? &host->connection : NULL;
}
