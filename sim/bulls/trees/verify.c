/* hunch-sim verify: replays a tree file. */
#include "cli/rules_options.h"
#include "sim/bulls/trees/strategy_report.h"
#include "sim/bulls/trees/tree_file.h"
#include "sim/commands.h"

#include <inttypes.h>

/* The page gets the error too, or it would go on calling an earlier file of that name sound. */
static ExitStatus fail(Report *report, const Error *error)
{
    if (report->options->out) {
        report_title(report, "No sound strategy");
        report_failure(report, "%s", error->text);
        report_finish(report, json_pack("{s:s}", "error", error->text));
    }
    return program_fail(error);
}

static ExitStatus verify(const char *path, Verifier *verifier, bool outline, const RunOptions *run)
{
    Error error;
    Report report;
    if (!report_open(&report, run, "verify", &error)) {
        return program_fail(&error);
    }
    if (!tree_file_verify(path, verifier, &error)) {
        return fail(&report, &error);
    }
    const BullsRules rules = verifier->rules;
    const Tally *tally = &verifier->tally;
    report_title(&report, "A sound strategy for %s", bulls_rules_describe(rules).text);
    report_subject(&report, "%s, %s", bulls_game_name(rules), bulls_rules_describe(rules).text);
    report_finding(&report,
                   "The strategy finds every secret, with a total of %" PRId64
                   ": %.4f guesses a game, and %d at worst.",
                   tally_total(tally), tally_mean(tally), tally_worst(tally));
    if (verifier->title_lines > 0) {
        report_say(&report, "%d line%s at the top counted as a title.", verifier->title_lines,
                   text_plural(verifier->title_lines));
    }
    json_t *summary = strategy_report(&report, &verifier->tree, rules, tally);
    const ExitStatus status = report_finish(&report, summary);
    if (outline && !strategy_print_outline(stdout, &verifier->tree, rules)) {
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    return status;
}

/* Whatever is left open is taken to be as roomy as it can be. */
static bool check(RulesDemand demand, bool outline, const RunOptions *run, Error *error)
{
    BullsRules rules = demand.rules;
    rules.digits = MAX(rules.digits, BULLS_MIN_DIGITS);
    rules.symbols = rules.symbols > 0 ? rules.symbols : BULLS_MAX_SYMBOLS;
    rules.repeats = demand.repeats_given ? rules.repeats : REPEATS_ALL;
    return bulls_rules_check(rules, error) &&
           (!outline || !run->json ||
            error_set(error, "--outline and --json cannot share the standard output: use --out "
                             "for the JSON"));
}

ExitStatus verify_command(int argc, char **argv)
{
    RulesOptions game;
    bool outline = false;
    const Option rules = rules_options(&game, REPEATS_NONE);
    rules_options_leave_open(&game);
    const Option options[] = {
        rules_digits_option(&game),
        rules,
        option_flag("outline", &outline, "print the strategy with its answers, to follow by hand"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim verify",
        .operands = "FILE",
        .operand_count = 1,
        .summary = "Replay a tree file with nothing but the scoring rule. Every secret must be\n"
                   "found, and equal answers must lead to the same next guess. The rule set is\n"
                   "worked out from the file, and an option insists. FILE may be -.",
        .examples = "  hunch-sim verify best.tree --outline\n"
                    "  hunch-sim verify best.tree --symbols 10 --repeats none --json\n",
        .options = options,
    };
    RunOptions run = {.jobs = 1};
    char **operands = run_options_parse(&run, &command, argc, argv);
    Verifier verifier = {.seen.demand = {game.rules, game.repeats_given}};
    Error error;
    if (!check(verifier.seen.demand, outline, &run, &error)) {
        return program_misused(&error);
    }
    const ExitStatus status = verify(operands[0], &verifier, outline, &run);
    verifier_free(&verifier);
    return status;
}
