/* bulls: find the computer's secret number. */
#include "apps/bulls/plain.h"
#include "apps/common/farewell.h"
#include "os/command.h"
#include "os/interrupt.h"

static ExitStatus play_command(int argc, char **argv)
{
    Session session = {.history.path = HISTORY_DEFAULT_PATH};
    bool plain = false;
    const Option options[] = {
        option_int("digits", "N", &session.digits, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS,
                   "the length of every secret, instead of asking before each game"),
        option_int("attempts", "N", &session.attempts, 1, SESSION_MAX_ATTEMPTS,
                   "the guesses allowed, instead of twice the digit count and at least 10"),
        seed_option(&session.seed),
        option_text("history", "FILE", &session.history.path, "append each hand to this file"),
        option_flag("plain", &plain, "plain lines, also on a terminal"),
    };
    const Command command = {
        .name = "bulls",
        .summary = "Find the computer's secret number, whose digits all differ. Each guess is\n"
                   "answered with bulls (right digit, right place) and cows (right digit, wrong\n"
                   "place).",
        .examples = "  bulls\n"
                    "  bulls --digits 5 --attempts 8\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    Parsed parsed;
    if (!command_parse(&command, argc, argv, &parsed)) {
        return parsed.status;
    }
    interrupt_catch();
    bulls_play_plain(&session);
    if (session.games_started > 0) {
        farewell_report_seed(session.seed);
    }
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    interrupt_ignore_write_signals();
    return program_finish(play_command(argc, argv));
}
