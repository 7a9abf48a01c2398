/* bulls: find the computer's secret number, race it, or let it find yours. */
#include "apps/bulls/history.h"
#include "apps/bulls/history_command.h"
#include "apps/bulls/modes.h"
#include "apps/bulls/play_options.h"
#include "cli/command.h"
#include "os/interrupt.h"

typedef struct {
    BullsSession session;
    PlayOptions options;
    History history;         /* without a path in `assist` */
    int64_t reported_damage; /* damaged lines of the history that the player has been told of */
    bool plain;
} PlaySettings;

static void warn_of_new_damage(PlaySettings *settings, Error *warning)
{
    if (settings->history.damaged_lines > settings->reported_damage) {
        *warning = settings->history.damage;
    }
    settings->reported_damage = settings->history.damaged_lines;
}

static void keep_hand(void *context, Hand *hand, Error *warning)
{
    PlaySettings *settings = context;
    Error error;
    if (history_append(&settings->history, hand, &error)) {
        warn_of_new_damage(settings, warning);
    } else {
        error_set(warning, "%s; this hand was not kept", error.text);
    }
}

static void open_history(PlaySettings *settings)
{
    BullsSession *session = &settings->session;
    Error error;
    session->keep_hand = keep_hand;
    session->history = settings;
    if (history_prepare(&settings->history, &error)) {
        warn_of_new_damage(settings, &session->response.warning);
    } else {
        error_set(&session->response.warning, "%s; you can play, but your hands may not be kept",
                  error.text);
    }
}

/* Adds the options that all three share to the command's own, and plays. */
static ExitStatus play(PlaySettings *settings, Command command, int argc, char **argv)
{
    BullsSession *session = &settings->session;
    const Option options[] = {
        play_options_start(&settings->options, session),
        option_group(command.options),
        option_flag("plain", &settings->plain, "plain lines, also on a terminal"),
        {0},
    };
    command.options = options;
    command_parse(&command, argc, argv);
    Error error;
    if (!play_options_apply(&settings->options, session, &error)) {
        return program_misused(&error);
    }
    interrupt_catch();
    if (session->kind != KIND_ASSIST) {
        open_history(settings);
    }
    if (settings->plain || !bulls_play_fullscreen(session)) {
        bulls_play_plain(session);
    }
    session_free(session);
    if (session->games_started > 0) {
        seed_report(settings->options.seed);
    }
    return session->failed ? STATUS_FAILED : STATUS_DONE;
}

static Option history_option(History *history)
{
    history->path = HISTORY_DEFAULT_PATH;
    return option_text("history", "FILE", &history->path, "append each hand to this file");
}

static ExitStatus solo_command(int argc, char **argv)
{
    PlaySettings settings = {.session.kind = KIND_SOLO};
    const Option options[] = {
        history_option(&settings.history),
        {0},
    };
    const Command command = {
        .name = "bulls",
        .summary = "Find the computer's secret number, whose digits all differ. Each guess is\n"
                   "answered with bulls (right digit, right place) and cows (right digit, wrong\n"
                   "place).\n"
                   "\n"
                   "Commands:\n"
                   "  race      you and the computer each hide a secret, and guess in turn\n"
                   "  assist    you relay the answers, and the program finds the secret\n"
                   "  history   your recent hands, win rate and streaks\n"
                   "\n"
                   "'bulls COMMAND --help' lists a command's options.",
        .examples = "  bulls\n"
                    "  bulls --digits 5 --attempts 8\n"
                    "  bulls --alphabet RGBYOP --repeats all\n"
                    "  bulls assist --digits 5\n",
        .options = options,
    };
    return play(&settings, command, argc, argv);
}

static ExitStatus race_command(int argc, char **argv)
{
    PlaySettings settings = {.session.kind = KIND_RACE};
    const Option options[] = {
        history_option(&settings.history),
        {0},
    };
    const Command command = {
        .name = "bulls race",
        .summary = "You and the computer each hide a secret, and guess in turn. The first to find\n"
                   "the other's wins, and equal turns are a draw. Type your secret in, or keep it\n"
                   "to yourself and answer each guess.",
        .examples = "  bulls race\n"
                    "  bulls race --digits 4 --solver optimal\n",
        .options = options,
    };
    return play(&settings, command, argc, argv);
}

static ExitStatus assist_command(int argc, char **argv)
{
    PlaySettings settings = {.session.kind = KIND_ASSIST};
    const Command command = {
        .name = "bulls assist",
        .summary = "Let the program guess. You hold the secret, or are playing elsewhere, and\n"
                   "type the answer to each guess as bulls then cows.",
        .examples = "  bulls assist\n"
                    "  bulls assist --digits 5\n"
                    "  bulls assist --alphabet RGBYOP --repeats all\n",
        .options = (const Option[]){{0}},
    };
    return play(&settings, command, argc, argv);
}

int main(int argc, char **argv)
{
    static const Subcommand subcommands[] = {
        {.name = "race", .run = race_command},
        {.name = "assist", .run = assist_command},
        {.name = "history", .run = history_command},
    };
    program_start();
    for (size_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++) {
        if (span_is(span_of(argv[1]), subcommands[i].name)) {
            return program_finish(subcommands[i].run(argc - 1, argv + 1));
        }
    }
    return program_finish(solo_command(argc, argv));
}
