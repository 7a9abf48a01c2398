#include "tests/support/server.h"

#include "base/number.h"
#include "os/file/file.h"
#include "tests/support/expect.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_WORDS = 32 };

TestServer server_start(const char *const *options)
{
    const char *words[MAX_WORDS] = {"subhuntd", "--port", "0"};
    size_t count = 3;
    if (is_instrumented()) {
        words[count++] = "--no-sandbox";
    }
    for (; options && *options; options++) {
        cr_assert_lt(count + 1, MAX_WORDS);
        words[count++] = *options;
    }
    return server_start_command(words);
}

TestServer server_start_command(const char *const *argv)
{
    TestServer server = {.child = child_start(argv)};
    cr_assert_str_eq(child_await(server.child, "listening on "), "listening on ");
    const Span address = span_trim(span_of(child_await(server.child, "\n")));
    server.address = scratch_text("%.*s", (int)address.length, address.data);
    Error error;
    cr_assert(endpoint_parse(server.address, &server.endpoint, &error), "%s", error.text);
    return server;
}

const char *proc_read(pid_t pid, const char *name)
{
    Buffer contents = {0};
    Error error;
    file_read(scratch_text("/proc/%d/%s", (int)pid, name), &contents, &error);
    const char *text = scratch_text("%s", buffer_string(&contents));
    buffer_free(&contents);
    return text;
}

size_t server_children(const TestServer *server, pid_t *pids, size_t room)
{
    const pid_t parent = server->child->process.pid;
    Span rest = span_of(proc_read(parent, scratch_text("task/%d/children", (int)parent)));
    size_t count = 0;
    for (Span word; span_next_word(&rest, " ", &word); count++) {
        if (count < room) {
            number_parse_int(word, 1, INT_MAX, &pids[count]);
        }
    }
    return count;
}

void server_await_children(const TestServer *server, size_t count)
{
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    for (size_t found = 0; (found = server_children(server, NULL, 0)) != count;) {
        cr_assert_lt(clock_now(), deadline, "the server has %zu children, not %zu", found, count);
        clock_sleep(10 * MILLISECOND);
    }
}

const char *server_totals(const TestServer *server)
{
    Child *child = server->child;
    const Buffer earlier = child->err;
    child->err = (Buffer){0};
    kill(child->process.pid, SIGUSR1);
    child_await_errors(child, " totals ");
    const char *fresh = scratch_text("%s", buffer_string(&child->err));
    buffer_free(&child->err);
    child->err = earlier;
    buffer_print(&child->err, "%s", fresh);
    const char *line = strstr(fresh, " totals ");
    return line ? scratch_text("%.*s", (int)strcspn(line, "\n"), line) : "";
}

void client_close(Channel *client)
{
    if (client->input >= 0) {
        close(client->input);
        client->input = client->output = -1;
    }
}

static void release_client(void *client)
{
    client_close(client);
    free(client);
}

static Channel *client_on(int descriptor)
{
    Channel *client = malloc(sizeof *client);
    if (!client) {
        abort();
    }
    channel_open(client, descriptor, descriptor);
    scratch_defer(release_client, client);
    return client;
}

Channel *client_connect(const Endpoint *endpoint)
{
    Error error;
    const int descriptor = endpoint_connect(endpoint, clock_after(PATIENCE_SECONDS), NULL, &error);
    cr_assert_geq(descriptor, 0, "%s", error.text);
    return client_on(descriptor);
}

Channel *client_connect_from(const char *source, const Endpoint *endpoint)
{
    Address from;
    Address to;
    Error error;
    cr_assert(address_parse(source, 0, &from, &error));
    cr_assert(address_parse(endpoint->host, endpoint->port, &to, &error));
    const int descriptor = socket(from.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(descriptor, &from.any, address_length(&from)), 0);
    cr_assert_eq(connect(descriptor, &to.any, address_length(&to)), 0);
    return client_on(descriptor);
}

Channel *client_join(const Endpoint *endpoint)
{
    Channel *client = client_connect(endpoint);
    client_expect(client, "HELLO subhunt 1");
    client_send(client, "NEW\n");
    client_expect(client, "START ");
    return client;
}

void client_send(Channel *client, const char *bytes)
{
    cr_assert_eq(channel_write(client, span_of(bytes), clock_after(PATIENCE_SECONDS)), CHANNEL_OK);
}

const char *client_read(Channel *client)
{
    Span line;
    const ChannelStatus status = channel_read(client, clock_after(PATIENCE_SECONDS), &line);
    if (status == CHANNEL_CLOSED) {
        return "";
    }
    cr_assert_eq(status, CHANNEL_OK, "no line came from the server");
    return scratch_text("%.*s", (int)line.length, line.data);
}

const char *client_expect(Channel *client, const char *start)
{
    const char *line = client_read(client);
    cr_assert(strncmp(line, start, strlen(start)) == 0, "\"%s\" came, not \"%s\"", line, start);
    return line;
}
