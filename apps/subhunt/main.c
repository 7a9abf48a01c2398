/* subhunt: sink the computer's submarine, here or on a server. */
#include "apps/common/farewell.h"
#include "apps/subhunt/plain.h"
#include "os/command.h"
#include "os/interrupt.h"
#include "subhunt/roster.h"

#include <string.h>

enum { LONGEST_NAME = 32 };

typedef struct {
    Terms terms;
    Endpoint server;
    Seed seed;
    bool plain;
} Settings;

static bool is_remote(const Settings *settings)
{
    return settings->server.host[0] != '\0';
}

/* A server may have players that we do not know, so it gets any name that is one word. */
static bool check_opponent(const Settings *settings, Error *error)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const char *name = settings->terms.opponent;
    if (!name || roster_find(span_of(name), error) ||
        (is_remote(settings) && strlen(name) <= LONGEST_NAME && !name[strspn(name, letters)])) {
        return true;
    }
    return error_set(error, "--opponent '%.*s': %s", LONGEST_NAME, name, error->text);
}

static bool check_settings(const Settings *settings, Error *error)
{
    if (is_remote(settings) && settings->seed.given) {
        return error_set(error, "--seed does not go with --connect: the server rolls the dice");
    }
    return check_opponent(settings, error);
}

static ExitStatus play(Settings *settings)
{
    Link link;
    Duel duel = {.link = &link, .terms = settings->terms};
    Error error;
    bool sound = true;
    if (is_remote(settings)) {
        sound = link_open_remote(&link, &settings->server, &error);
    } else {
        seed_settle(&settings->seed);
        link_open_local(&link, settings->seed.value);
    }
    sound = sound && duel_start(&duel, &error) && subhunt_play_plain(&duel, &error);
    duel_free(&duel);
    link_close(&link);
    if (!is_remote(settings)) {
        farewell_report_seed(settings->seed);
    }
    return sound ? STATUS_DONE : program_fail(&error);
}

int main(int argc, char **argv)
{
    Settings settings = {0};
    const Option options[] = {
        option_text("opponent", "NAME", &settings.terms.opponent,
                    "the computer player, instead of classic or the server's choice"),
        option_int("size", "N", &settings.terms.size, SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE,
                   "a board of N by N, instead of 7 by 7"),
        option_int("win", "N", &settings.terms.win, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN,
                   "the hits that win, instead of 5"),
        seed_option(&settings.seed),
        endpoint_option(&settings.server, "play on a subhuntd server (default port 7749)"),
        option_flag("plain", &settings.plain, "plain lines, also on a terminal"),
    };
    const Command command = {
        .name = "subhunt",
        .summary = "Sink the computer's submarine before it sinks yours. You cannot see it. Each\n"
                   "turn, move one cell or fire one torpedo at any cell.",
        .examples = "  subhunt\n"
                    "  subhunt --opponent random --size 5 --win 3\n"
                    "  subhunt --connect localhost\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    Parsed parsed;
    Error error;
    interrupt_ignore_write_signals();
    if (!command_parse(&command, argc, argv, &parsed)) {
        return program_finish(parsed.status);
    }
    if (!check_settings(&settings, &error)) {
        return program_finish(program_misused(&error));
    }
    interrupt_catch();
    return program_finish(play(&settings));
}
