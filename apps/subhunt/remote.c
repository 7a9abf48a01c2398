/* A referee behind a socket: a server, or a friend who is the host. Each reply is checked against
 * the rules. */
#include "apps/subhunt/outside.h"

#include "os/net/channel.h"
#include "os/program.h"
#include "wire/reply_check.h"

#include <unistd.h>

enum { CONNECT_SECONDS = 10, QUEUE_NOTICE_SECONDS = 2, REPLY_SECONDS = 30 };

typedef struct {
    RefereeConnection connection;
    Request request; /* the latest */
    bool unanswered;
    Channel channel;
} RemoteReferee;

static bool understand(Span line, Reply *reply, Error *error)
{
    static const char *const meanings[] = {
        [FAULT_SYNTAX] = "did not understand",
        [FAULT_STATE] = "refused",
        [FAULT_RANGE] = "refused",
        [FAULT_LIMIT] = "hung up",
        [FAULT_TIMEOUT] = "stopped waiting",
        [FAULT_BUSY] = "is busy",
        [FAULT_SHUTDOWN] = "has shut down",
    };
    if (!reply_parse(line, reply, error)) {
        return error_set(error, "the server does not speak our protocol: %s", error->text);
    }
    return reply->kind != REPLY_ERROR ||
           error_set(error, "the server %s: %s", meanings[reply->fault.code], reply->fault.text);
}

static bool receive(ChannelStatus status, Span line, Reply *reply, Error *error)
{
    switch (status) {
    case CHANNEL_OK:
        return understand(line, reply, error);
    case CHANNEL_TOO_LONG:
        return error_set(error, "the server does not speak our protocol: a line is too long");
    case CHANNEL_TIMEOUT:
        return error_set(error, "the server did not answer within %d seconds", REPLY_SECONDS);
    case CHANNEL_SIDE: /* it has none */
    case CHANNEL_CLOSED:
        return error_set(error, "the server closed the connection");
    case CHANNEL_INTERRUPTED:
        break;
    }
    return error_set(error, "interrupted while waiting for the server");
}

static bool follow(RemoteReferee *remote, const Reply *reply, Error *error)
{
    RefereeConnection *connection = &remote->connection;
    if (!remote->unanswered) {
        return error_set(error, "the server broke the rules: it spoke without being asked");
    }
    remote->unanswered = false;
    if (reply->kind == REPLY_START && reply->against_person) {
        connection->foe = FOE_FRIEND;
        connection->descriptor = remote->channel.input;
    }
    const bool legal =
        connection->foe == FOE_FRIEND
            ? reply_check_against_person(&connection->view, &remote->request, reply, error)
            : reply_check(&connection->view, &remote->request, reply, error);
    if (!legal) {
        return error_set(error, "the server broke the rules: %s", error->text);
    }
    connection->games += remote->request.kind == REQUEST_NEW;
    connection->state = GAME_OWN_TURN;
    if (reply->kind == REPLY_OVER) {
        connection_end_game(connection, reply->result, reply->reason);
    }
    return true;
}

static bool is_goodbye(const Reply *reply)
{
    return reply->kind == REPLY_BYE ||
           (reply->kind == REPLY_ERROR && reply->fault.code == FAULT_SHUTDOWN);
}

static bool serve(RefereeConnection *connection, Error *error)
{
    RemoteReferee *remote = (RemoteReferee *)connection;
    for (;;) {
        Span line = {0};
        const ChannelStatus status = channel_read(&remote->channel, 0, &line);
        if (status == CHANNEL_TIMEOUT || status == CHANNEL_INTERRUPTED) {
            return true;
        }
        Reply reply = {0};
        const bool received = receive(status, line, &reply, error);
        if (status == CHANNEL_CLOSED || is_goodbye(&reply)) {
            connection_lose_friend(connection, FRIEND_HAS_LEFT);
            return true;
        }
        if (!received || !follow(remote, &reply, error)) {
            return false;
        }
    }
}

/* If it fails, the next read tells why: a server says so before it hangs up. */
static void send_request(const RemoteReferee *remote, const Request *request, Nanoseconds deadline)
{
    WireLine line;
    request_format(request, &line);
    channel_write(&remote->channel, span_of(line.text), deadline);
}

static bool ask(RefereeConnection *connection, const Request *request, Error *error)
{
    RemoteReferee *remote = (RemoteReferee *)connection;
    const Nanoseconds deadline = clock_after(REPLY_SECONDS);
    send_request(remote, request, deadline);
    remote->request = *request;
    remote->unanswered = true;
    if (connection->foe == FOE_FRIEND) {
        connection->state = request->kind == REQUEST_NEW ? GAME_STARTING : GAME_FRIENDS_TURN;
        return true;
    }
    Span line = {0};
    Reply reply = {0};
    const ChannelStatus status = channel_read(&remote->channel, deadline, &line);
    return receive(status, line, &reply, error) && follow(remote, &reply, error);
}

static void close_remote(RefereeConnection *connection)
{
    RemoteReferee *remote = (RemoteReferee *)connection;
    const Nanoseconds deadline = clock_after(1);
    Span bye;
    send_request(remote, &(Request){.kind = REQUEST_QUIT}, deadline);
    channel_read(&remote->channel, deadline, &bye);
    close(remote->channel.input);
    free(remote);
}

static bool await_greeting(Channel *channel, Error *error)
{
    Span line = {0};
    ChannelStatus status = channel_read(channel, clock_after(QUEUE_NOTICE_SECONDS), &line);
    if (status == CHANNEL_TIMEOUT) {
        program_warn("waiting for the server, which may be in a game with someone else");
        status = channel_read(channel, NO_DEADLINE, &line);
    }
    Reply greeting = {0};
    return receive(status, line, &greeting, error) &&
           (greeting.kind == REPLY_HELLO ||
            error_set(error, "the server does not speak our protocol: it did not say HELLO"));
}

RefereeConnection *connection_open_remote(const Endpoint *server, Error *error)
{
    RemoteReferee *remote = calloc(1, sizeof *remote);
    if (!remote) {
        error_out_of_memory(error);
        return NULL;
    }
    remote->connection = (RefereeConnection){ask, serve, close_remote, .descriptor = -1};
    const int socket = endpoint_connect(server, clock_after(CONNECT_SECONDS), NULL, error);
    if (socket < 0) {
        free(remote);
        return NULL;
    }
    channel_open(&remote->channel, socket, socket);
    if (!await_greeting(&remote->channel, error)) {
        close_remote(&remote->connection);
        return NULL;
    }
    return &remote->connection;
}
