/* bulls: find the computer's secret number, race it, or let it find yours. */
#include "apps/bulls/history_command.h"
#include "apps/bulls/modes.h"
#include "cli/command.h"
#include "cli/rules_options.h"
#include "os/interrupt.h"

typedef struct {
    BullsSession session;
    RulesOptions rules;
    bool plain;
} PlaySettings;

/* Adds the options that all three share to the command's own, and plays. */
static ExitStatus play(PlaySettings *settings, Command command, int argc, char **argv)
{
    BullsSession *session = &settings->session;
    RulesOptions *rules = &settings->rules;
    const bool assisting = session->kind == KIND_ASSIST;
    const Option rule_rows = rules_options(rules, assisting ? REPEATS_NONE : REPEATS_GUESSES);
    rules->rules.digits = assisting ? BULLS_DEFAULT_DIGITS : 0;
    const Option options[] = {
        option_int("digits", "N", &rules->rules.digits, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS,
                   assisting ? "the length of the secret"
                             : "the length of every secret, instead of asking before each game"),
        rule_rows,
        option_group(command.options),
        seed_option(&session->seed),
        option_flag("plain", &settings->plain, "plain lines, also on a terminal"),
        {0},
    };
    command.options = options;
    command_parse(&command, argc, argv);
    Error error;
    if (!rules_options_check(rules, &error)) {
        return program_misused(&error);
    }
    session->rules = rules->rules;
    session->asks_digits = rules->rules.digits == 0;
    session->lets_guesses_repeat = assisting && !rules->repeats_given;
    interrupt_catch();
    if (settings->plain || !bulls_play_fullscreen(session)) {
        bulls_play_plain(session);
    }
    session_free(session);
    if (session->games_started > 0) {
        seed_report(session->seed);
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
        option_int("attempts", "N", &settings.session.attempts, 1, SESSION_MAX_ATTEMPTS,
                   "the guesses allowed, instead of twice the digit count and at least 10"),
        history_option(&settings.session.history),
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
    const char *solvers[HEURISTIC_LIMIT + 2] = {0};
    for (int i = 0; i <= advisor_optimal(); i++) {
        solvers[i] = i < advisor_optimal() ? heuristic_at(i)->name : "optimal";
        if (span_is(span_of(solvers[i]), "random")) {
            settings.session.solver = i;
        }
    }
    const Option options[] = {
        option_choice("solver", "NAME", &settings.session.solver, solvers,
                      "how the computer guesses; first is the easiest, and optimal the hardest"),
        history_option(&settings.session.history),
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
    PlaySettings settings = {.session = {.kind = KIND_ASSIST, .solver = advisor_optimal()}};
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
