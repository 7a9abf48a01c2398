#include "sim/bulls/solve/bot_run.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#include "os/interrupt.h"

static void measure(const char *command, BullsRules rules, BotRun *result)
{
    BotSpec spec;
    Error error;
    program_start();
    cr_assert(bot_spec_set(&spec, span_of("bot"), command, &error));
    const RunOptions options = {.jobs = 2, .quiet = true};
    const BotRunPlan plan = {.spec = &spec,
                             .times = {100000, 100000},
                             .rules = rules,
                             .secrets_seed = 1,
                             .options = &options};
    Tree tree = {0};
    cr_assert(bot_run_play(&plan, result, &tree, &error), "%s", error.text);
    tree_free(&tree);
}

Test(bot_run, the_c_example_needs_the_known_total_of_the_first_candidate_strategy)
{
    BotRun result;
    measure(example_command("bulls_bot"), (BullsRules){.digits = 3, .symbols = 10}, &result);
    cr_expect_eq(tally_total(&result.tally), 3792);
    cr_expect_eq(result.failed, 0);
    bot_run_free(&result);
}

Test(bot_run, lost_and_forfeited_games_both_fail_and_are_told_apart)
{
    /* It only ever guesses 0123, which is the first secret. */
    BotRun result;
    measure(bad_bot_command("exit"), (BullsRules){.digits = 4, .symbols = 4}, &result);
    cr_expect_eq(tally_total(&result.tally), 1);
    cr_expect_eq(result.failed, 23);
    cr_expect(result.forfeits[FORFEIT_CRASH] > 0 && result.forfeits[FORFEIT_CRASH] < 23);
    cr_expect_str_eq(result.first_forfeits[FORFEIT_CRASH].detail, "exited with status 3");
    bot_run_free(&result);
}

Test(bot_run, the_secrets_come_in_no_order_that_a_bot_could_follow)
{
    BotRun result;
    measure(scratch_text("tee -a \"%s\" | %s", scratch_path("heard"), example_command("bulls_bot")),
            (BullsRules){.digits = 1, .symbols = 8}, &result);
    const char *heard = scratch_read("heard");
    char order[9] = "";
    for (int i = 0; i < 8; i++) {
        heard = strstr(heard, "secret=");
        cr_assert_not_null(heard);
        heard += strlen("secret=");
        order[i] = *heard;
    }
    cr_expect_str_neq(order, "01234567");
    cr_expect_eq(tally_total(&result.tally), 36);
    bot_run_free(&result);
}

Test(bot_run, the_examples_play_every_rule_set_and_only_a_deterministic_one_has_a_tree)
{
    const BullsRules sets[] = {ALL(3, 3), {2, 4, REPEATS_NONE, true, "AB0C"}};
    const char *const python =
        scratch_text("python3 \"%s\"", source_path("sim/examples/bulls_bot.py"));
    program_start();
    for (size_t i = 0; i < 2 * COUNT_OF(sets); i++) {
        const bool random = i % 2;
        BotSpec spec;
        Error error;
        cr_assert(bot_spec_set(&spec, span_of("bot"),
                               random ? python : example_command("bulls_bot"), &error));
        Tree tree = {0};
        const RunOptions options = {.jobs = 1, .quiet = true};
        const BotRunPlan plan = {.spec = &spec,
                                 .times = {100000, 100000},
                                 .rules = sets[i / 2],
                                 .secrets_seed = 1,
                                 .options = &options};
        BotRun result;
        cr_assert(bot_run_play(&plan, &result, &tree, &error), "%s", error.text);
        cr_expect_eq(tally_games(&result.tally), bulls_secret_count(plan.rules));
        cr_expect_eq(strstr(result.no_tree.text, "not deterministic") != NULL, random);
        int64_t total = 0;
        for (int rank = 0; !random && rank < bulls_secret_count(plan.rules); rank++) {
            const BullsCode secret = bulls_secret_at(plan.rules, rank);
            char line[TREE_LINE_SIZE];
            total += tree_play(&tree, &secret, line);
        }
        cr_expect(random || total == tally_total(&result.tally));
        tree_free(&tree);
        bot_run_free(&result);
    }
}
