/* hunch-sim check-bot: tells a bot's author what is wrong with it. */
#include "cli/rules_options.h"
#include "entries/entries.h"
#include "os/interrupt.h"
#include "os/sandbox/sandbox.h"
#include "report/report.h"
#include "sim/bots/checkup.h"
#include "sim/commands.h"
#include "sim/jobs/team_options.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAME_NOT_GIVEN = -1 };
enum { DEFAULT_GAMES = 10, MAX_GAMES = 1000000 };

static const char *const games[] = {[CHECK_SUBHUNT] = "subhunt", [CHECK_BULLS] = "bulls", NULL};

static void name_subject(Report *report, const CheckupPlan *plan)
{
    if (plan->game == CHECK_BULLS) {
        report_subject(report, "%s, %s", bulls_game_name(plan->bulls),
                       bulls_rules_describe(plan->bulls).text);
        report_say(report, "The ordinary games have %s.", bulls_rules_describe(plan->bulls).text);
    } else {
        report_subject(report, "Submarine Hunter, %d by %d, first to %d", plan->board.size,
                       plan->board.size, plan->board.win);
    }
}

static json_t *findings_json(const CheckupResult *result)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->count; i++) {
        json_array_append_new(list, finding_to_json(&result->findings[i], FINDING_OF_BOT));
    }
    return list;
}

/* Returns whether the bot is ready. */
static bool conclude(Report *report, const CheckupResult *result)
{
    Grade worst = GRADE_PASS;
    const char *reason = "";
    for (size_t i = 0; i < result->count; i++) {
        if (result->findings[i].grade > worst) {
            worst = result->findings[i].grade;
            reason = result->findings[i].detail.text;
        }
    }
    static const char *const conclusions[] = {
        [GRADE_PASS] = "The bot is ready.",
        [GRADE_WARN] = "The bot can play, but see the warnings.",
        [GRADE_FAIL] = "The bot is not ready.",
    };
    const char *conclusion = interrupt_seen() ? "Interrupted." : conclusions[worst];
    report_say(report, "%s", conclusion);
    report_finding(report, reason[0] != '\0' ? "%s %s." : "%s", conclusion, reason);
    return worst != GRADE_FAIL && !interrupt_seen();
}

static ExitStatus check(const CheckupPlan *plan, Report *report, bool sandboxed)
{
    const char *game = games[plan->game];
    Error error;
    report_title(report, "Checking a bot for %s%s, with seed %" PRIu64, game,
                 sandboxed ? " in the sandbox" : "", plan->seed);
    name_subject(report, plan);
    CheckupResult result;
    const bool judged =
        checkup_run(plan, report->options->json ? NULL : report->text, &result, &error);
    findings_to_html(result.findings, result.count, &report->body);
    if (!judged) {
        report_failure(report, "%s", error.text);
        report_finish(report, json_pack("{s:s, s:o}", "error", error.text, "findings",
                                        findings_json(&result)));
        return program_fail(&error);
    }
    const bool ready = conclude(report, &result);
    if (!ready && plan->may_be_submission) {
        report_say(report, "If that file is your submission, add --sandbox to build and run it as "
                           "a contest does.");
    } else if (!ready && plan->game_is_default && !plan->problem && !interrupt_seen()) {
        report_say(report, "If it is a bot for Bulls and Cows, add --game bulls.");
    }
    json_t *summary =
        json_pack("{s:s, s:I, s:b, s:b, s:o}", "game", game, "seed", (json_int_t)plan->seed,
                  "sandbox", sandboxed, "ready", ready, "findings", findings_json(&result));
    const ExitStatus status = report_finish(
        report, plan->game == CHECK_BULLS ? rules_json(plan->bulls, summary) : summary);
    return ready ? status : STATUS_FAILED;
}

/* The path of a program is a command too, and stays one unless a switch says how to run an entry.
 */
static bool names_submission(const char *operand, Confinement confinement)
{
    struct stat about;
    if (stat(operand, &about) != 0) {
        /* No command is one word such as "mine.zip" or "mine/", so that is a missing submission. */
        return !strpbrk(operand, " \t") &&
               (name_is_archive(operand) || name_matches(operand, "*/"));
    }
    return S_ISDIR(about.st_mode) || name_is_archive(operand) ||
           confinement.sandbox != SANDBOX_DEFAULT;
}

static ExitStatus check_submission(CheckupPlan plan, const RunOptions *run, const char *path)
{
    const Intake intake = {ROLE_BOT, run->out, plan.launch.confinement, .jobs = 1};
    Entry entry;
    Error error;
    Report report;
    interrupt_catch();
    if (!report_open(&report, run, "check-bot", &error) ||
        !entries_take_one(&intake, path, &entry, &error)) {
        return program_fail(&error);
    }
    plan.launch.spec = &entry.spec;
    plan.problem = entry.problem.text[0] != '\0' ? entry.problem.text : NULL;
    plan.build_errors = entry.build_errors;
    return check(&plan, &report, confinement_has_sandbox(intake.confinement, true));
}

static ExitStatus check_command(CheckupPlan plan, const RunOptions *run, const char *command)
{
    BotSpec spec = {0};
    Error error;
    if (!bot_spec_set(&spec, span_of("bot"), command, &error)) {
        return program_misused(&error);
    }
    plan.launch.spec = &spec;
    plan.may_be_submission =
        access(command, F_OK) == 0 && (!strchr(command, '/') || access(command, X_OK) != 0);
    const bool sandboxed = launch_has_sandbox(&plan.launch);
    Report report;
    if ((sandboxed && !sandbox_check(&error)) || !report_open(&report, run, "check-bot", &error)) {
        return program_fail(&error);
    }
    interrupt_catch();
    return check(&plan, &report, sandboxed);
}

/* Without --game, a rule of Bulls and Cows chooses that game. A number that was not given is 0. */
static bool choose_game(CheckupPlan *plan, int game, const RulesOptions *bulls, Error *error)
{
    const bool for_bulls = bulls->symbols_given || bulls->alphabet_given || bulls->repeats_given ||
                           bulls->rules.no_leading_zero || bulls->rules.digits > 0;
    const SubhuntRules board = plan->board;
    const bool for_subhunt = board.size > 0 || board.win > 0;
    const bool is_bulls = game == GAME_NOT_GIVEN ? for_bulls : game == CHECK_BULLS;
    plan->board = subhunt_rules_or_default(board.size, board.win);
    plan->bulls = bulls->rules;
    plan->bulls.digits = bulls->rules.digits > 0 ? bulls->rules.digits : BULLS_DEFAULT_DIGITS;
    plan->game_is_default = game == GAME_NOT_GIVEN && !for_bulls && !for_subhunt;
    plan->game = is_bulls ? CHECK_BULLS : CHECK_SUBHUNT;
    if (is_bulls ? for_subhunt : for_bulls) {
        return error_set(error, "--size and --win are for --game subhunt, and the other rules for "
                                "--game bulls");
    }
    return bulls_rules_check(plan->bulls, error);
}

ExitStatus check_bot_command(int argc, char **argv)
{
    int game = GAME_NOT_GIVEN;
    CheckupPlan plan = {.times = bot_default_times(), .games = DEFAULT_GAMES};
    RulesOptions bulls;
    const Option rules = rules_options(&bulls, REPEATS_GUESSES);
    bulls.rules.digits = 0;
    const Option options[] = {
        option_choice("game", "GAME", &game, games,
                      "the bot's game: subhunt, unless a rule of bulls is given"),
        option_int("games", "N", &plan.games, 1, MAX_GAMES, "ordinary games to play"),
        option_int("size", "N", &plan.board.size, SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE,
                   "the board of those games is N by N, instead of 7 by 7"),
        option_int("win", "N", &plan.board.win, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN,
                   "the hits that win one, instead of 5"),
        option_int("digits", "N", &bulls.rules.digits, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS,
                   "digits in a secret, instead of 4"),
        rules,
        bot_move_time_option(&plan.times),
        bot_start_time_option(&plan.times),
        bot_sandbox_option(&plan.launch.confinement),
        bot_no_sandbox_option(&plan.launch.confinement),
        bot_memory_option(&plan.launch.confinement),
        {0},
    };
    const Command command = {
        .name = "hunch-sim check-bot",
        .operands = "COMMAND|SUBMISSION",
        .operand_count = 1,
        .summary = "Play a few games with a bot, and say what is wrong with it. COMMAND is one\n"
                   "argument, so quote it. It is run as by sh -c. A folder, an archive, or a\n"
                   "file with --sandbox or --no-sandbox is built and run just as in a contest.",
        .examples = "  hunch-sim check-bot 'python3 bot.py'\n"
                    "  hunch-sim check-bot --size 9 mine.zip\n"
                    "  hunch-sim check-bot --game bulls --repeats all ./guesser\n",
        .options = options,
    };
    RunOptions run = {.jobs = 1};
    char **operands = team_options_parse(&run, &command, argc, argv);
    Error error;
    if (!choose_game(&plan, game, &bulls, &error)) {
        return program_misused(&error);
    }
    plan.seed = run.seed.value;
    return names_submission(operands[0], plan.launch.confinement)
               ? check_submission(plan, &run, operands[0])
               : check_command(plan, &run, operands[0]);
}
