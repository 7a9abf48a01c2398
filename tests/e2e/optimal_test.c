#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <glob.h>
#include <signal.h>

#define OPTIMAL(...) ARGV("hunch-sim", "optimal", __VA_ARGS__)

static void expect_tree_of(json_t *summary, const char *path)
{
    json_t *replayed = run_json(ARGV("hunch-sim", "verify", path, "--json"));
    cr_expect(json_equal(json_at(summary, "total"), json_at(replayed, "total")));
    cr_expect(json_equal(json_at(summary, "histogram"), json_at(replayed, "histogram")));
}

Test(optimal_command, a_proof_gives_its_figures_a_tree_and_a_page)
{
    json_t *json =
        run_json(OPTIMAL("--digits", "3", "--tree", "best.tree", "--json", "--out", "out"));
    cr_expect_eq(json_number_at(json, "total"), 3575);
    cr_expect_eq(json_number_at(json, "lower_bound"), 3575);
    cr_expect(json_is_true(json_at(json, "proven")));
    cr_expect(json_is_null(json_at(json, "max_guesses")));
    expect_tree_of(json, "best.tree");
    expect_contains(scratch_read("out/index.html"),
                    "An optimal strategy for 3 digits and 10 symbols, no repeats");
    cr_expect_str_eq(json_string_value(json_at(json, "repeats")), "none");
    cr_expect(json_is_null(json_at(json, "kept_total")));
}

Test(optimal_command, each_objective_keeps_the_tree_that_is_better_by_it)
{
    json_t *least = run_json(OPTIMAL("--symbols=6", "--repeats=all", "--tree=tree", "--json"));
    cr_expect_str_eq(json_string_value(json_at(least, "objective")), "total");
    json_t *json = run_json(
        OPTIMAL("--symbols=6", "--repeats=all", "--objective=worst", "--tree=tree", "--json"));
    cr_expect(json_is_true(json_at(json, "proven")) && json_is_null(json_at(json, "opening")));
    cr_expect(json_number_at(json, "worst") == 5 && json_number_at(json, "worst_lower_bound") == 5);
    cr_expect_eq(json_number_at(json, "at_worst"), 539);
    expect_tree_of(json, "tree");
    expect_tree_of(least, "tree.total");
    json_t *narrow = run_json(OPTIMAL("--symbols=6", "--repeats=all", "--objective=worst",
                                      "--width=1", "--tree=tree", "--json"));
    cr_expect(json_equal(json_at(narrow, "kept_total"), json_at(json, "total")));
    expect_tree_of(json, "tree");
}

Test(optimal_command, an_optimum_from_an_opening_says_so)
{
    json_t *json = run_json(
        OPTIMAL("--alphabet=RGBYOP", "--repeats=all", "--opening=pygg", "--json", "--out=out"));
    cr_expect_str_eq(json_string_value(json_at(json, "opening")), "PYGG");
    cr_expect_eq(json_number_at(json, "total"), 5625);
    expect_contains(scratch_read("out/index.html"), "from the opening PYGG");
}

Test(optimal_command, too_few_guesses_are_proven_to_be_too_few)
{
    const bool full = !is_instrumented();
    json_t *json = run_json(
        OPTIMAL("--digits", full ? "4" : "3", "--max-guesses", full ? "6" : "5", "--json"));
    cr_expect(json_is_true(json_at(json, "proven")));
    cr_expect(json_is_null(json_at(json, "total")) && json_is_null(json_at(json, "lower_bound")));

    scratch_write("old.tree", "");
    const Outcome outcome = run(OPTIMAL("--max-guesses", "3", "--tree", "old.tree"), "");
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out,
                    "There is no strategy for 4 digits and 10 symbols, no repeats, within 3");
    expect_contains(outcome.err, "old.tree was not written");
    cr_expect_str_eq(scratch_read("old.tree"), "");
}

Test(optimal_command, when_time_runs_out_it_gives_the_best_so_far)
{
    json_t *json = run_json(OPTIMAL("--digits", "6", "--symbols", "8", "--time", "0.2", "--tree",
                                    "so_far.tree", "--json"));
    cr_expect(json_is_false(json_at(json, "proven")));
    cr_expect_lt(json_number_at(json, "lower_bound"), json_number_at(json, "total"));
    expect_tree_of(json, "so_far.tree");
}

Test(optimal_command, a_better_tree_is_kept_and_a_worse_one_is_replaced)
{
    run_json(OPTIMAL("--symbols", "8", "--width", "1", "--tree", "tree", "--json"));
    json_t *best = run_json(OPTIMAL("--symbols", "8", "--width", "4", "--tree", "tree", "--json"));
    cr_expect(json_is_null(json_at(best, "kept_total")));
    expect_tree_of(best, "tree");

    const char *before = scratch_read("tree");
    const Outcome outcome =
        run(OPTIMAL("--symbols", "8", "--width", "1", "--tree", "tree", "--json"), "");
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.err, "tree is kept: it holds a better strategy");
    cr_expect(json_equal(json_at(json_parse(outcome.out), "kept_total"), json_at(best, "total")));
    cr_expect(strcmp(scratch_read("tree"), before) == 0);
}

/* 4 digits of 4 symbols in 79 guesses. Among guesses of different digits the optimum is 86. */
static const char tree_with_repeats[] =
    "0012,0023,0123\n0012,0023,0123,1023\n0012,0023,0231\n"
    "0012,0023,0231,2031\n0012,0023,0321\n0012,0023,0321,3021\n"
    "0012,0023,1302\n0012,0023,1302,2310\n0012,0023,1302,3102\n"
    "0012,0023,1302,3210\n0012,0132\n0012,0132,0213\n"
    "0012,0132,1032\n0012,0132,2013\n0012,0312\n"
    "0012,0312,3012\n0012,1203\n0012,1203,1230\n"
    "0012,1203,1230,2103\n0012,1203,1230,3201\n0012,1203,1320\n"
    "0012,1203,1320,2301\n0012,1203,2130\n0012,1203,2130,3120\n";

Test(optimal_command, only_overwrite_replaces_a_file_that_holds_no_tree_for_this_game)
{
    const char *const own = run(OPTIMAL("--symbols", "4", "--tree", "-"), "").out;
    const char *const cases[][2] = {
        {tree_with_repeats, "a tree for 4 digits and 4 symbols, repeats in guesses only"},
        {"0\n0,1\n0,1,2\n0,1,2,3\n", "a tree for 1 digit and 4 symbols"},
        {run(OPTIMAL("--symbols", "4", "--no-leading-zero", "--tree", "-"), "").out,
         "no leading zero"},
        {"some notes\n", "no sound tree"},
        {scratch_text("%s# my best\n", own), "tree: line 25"},
        {strchr(own, '\n') + 1, "no line finds the secret 0123"},
        {scratch_text("%070000d\n%s", 0, own), "line 1 is longer than"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("tree", cases[i][0]);
        const Outcome outcome = run(OPTIMAL("--symbols", "4", "--tree", "tree"), "");
        cr_expect_eq(outcome.status, 1);
        cr_expect_str_eq(outcome.out, "");
        expect_contains(outcome.err, cases[i][1]);
        expect_contains(outcome.err, "--overwrite");
        cr_expect(strcmp(scratch_read("tree"), cases[i][0]) == 0);
        expect_tree_of(
            run_json(OPTIMAL("--symbols", "4", "--tree", "tree", "--overwrite", "--json")), "tree");
    }
}

Test(optimal_command, a_tree_without_repeats_gives_way_to_one_with_them_only_by_overwrite)
{
    run_json(OPTIMAL("--symbols", "4", "--tree", "tree", "--json"));
    const char *before = scratch_read("tree");
    const Outcome outcome = run(OPTIMAL("--symbols=4", "--repeats=guesses", "--tree=tree"), "");
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "--overwrite");
    cr_expect_str_eq(scratch_read("tree"), before);
    expect_tree_of(run_json(OPTIMAL("--symbols=4", "--repeats=guesses", "--tree=tree",
                                    "--overwrite", "--json")),
                   "tree");
    /* The same work again is no other game, though its tree has no use for repeats. */
    for (int again = 0; again < 2; again++) {
        run_json(OPTIMAL("--symbols=4", "--repeats=guesses", "--candidates-only", "--tree=same",
                         "--json"));
    }
}

Test(optimal_command, a_tree_that_breaks_the_limits_of_this_run_is_refused_and_stays)
{
    scratch_write("tree", tree_with_repeats);
    const char *const limits[] = {"--max-guesses=3", "--candidates-only"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const Outcome outcome =
            run(OPTIMAL("--symbols=4", "--repeats=guesses", limits[i], "--tree=tree"), "");
        cr_expect_eq(outcome.status, 1);
        cr_expect_str_eq(outcome.out, "");
        cr_expect_str_eq(scratch_read("tree"), tree_with_repeats);
    }
}

Test(optimal_command, a_worst_case_is_the_trees_own_and_the_lower_one_is_kept)
{
    json_t *limited = run_json(
        OPTIMAL("--symbols=4", "--repeats=all", "--max-guesses=4", "--tree=tree", "--json"));
    const Outcome outcome =
        run(OPTIMAL("--symbols=4", "--repeats=all", "--jobs=1", "--tree=tree", "--out=out"), "");
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.out, "This tree's worst case is 5");
    expect_contains(scratch_read("out/index.html"), "--max-guesses 4");
    expect_tree_of(limited, "tree");
}

Test(optimal_command, a_tree_on_the_standard_output_can_be_piped_or_appended)
{
    const char *const commands[] = {"optimal", "solve"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Outcome piped = run(
            ARGV("hunch-sim", commands[i], "--digits", "1", "--symbols", "2", "--tree", "-"), "");
        cr_expect_eq(piped.status, 0);
        cr_expect_str_eq(piped.out, "0\n0,1\n");
        expect_contains(piped.err, "for 1 digit and 2 symbols");
        cr_expect_not(scratch_exists("-"));

        scratch_write("log", "earlier\n");
        const char *script = "\"$0\" $1 --digits 1 --symbols 2 --tree /dev/stdout >> log";
        const Outcome appended =
            run(ARGV("sh", "-c", script, built_path("hunch-sim"), commands[i]), "");
        cr_expect_eq(appended.status, 0);
        cr_expect_str_eq(scratch_read("log"), "earlier\n0\n0,1\n");
        expect_contains(appended.err, "for 1 digit and 2 symbols");

        const Outcome both = run(ARGV("hunch-sim", commands[i], "--digits", "1", "--symbols", "2",
                                      "--tree", "/dev/stdout", "--json"),
                                 "");
        cr_expect_eq(both.status, 0);
        expect_contains(both.out, "0\n0,1\n{");
    }
}

/* The folder is made after the handler is in place, so the signal cannot come too soon. */
Test(optimal_command, ctrl_c_gives_the_best_so_far_and_keeps_a_better_tree)
{
    const char *best = source_path("results/trees/5-digits.tree");
    cr_assert_eq(run(ARGV("install", "-m", "644", best, "tree"), "").status, 0);
    Child *child = child_start(OPTIMAL("--digits", "5", "--tree", "tree", "--out", "out"));
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    while (!scratch_exists("out") && clock_now() < deadline) {
        clock_sleep(MILLISECOND);
    }
    const Outcome outcome = child_finish(child, SIGINT);
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.out, "Not proven: it was interrupted");
    expect_contains(outcome.out, "guesses for 30240 secrets");
    expect_contains(outcome.out, "tree is kept: it holds a better strategy");
    expect_contains(scratch_read("out/index.html"), ", which the strategy in tree reaches.");
    cr_expect_eq(run(ARGV("cmp", best, "tree"), "").status, 0);
}

Test(optimal_command, bad_requests_are_refused_before_the_search)
{
    const struct {
        const char *const *argv;
        int status;
        const char *message;
    } cases[] = {
        {OPTIMAL("--digits", "5", "--symbols", "4"), 2, "symbols"},
        {OPTIMAL("--digits", "10", "--symbols", "9"), 2, "needs 10 symbols, not 9"},
        {OPTIMAL("--digits", "6", "--tree", "."), 1, "Is a directory"},
        {OPTIMAL("--tree", "-", "--json"), 2, "cannot share the standard output"},
        {OPTIMAL("--digits", "5", "--checkpoint", "absent/file"), 1, "cannot write absent/file"},
        {OPTIMAL("--opening", "0012"), 2, "--opening '0012'"},
        {OPTIMAL("--opening=0012", "--repeats=guesses", "--candidates-only"), 2, "--opening"},
        {OPTIMAL("--max-guesses", "0"), 2, "from 1 to 64"},
        {OPTIMAL("--digits", "10"), 1, "raise --memory"},
        {OPTIMAL("--digits", "6", "--time", "9", "--memory", "2"), 1, "may use only 2"},
        {OPTIMAL("--digits", "6", "--tree", "absent/best.tree"), 1, "absent/best.tree"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(cases[i].argv, "");
        cr_expect_eq(outcome.status, cases[i].status);
        cr_expect_str_eq(outcome.out, "");
        expect_contains(outcome.err, cases[i].message);
    }
}

Test(optimal_command, each_kept_tree_replays_under_its_rules_with_its_total)
{
    const struct {
        const char *name;
        const char *repeats;
        int symbols;
        int total;
        int worst;
    } cases[] = {
        {"4-digits", "none", 10, 26274, 7},
        {"4-digits-repeats-guesses", "guesses", 10, 26254, 7},
        {"4-digits-no-leading-zero", "none", 10, 23283, 7},
        {"4-digits-no-leading-zero-repeats-guesses", "guesses", 10, 23270, 7},
        {"5-digits-repeats-guesses", "guesses", 10, 171437, 8},
        {"mastermind-4-9", "all", 9, 34666, 7},
        {"5-digits", "none", 10, 171705, 8},
        {"5-digits-worst-7", "none", 10, 173775, 7},
        {"6-digits", "none", 10, 955114, 9},
        {"mastermind-5-8", "all", 8, 178611, 7},
    };
    glob_t trees;
    cr_assert_eq(glob(source_path("results/trees/*.tree"), 0, NULL, &trees), 0);
    cr_expect_eq(trees.gl_pathc, COUNT_OF(cases));
    globfree(&trees);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = source_path(scratch_text("results/trees/%s.tree", cases[i].name));
        json_t *json = run_json(ARGV("hunch-sim", "verify", path, "--json"));
        cr_expect_eq(json_number_at(json, "total"), cases[i].total, "%s", path);
        cr_expect_eq(json_number_at(json, "worst"), cases[i].worst, "%s", path);
        cr_expect_eq(json_number_at(json, "symbols"), cases[i].symbols, "%s", path);
        cr_expect_str_eq(json_string_value(json_at(json, "repeats")), cases[i].repeats);
        cr_expect_eq(json_is_false(json_at(json, "leading_zero")),
                     strstr(cases[i].name, "zero") != NULL);
    }
}

Test(optimal_command, a_tree_and_a_checkpoint_cannot_share_a_file_under_any_name)
{
    expect_contains(run(OPTIMAL("--checkpoint", "./one", "--tree", "one"), "").err, "a file each");
    cr_expect_not(scratch_exists("one"));
    expect_contains(run(OPTIMAL("--save-every", "1"), "").err, "needs --checkpoint");
}

Test(optimal_command, one_command_makes_the_table_of_optima_and_makes_it_again_from_its_checkpoints)
{
    for (int again = 0; again < 2; again++) {
        const Outcome outcome = run(ARGV("python3", source_path("results/optima.py"), "kept",
                                         "--secrets=4", "--program", built_path("hunch-sim")),
                                    "");
        cr_expect_eq(outcome.status, 0, "%s", outcome.err);
        expect_contains(outcome.out,
                        "\nnone,2,2,2,3,3,yes,2,2,1,1,yes\nall,2,2,4,8,8,yes,3,3,1,1,yes\n");
        cr_expect(scratch_exists("kept/all-2-2-objective-worst"));
    }
}
