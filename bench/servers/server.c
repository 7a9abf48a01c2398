#include "bench/servers/server.h"

#include "bench/servers/catalog.h"
#include "os/interrupt.h"
#include "os/net/channel.h"
#include "os/net/endpoint.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

enum { START_SECONDS = 60, RETRY_MS = 2, HOST_NAME_AFTER_MS = 300, READER_NAP_MS = 100 };

/* Returns a port that nobody uses on any IPv4 address, or 0. No connection has used it either, so a
 * server can bind it without SO_REUSEADDR. */
static int find_free_port(Error *error)
{
    Address address = {.v4 = {.sin_family = AF_INET}};
    socklen_t length = address_length(&address);
    const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (holder < 0 || bind(holder, &address.any, length) != 0 ||
        getsockname(holder, &address.any, &length) != 0) {
        error_from_errno(error, "cannot get a free port");
    }
    if (holder >= 0) {
        close(holder);
    }
    return address_port(&address);
}

static bool start_process(Server *server, const ServerPlan *plan, int port, Error *error)
{
    BotSpec spec = {0};
    const Launch *entry = plan->program->entry;
    Launch launch = entry ? *entry : (Launch){.spec = &spec};
    launch.port = port;
    launch.input = STREAM_PIPE;
    launch.output = STREAM_NULL;
    launch.errors = STREAM_PIPE;
    return (entry || catalog_write_command(plan, &spec, error)) &&
           launch_start(&server->process, &launch, error);
}

static void *keep_last_lines(void *argument)
{
    Server *server = argument;
    Channel errors;
    channel_open(&errors, server->errors, -1);
    for (;;) {
        Span line;
        const ChannelStatus status =
            channel_read(&errors, clock_now() + READER_NAP_MS * MILLISECOND, &line);
        if (status == CHANNEL_OK) {
            excerpt_add(&server->last_lines, line);
        } else if (status == CHANNEL_TOO_LONG) {
            errors.framer = (Framer){0};
        } else if (status != CHANNEL_TIMEOUT || server->stopped) {
            return NULL;
        }
    }
}

/* The reader takes the pipe over, to read it to its end after the server has gone. */
static bool start_reader(Server *server, Error *error)
{
    server->errors = server->process.errors;
    errno = pthread_create(&server->reader, NULL, keep_last_lines, server);
    if (errno != 0) {
        error_from_errno(error, "cannot start a thread");
        process_end(&server->process);
        return false;
    }
    server->process.errors = -1;
    return true;
}

int server_socket(const Server *server)
{
    return network_socket(&server->process.network, server->address.any.sa_family);
}

int server_connect(const Server *server, Nanoseconds deadline)
{
    return endpoint_connect_socket(server_socket(server), &server->address, deadline);
}

/* We leave as a good client does, since hanging up at once may kill a server that is unfinished. */
static bool accepts_at(Server *server, const Address *address, Nanoseconds deadline)
{
    server->address = *address;
    const int probe = server_connect(server, MIN(deadline, clock_after(1)));
    if (probe < 0) {
        return false;
    }
    const Nanoseconds patience = clock_after(1);
    Channel channel;
    Span line;
    channel_open(&channel, probe, probe);
    if (channel_read(&channel, patience, &line) == CHANNEL_OK) {
        channel_write(&channel, span_of("QUIT\n"), patience);
        channel_read(&channel, patience, &line);
    }
    close(probe);
    return true;
}

Error server_describe_end(const Server *server, const ServerProgram *program, int status)
{
    Error end;
    if (server->process.excess != EXCESS_NONE) {
        error_set(&end, "%s", launch_describe_excess(program->entry, server->process.excess).text);
    } else if (WIFSIGNALED(status)) {
        error_set(&end, "was killed by signal %d", WTERMSIG(status));
    } else {
        error_set(&end, "ended with status %d", WEXITSTATUS(status));
    }
    return end;
}

/* Tries each address until one accepts, the server ends, or the time is over. The host name may
 * take a while to look up, so that waits until the loopback addresses have had their chance. */
static bool await_port(Server *server, int port, Nanoseconds deadline)
{
    Address addresses[3];
    size_t count = 0;
    Error ignored;
    address_parse("127.0.0.1", port, &addresses[count++], &ignored);
    address_parse("::1", port, &addresses[count++], &ignored);
    const Nanoseconds lookup_at = clock_now() + HOST_NAME_AFTER_MS * MILLISECOND;
    bool looked_up = false;
    while (!process_wait(&server->process, 0) && clock_now() < deadline && !interrupt_seen()) {
        if (!looked_up && clock_now() >= lookup_at) {
            looked_up = true;
            count += endpoint_find_own_host(port, &addresses[count]);
        }
        for (size_t i = 0; i < count; i++) {
            if (accepts_at(server, &addresses[i], deadline)) {
                return true;
            }
        }
        clock_sleep(RETRY_MS * MILLISECOND);
    }
    return false;
}

bool server_launch(Server *server, const ServerPlan *plan, Error *error)
{
    *server = (Server){0};
    const int port = find_free_port(error);
    if (port == 0 || !start_process(server, plan, port, error) || !start_reader(server, error)) {
        return false;
    }
    const double seconds = plan->start_seconds > 0 ? plan->start_seconds : START_SECONDS;
    if (await_port(server, port, clock_after(seconds))) {
        return true;
    }
    const bool ended = process_wait(&server->process, 0);
    const int status = server_stop(server);
    if (interrupt_seen()) {
        return error_set(error, "interrupted");
    }
    if (ended) {
        error_set(error, "it %s", server_describe_end(server, plan->program, status).text);
    } else {
        error_set(error, "nothing listened at the port in PORT within %g s", seconds);
    }
    return error_set(error, "the server %s did not start: %s", plan->program->name, error->text);
}

ProcessStats server_stats(const Server *server)
{
    return process_stats_of_descendants(server->process.keeper);
}

int server_stop(Server *server)
{
    const int status = process_end(&server->process);
    server->stopped = true;
    pthread_join(server->reader, NULL);
    close(server->errors);
    return status;
}

void server_quote_stderr(const Server *server, Error *error)
{
    excerpt_append(error->text, sizeof error->text,
                   "; its last lines on stderr: ", &server->last_lines);
}
