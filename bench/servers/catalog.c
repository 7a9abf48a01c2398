#include "bench/servers/catalog.h"

#include "bench/models/prefork.h"
#include "report/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* A client may be back before the process of its last connection has been reaped. */
    SPARE_PLACES = 4096,
    LONGEST_IDLE_SECONDS = 1000000,
};

#define SUBHUNTD(mode)                                                                             \
    "exec \"$PROGRAM\" --mode " mode " --port $PORT --seed $SEED --max-clients $PLACES "           \
    "--idle-timeout $IDLE --quiet"

#define MODEL "exec \"$PROGRAM\" $PORT"

/* A peer runs in the folder of subhuntd, since socat would split a path at spaces and commas. */
#define PEER "cd \"${SUBHUNTD%/*}\" && exec \"$PROGRAM\" "
#define ON_STDIO "\"./${SUBHUNTD##*/}\""

/* The peers get TCP_NODELAY and the longest backlog, as ours have. tcpserver makes no DNS or ident
 * lookups, and with nofork socat hands over the socket and copies no bytes. */
static const ServerProgram servers[SERVER_KINDS] = {
    [SERVER_ITERATIVE] = {"iterative", SUBHUNTD("iterative"), .executable = "subhuntd",
                          .places = 1},
    [SERVER_FORK] = {"fork", SUBHUNTD("fork"), .executable = "subhuntd"},
    [SERVER_FLOOR] = {"floor", MODEL, .executable = "hunch-floor", .canned = true},
    [SERVER_TCPSERVER] = {"tcpserver",
                          PEER
                          "-q -H -R -l localhost -D -c $PLACES -b 65535 127.0.0.1 $PORT " ON_STDIO
                          " --mode stdio --quiet",
                          .executable = "tcpserver", .package = "ucspi-tcp"},
    [SERVER_SOCAT] = {"socat",
                      PEER "TCP4-LISTEN:$PORT,bind=127.0.0.1,reuseaddr,nodelay,fork,backlog=65535 "
                           "EXEC:" ON_STDIO "' --mode stdio --quiet,nofork'",
                      .executable = "socat", .package = "socat"},
    [SERVER_PREFORK] = {"prefork", MODEL, .executable = "hunch-prefork", .places = PREFORK_WORKERS},
    [SERVER_THREADS] = {"threads", MODEL, .executable = "hunch-threads"},
    [SERVER_EPOLL] = {"epoll", MODEL, .executable = "hunch-epoll"},
};

const ServerProgram *catalog_server(ServerKind kind)
{
    return &servers[kind];
}

static bool is_in(Span folder, const char *executable, Path *path)
{
    Path given;
    Error ignored;
    return path_format(&given, &ignored, "%.*s/%s", (int)folder.length, folder.data, executable) &&
           access(given.text, X_OK) == 0 && realpath(given.text, path->text);
}

bool catalog_find(const char *executable, Path *path, Error *error)
{
    static const char *const ours[] = {".", "../bin", "../libexec/hunch"};
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        Path folder;
        if (path_beside_program(&folder, ours[i], error) &&
            is_in(span_of(folder.text), executable, path)) {
            return true;
        }
    }
    const char *search_path = getenv("PATH");
    Span rest = span_of(search_path ? search_path : "/usr/bin:/bin");
    for (Span folder; span_next_word(&rest, ":", &folder);) {
        if (is_in(folder, executable, path)) {
            return true;
        }
    }
    return error_set(error, "cannot find %s beside this program, in ../libexec/hunch or in PATH",
                     executable);
}

bool catalog_is_installed(const ServerProgram *program, Error *error)
{
    Path path;
    if (!program->executable || catalog_find(program->executable, &path, error)) {
        return true;
    }
    return program->package && error_set(error, "%s is not in PATH; Debian's package is %s",
                                         program->executable, program->package);
}

static bool assign_path(Buffer *script, const char *variable, const char *executable, Error *error)
{
    Path path;
    if (!catalog_find(executable, &path, error)) {
        return false;
    }
    buffer_print(script, "%s=", variable);
    escape_shell(script, path.text);
    buffer_print(script, "\n");
    return true;
}

static bool assign_variables(Buffer *script, const ServerPlan *plan, Error *error)
{
    buffer_print(script, "PLACES=%d SEED=%" PRIu64 " IDLE=%f\n", 2 * plan->clients + SPARE_PLACES,
                 plan->seed, plan->idle_timeout > 0 ? plan->idle_timeout : LONGEST_IDLE_SECONDS);
    return assign_path(script, "PROGRAM", plan->program->executable, error) &&
           assign_path(script, "SUBHUNTD", "subhuntd", error);
}

bool catalog_write_command(const ServerPlan *plan, BotSpec *spec, Error *error)
{
    const ServerProgram *program = plan->program;
    Buffer script = {0};
    bool written = !program->executable || assign_variables(&script, plan, error);
    buffer_print(&script, "%s", program->command);
    if (written && !span_copy(buffer_span(&script), spec->command, sizeof spec->command)) {
        written = error_set(error, "the command of %s is longer than %zu bytes; put it in a script",
                            program->name, sizeof spec->command - 1);
    }
    buffer_free(&script);
    return written;
}

static bool add_server(const Option *option, const char *text, Error *error)
{
    ServerList *list = option->target;
    if (list->count == SERVER_LIST_MAX) {
        return error_set(error, "expected at most %d servers", SERVER_LIST_MAX);
    }
    Span name;
    Span command;
    const bool cut = span_cut(span_of(text), '=', &name, &command);
    name = span_trim(name);
    if (!cut || name.length == 0 || span_trim(command).length == 0) {
        return error_set(error, "expected NAME=COMMAND, such as 'mine=./server $PORT'");
    }
    if (name.length >= SERVER_NAME_SIZE) {
        return error_set(error, "expected a name of at most %d bytes", SERVER_NAME_SIZE - 1);
    }
    char *kept = list->names[list->count];
    span_copy_printable(name, kept, SERVER_NAME_SIZE);
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->names[i], kept) == 0) {
            return error_set(error, "expected a name that no other server has");
        }
    }
    list->programs[list->count++] = (ServerProgram){.name = kept, .command = command.data};
    return true;
}

Option server_list_option(ServerList *list, const char *help)
{
    return option_custom("server", "NAME=COMMAND", list, add_server, help);
}
