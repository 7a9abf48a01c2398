/* subhunt: sink the submarine of the computer, of your own bot or of a friend. */
#include "apps/common/screen.h"
#include "apps/subhunt/local.h"
#include "apps/subhunt/logged_bot.h"
#include "apps/subhunt/modes.h"
#include "apps/subhunt/outside.h"
#include "apps/subhunt/watch.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/connect_option.h"
#include "cli/seed.h"
#include "os/interrupt.h"
#include "subhunt/roster.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 32 };

typedef struct {
    GameTerms terms;
    Seed seed;
    Endpoint server;
    Address host; /* of no family unless --host was given */
    BotSpec bot_spec;
    LoggedBot logged; /* without a spec unless --bot was given */
    const char *watch;
    SeatHolder watched[SEAT_COUNT];
    bool plain;
} SubhuntOptions;

static bool is_remote(const SubhuntOptions *options)
{
    return options->server.host[0] != '\0';
}

static bool is_hosting(const SubhuntOptions *options)
{
    return options->host.any.sa_family != AF_UNSPEC;
}

static Bot *bot_of(SubhuntOptions *options)
{
    return options->logged.bot.launch.spec ? &options->logged.bot : NULL;
}

static bool parse_host(const Option *option, const char *text, Error *error)
{
    const char *colon = strrchr(text, ':');
    char host[ADDRESS_TEXT_SIZE] = "localhost";
    int port = 0;
    if (number_parse_int(span_of(colon ? colon + 1 : text), 0, MAX_PORT, &port) != NUMBER_OK) {
        return error_set(error, "expected PORT or ADDRESS:PORT, with a port from 0 to %d",
                         MAX_PORT);
    }
    if (colon) {
        span_copy((Span){text, (size_t)(colon - text)}, host, sizeof host);
    }
    return address_parse(host, port, option->target, error);
}

static bool parse_bot(const Option *option, const char *text, Error *error)
{
    SubhuntOptions *options = option->target;
    options->logged.bot.launch.spec = &options->bot_spec;
    return bot_spec_set(&options->bot_spec, span_of("of --bot"), text, error);
}

/* A server may have players that we do not know, so it gets any name that is one word. */
static bool check_opponent(const SubhuntOptions *options, Error *error)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const char *name = options->terms.opponent;
    if (!name || roster_find(span_of(name), error) ||
        (is_remote(options) && strlen(name) <= LONGEST_NAME && !name[strspn(name, letters)])) {
        return true;
    }
    return error_set(error, "--opponent '%.*s': %s", LONGEST_NAME, name, error->text);
}

static bool check_options(SubhuntOptions *options, Error *error)
{
    const bool other_foe = is_remote(options) || options->terms.opponent;
    if (is_remote(options) && options->seed.given) {
        return error_set(error, "--seed does not go with --connect: the server has its own seed");
    }
    if (is_hosting(options) && (other_foe || bot_of(options) || options->watch)) {
        return error_set(error, "--host does not go with --connect, --opponent, --bot or --watch");
    }
    if (other_foe && (options->watch || bot_of(options))) {
        return error_set(error, "--%s does not go with --connect or --opponent",
                         options->watch ? "watch" : "bot");
    }
    if (options->watch && !watch_parse(options->watch, bot_of(options), options->watched, error)) {
        return error_set(error, "--watch '%.*s': %s", LONGEST_NAME, options->watch, error->text);
    }
    return check_opponent(options, error);
}

static SubhuntRules rules_of(const GameTerms *terms)
{
    return subhunt_rules_or_default(terms->size, terms->win);
}

static RefereeConnection *open_connection(SubhuntOptions *options, Error *error)
{
    GameTerms *terms = &options->terms;
    if (is_remote(options)) {
        return connection_open_remote(&options->server, error);
    }
    if (is_hosting(options)) {
        return connection_open_host(options->host, rules_of(terms), options->seed.value, error);
    }
    if (bot_of(options)) {
        return connection_open_bot(rules_of(terms), options->seed.value, bot_of(options), error);
    }
    if (!terms->opponent) {
        terms->opponent = player_classic.name;
    }
    return connection_open_local(rules_of(terms), options->seed.value, error);
}

static void play_games(ClientGame *game, bool plain)
{
    Screen *screen = plain ? NULL : screen_open();
    if (!screen) {
        plain_play(game);
        return;
    }
    fullscreen_play(game);
    screen_close(screen);
    if (!game->failed) {
        client_game_print_ending(game);
    }
}

static bool play(SubhuntOptions *options, Error *error)
{
    RefereeConnection *connection = open_connection(options, error);
    if (!connection) {
        return false;
    }
    ClientGame game = {.connection = connection, .terms = options->terms};
    client_game_start(&game);
    if (!game.failed) {
        play_games(&game, options->plain);
    }
    client_game_free(&game);
    *error = game.error;
    return !game.failed;
}

static ExitStatus run(SubhuntOptions *options)
{
    seed_settle(&options->seed);
    Error error;
    const bool ready = !bot_of(options) || bot_open(&options->logged.bot, &error);
    const bool ok =
        ready && (options->watch ? watch_matches(options->watched, rules_of(&options->terms),
                                                 options->seed.value, options->plain, &error)
                                 : play(options, &error));
    logged_bot_close(&options->logged);
    if (ok && !is_remote(options)) {
        seed_report(options->seed);
    }
    return ok ? STATUS_DONE : program_fail(&error);
}

int main(int argc, char **argv)
{
    SubhuntOptions options = {.logged.bot = {.game = "subhunt", .times = bot_default_times()}};
    ShortText opponents = {""};
    roster_append_names(opponents.text, sizeof opponents.text);
    text_append(opponents.text, sizeof opponents.text,
                " (default classic, or the server's choice)");
    const Option rows[] = {
        option_text("opponent", "NAME", &options.terms.opponent, opponents.text),
        option_int("size", "N", &options.terms.size, SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE,
                   "a board of N by N, instead of 7 by 7"),
        option_int("win", "N", &options.terms.win, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN,
                   "the hits that win, instead of 5"),
        seed_option(&options.seed),
        option_custom("host", "[ADDRESS:]PORT", &options.host, parse_host,
                      "wait for a friend, on loopback unless an address is given; port 0 takes a "
                      "free one"),
        connect_option(&options.server,
                       "play on a subhuntd server, or join a friend (default port 7749)"),
        option_custom("bot", "COMMAND", &options, parse_bot, "play your own bot, run as by sh -c"),
        bot_move_time_option(&options.logged.bot.times),
        bot_start_time_option(&options.logged.bot.times),
        option_text("watch", "A,B", &options.watch,
                    "watch two computer players fight; A moves first, and 'bot' is your --bot"),
        option_flag("plain", &options.plain, "plain lines, also on a terminal"),
        {0},
    };
    const Command command = {
        .name = "subhunt",
        .summary = "Sink the other submarine before it sinks yours. You cannot see it. Each turn,\n"
                   "move one cell or fire one torpedo at any cell.",
        .examples = "  subhunt\n"
                    "  subhunt --opponent level3 --size 5 --win 3\n"
                    "  subhunt --host 7749\n"
                    "  subhunt --connect localhost\n"
                    "  subhunt --bot 'python3 bot.py' --watch bot,ace\n",
        .options = rows,
    };
    Error error;
    program_start();
    command_parse(&command, argc, argv);
    if (!check_options(&options, &error)) {
        return program_finish(program_misused(&error));
    }
    interrupt_catch();
    return program_finish(run(&options));
}
