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
    expect_contains(scratch_read("out/index.html"), "An optimal strategy for 3 digits");
}

Test(optimal_command, too_few_guesses_are_proven_to_be_too_few)
{
    const bool full = !is_instrumented();
    json_t *json = run_json(
        OPTIMAL("--digits", full ? "4" : "3", "--max-guesses", full ? "6" : "5", "--json"));
    cr_expect(json_is_true(json_at(json, "proven")));
    cr_expect(json_is_null(json_at(json, "total")) && json_is_null(json_at(json, "lower_bound")));

    scratch_write("old.tree", "earlier");
    const Outcome outcome = run(OPTIMAL("--max-guesses", "3", "--tree", "old.tree"), "");
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out, "There is no strategy for 4 digits and 10 symbols within 3");
    expect_contains(outcome.err, "old.tree was not written");
    cr_expect_str_eq(scratch_read("old.tree"), "earlier");
}

Test(optimal_command, when_time_runs_out_it_gives_the_best_so_far)
{
    json_t *json = run_json(OPTIMAL("--digits", "6", "--symbols", "8", "--time", "0.2", "--tree",
                                    "so_far.tree", "--json"));
    cr_expect(json_is_false(json_at(json, "proven")));
    cr_expect_lt(json_number_at(json, "lower_bound"), json_number_at(json, "total"));
    expect_tree_of(json, "so_far.tree");
}

/* The folder is made after the handler is in place, so the signal cannot come too soon. */
Test(optimal_command, ctrl_c_gives_the_best_so_far)
{
    Child *child = child_start(OPTIMAL("--digits", "6", "--symbols", "8", "--out", "out"));
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    while (!scratch_exists("out") && clock_now() < deadline) {
        clock_sleep(MILLISECOND);
    }
    const Outcome outcome = child_finish(child, SIGINT);
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.out, "Not proven: it was interrupted");
    expect_contains(outcome.out, "guesses for 20160 secrets");
}

Test(optimal_command, bad_requests_are_refused_before_the_search)
{
    const struct {
        const char *const *argv;
        int status;
        const char *message;
    } cases[] = {
        {OPTIMAL("--digits", "5", "--symbols", "4"), 2, "symbols"},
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

/* The best totals from elsewhere: Tanaka's optimum, a general Wordle solver's, and mmstrat's. */
Test(optimal_command, each_kept_tree_replays_and_is_as_good_as_any_known)
{
    const double most[] = {[4] = 26274, [5] = 172682 - 1, [6] = 960511 - 1};
    glob_t trees;
    cr_assert_eq(glob(source_path("results/trees/*.tree"), 0, NULL, &trees), 0);
    cr_expect_eq(trees.gl_pathc, 3);
    for (size_t i = 0; i < trees.gl_pathc; i++) {
        json_t *json =
            run_json(ARGV("hunch-sim", "verify", trees.gl_pathv[i], "--symbols", "10", "--json"));
        const size_t digits = (size_t)json_number_at(json, "digits");
        cr_assert_lt(digits, COUNT_OF(most));
        cr_expect_leq(json_number_at(json, "total"), most[digits], "%s", trees.gl_pathv[i]);
    }
    globfree(&trees);
}
