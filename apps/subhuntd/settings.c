#include "apps/subhuntd/settings.h"

#include "cli/command.h"
#include "cli/seed.h"
#include "subhunt/roster.h"

enum {
    DEFAULT_MAX_CLIENTS = 4096,
    DEFAULT_MAX_PER_ADDRESS = 256,
    MOST_CLIENTS = 1000000,
    DEFAULT_IDLE_SECONDS = 600,
    MOST_IDLE_SECONDS = 1000000,
    NOT_GIVEN = -1,
};

/* See build.mk. */
#ifdef INSTRUMENTED
static const bool instrumented = true;
#else
static const bool instrumented = false;
#endif

static const double least_idle_seconds = 0.01;
static const char *const mode_names[] = {"fork", "iterative", "stdio", NULL};

/* The options that are not stored in ServerSettings as they are typed. */
typedef struct {
    const char *host;
    int port;
    int mode;
    Seed seed;
    double idle_seconds;
    bool no_sandbox;
} RawOptions;

static bool parse_host(const Option *option, const char *text, Error *error)
{
    Address address;
    *(const char **)option->target = text;
    return address_parse(text, 0, &address, error);
}

static bool parse_opponent(const Option *option, const char *text, Error *error)
{
    const Player **opponent = option->target;
    *opponent = roster_find(span_of(text), error);
    return *opponent != NULL;
}

static void describe_opponent(const Option *option, char *out, size_t size)
{
    roster_append_names(out, size);
    text_append(out, size, "; default %s", (*(const Player **)option->target)->name);
}

static void read_options(ServerSettings *settings, RawOptions *typed, int argc, char **argv)
{
    Option host = option_text("listen", "ADDRESS", &typed->host,
                              "0.0.0.0 serves other machines too, and :: adds IPv6");
    host.parse = parse_host;
    Option opponent = option_custom("opponent", "NAME", &settings->opponent, parse_opponent,
                                    "the foe, unless NEW names another");
    opponent.describe = describe_opponent;
    const Option options[] = {
        host,
        option_int("port", "N", &typed->port, 0, MAX_PORT, "0 takes a free port"),
        option_choice("mode", "MODE", &typed->mode, mode_names,
                      "a process for each client, one client at a time, or one on stdin"),
        opponent,
        seed_option(&typed->seed),
        option_int("max-clients", "N", &settings->max_clients, 1, MOST_CLIENTS,
                   "further clients are told that the server is busy"),
        option_int("max-per-ip", "N", &settings->max_per_address, 0, MOST_CLIENTS,
                   "the same for one address: by default 256, but on loopback 0, which is no cap"),
        option_double("idle-timeout", "SECONDS", &typed->idle_seconds, least_idle_seconds,
                      MOST_IDLE_SECONDS, "drop a client that completes no request in this time"),
        option_text("user", "NAME", &settings->user,
                    "become this user once the port is bound (default nobody, if root serves other "
                    "machines)"),
        option_flag("quiet", &settings->quiet, "log no connections or games"),
        option_flag("no-sandbox", &typed->no_sandbox,
                    "set no system call filter or resource limits, as for valgrind"),
        {0},
    };
    const Command command = {
        .name = "subhuntd",
        .summary = "Serve Submarine Hunter over TCP. The server owns each game, so no client can\n"
                   "cheat. The log goes to stderr. SIGUSR1 logs totals, and SIGTERM stops it.",
        .examples = "  subhuntd --opponent tracker\n"
                    "  subhuntd --listen :: --port 7000\n"
                    "  printf 'NEW\\nFIRE 3 4\\nQUIT\\n' | subhuntd --mode stdio --quiet\n",
        .options = options,
    };
    command_parse(&command, argc, argv);
}

void server_settings_parse(ServerSettings *settings, int argc, char **argv)
{
    *settings = (ServerSettings){.opponent = &player_classic,
                                 .max_clients = DEFAULT_MAX_CLIENTS,
                                 .max_per_address = NOT_GIVEN};
    RawOptions typed = {.host = "127.0.0.1",
                        .port = DEFAULT_PORT,
                        .mode = SERVE_FORK,
                        .idle_seconds = DEFAULT_IDLE_SECONDS};
    read_options(settings, &typed, argc, argv);
    Error error;
    address_parse(typed.host, typed.port, &settings->address, &error); /* parse_host checked it */
    settings->mode = (ServeMode)typed.mode;
    settings->seed = typed.seed.given ? typed.seed.value : seed_secret();
    settings->idle_time = (Nanoseconds)(typed.idle_seconds * (double)SECOND);
    settings->sandbox = !typed.no_sandbox && !instrumented;
    settings->sandbox_forgone = !typed.no_sandbox && instrumented;
    if (settings->max_per_address == NOT_GIVEN) {
        settings->max_per_address =
            address_is_loopback(&settings->address) ? 0 : DEFAULT_MAX_PER_ADDRESS;
    }
}
