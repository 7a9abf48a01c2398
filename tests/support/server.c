#include "tests/support/server.h"

#include "tests/support/expect.h"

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
    TestServer server = {.child = child_start(words)};
    cr_assert_str_eq(child_await(server.child, "listening on "), "listening on ");
    const Span address = span_trim(span_of(child_await(server.child, "\n")));
    server.address = scratch_text("%.*s", (int)address.length, address.data);
    Error error;
    cr_assert(endpoint_parse(server.address, &server.endpoint, &error), "%s", error.text);
    return server;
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

Channel *client_connect(const Endpoint *endpoint)
{
    Error error;
    const int descriptor = endpoint_connect(endpoint, clock_after(PATIENCE_SECONDS), NULL, &error);
    cr_assert_geq(descriptor, 0, "%s", error.text);
    Channel *client = malloc(sizeof *client);
    if (!client) {
        abort();
    }
    channel_open(client, descriptor, descriptor);
    scratch_defer(release_client, client);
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
