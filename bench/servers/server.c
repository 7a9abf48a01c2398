#include "bench/servers/server.h"

#include "bench/servers/catalog.h"
#include "bench/servers/sockets.h"
#include "os/interrupt.h"
#include "os/net/channel.h"
#include "os/net/endpoint.h"

#include <byteswap.h>
#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

enum { START_SECONDS = 60, RETRY_MS = 2, HOST_NAME_AFTER_MS = 300, READER_NAP_MS = 100 };
enum { PORT_TRIES = 8 };

/* A server that listens at another port at so many looks in a row is not waited for. The looks are
 * spread over the time that it has to start. */
enum { LOOKS_IN_START_TIME = 15, LOOKS_AT_OTHER_PORT = 3 };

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

/* A server that lacks htons must fail alike in every run: by listening at another port, which takes
 * no privilege. Few ports are unfit for that. */
static int choose_port(Error *error)
{
    for (int tries = 1;; tries++) {
        const int port = find_free_port(error);
        const int swapped = bswap_16((uint16_t)port);
        if (port == 0 || tries == PORT_TRIES || (swapped != port && swapped >= IPPORT_RESERVED)) {
            return port;
        }
    }
}

static bool start_process(Server *server, const ServerPlan *plan, int port, Error *error)
{
    BotSpec spec = {0};
    const Launch *entry = plan->program->entry;
    Launch launch = entry ? *entry : (Launch){.spec = &spec};
    launch.port = port;
    launch.input = STREAM_PIPE;
    launch.output = STREAM_PIPE;
    launch.errors = STREAM_PIPE;
    return (entry || catalog_write_command(plan, &spec, error)) &&
           launch_start(&server->process, &launch, error);
}

static void *keep_last_lines(void *argument)
{
    OutputReader *reader = argument;
    Channel output;
    channel_open(&output, reader->descriptor, -1);
    for (;;) {
        Span line;
        const ChannelStatus status =
            channel_read(&output, clock_now() + READER_NAP_MS * MILLISECOND, &line);
        if (status == CHANNEL_OK) {
            excerpt_add(&reader->lines, line);
        } else if (status == CHANNEL_TOO_LONG) {
            output.framer = (Framer){0};
        } else if (status != CHANNEL_TIMEOUT || *reader->stopped) {
            return NULL;
        }
    }
}

/* The reader takes the pipe over, to read it to its end after the server has gone. */
static bool start_reader(Server *server, int *pipe, Error *error)
{
    OutputReader *reader = &server->readers[server->reader_count];
    *reader = (OutputReader){.descriptor = *pipe, .stopped = &server->stopped};
    errno = pthread_create(&reader->thread, NULL, keep_last_lines, reader);
    if (errno != 0) {
        error_from_errno(error, "cannot start a thread");
        server_stop(server);
        server->stopped = false; /* It never got its chance, and so is not to blame. */
        return false;
    }
    server->reader_count++;
    *pipe = -1;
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

static int find_other_port(const Server *server, int port)
{
    ServerProcesses processes;
    server_list_processes(server, &processes);
    int other = 0;
    for (int i = 0; other == 0 && i < processes.count; i++) {
        other = sockets_other_listening_port(&processes.items[i], port);
    }
    return other;
}

/* Tries each address until one accepts, the server ends, or the time is over. The host name may
 * take a while to look up, so that waits until the loopback addresses have had their chance. */
static bool await_port(Server *server, int port, double seconds)
{
    const Nanoseconds deadline = clock_after(seconds);
    Nanoseconds look_at = clock_after(seconds / LOOKS_IN_START_TIME);
    int looks = 0;
    Address addresses[3];
    size_t count = 0;
    Error ignored;
    address_parse("127.0.0.1", port, &addresses[count++], &ignored);
    address_parse("::1", port, &addresses[count++], &ignored);
    const Nanoseconds lookup_at = clock_now() + HOST_NAME_AFTER_MS * MILLISECOND;
    bool looked_up = false;
    while (!process_wait(&server->process, 0) && clock_now() < deadline && !interrupt_seen() &&
           looks < LOOKS_AT_OTHER_PORT) {
        if (clock_now() >= look_at) {
            server->other_port = find_other_port(server, port);
            looks = server->other_port > 0 ? looks + 1 : 0;
            look_at = clock_after(seconds / LOOKS_IN_START_TIME);
        }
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
    const int port = choose_port(error);
    if (port == 0 || !start_process(server, plan, port, error) ||
        !start_reader(server, &server->process.output, error) ||
        !start_reader(server, &server->process.errors, error)) {
        return false;
    }
    const double seconds = plan->start_seconds > 0 ? plan->start_seconds : START_SECONDS;
    if (await_port(server, port, seconds)) {
        return true;
    }
    server->bytes_swapped = server->other_port == bswap_16((uint16_t)port);
    const bool ended = process_wait(&server->process, 0);
    const int status = server_stop(server);
    const Excerpt *errors = &server->readers[1].lines;
    server->last_lines = server->readers[0].lines;
    for (int i = 0; i < errors->count; i++) {
        excerpt_add(&server->last_lines, span_of(errors->lines[i]));
    }
    if (interrupt_seen()) {
        return error_set(error, "interrupted");
    }
    if (ended) {
        error_set(error, "it %s", server_describe_end(server, plan->program, status).text);
    } else if (server->other_port > 0) {
        error_set(error, "it listens at port %d, and not at the port in PORT", server->other_port);
    } else {
        error_set(error, "nothing listened at the port in PORT within %g s", seconds);
    }
    return error_set(error, "the server %s did not start: %s", plan->program->name, error->text);
}

ProcessStats server_stats(const Server *server)
{
    return process_stats_of_descendants(server->process.keeper);
}

void server_list_processes(const Server *server, ServerProcesses *processes)
{
    processes->count =
        descendants_list(server->process.keeper, processes->items, SERVER_MAX_LISTED);
}

int server_stop(Server *server)
{
    const int status = process_end(&server->process);
    server->stopped = true;
    for (int i = 0; i < server->reader_count; i++) {
        const OutputReader *reader = &server->readers[i];
        pthread_join(reader->thread, NULL);
        close(reader->descriptor);
        if (reader->lines.count > 0) {
            server->last_lines = reader->lines;
        }
    }
    return status;
}

void server_quote_output(const Server *server, Error *error)
{
    excerpt_append(error->text, sizeof error->text, "; its last lines: ", &server->last_lines);
}
