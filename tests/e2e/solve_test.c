#include "bulls/solvers/heuristics.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>

#define SOLVE(...) ARGV("hunch-sim", "solve", __VA_ARGS__)

#define PATIENT "--move-time=100000", "--start-time=100000"
#define SMALL_GAME "--digits=3", "--symbols=6", "--repeats=none", "--solver=first", PATIENT

/* The --bot option of a bot that is named after its habit. */
static const char *sly(const char *habit)
{
    return scratch_text("--bot=%s=python3 \"$HUNCH_SOURCE/tests/fakes/sly_guesser.py\" %s", habit,
                        habit);
}

static json_t *solver_named(json_t *summary, const char *name)
{
    json_t *solvers = json_at(summary, "solvers");
    for (size_t i = 0; i < json_array_size(solvers); i++) {
        json_t *solver = json_array_get(solvers, i);
        if (strcmp(json_string_value(json_at(solver, "name")), name) == 0) {
            return solver;
        }
    }
    cr_assert_fail("no solver is called %s", name);
    return NULL;
}

static double figure(json_t *summary, const char *name, const char *key)
{
    return json_number_at(solver_named(summary, name), key);
}

Test(solve, a_mean_that_depends_on_luck_is_never_given_as_exact)
{
    const char *bot = "--bot=me=python3 \"$HUNCH_SOURCE/sim/examples/bulls_bot.py\"";
    json_t *json = run_json(SOLVE("--json", "--seed=5", "--symbols=4", "--repeats=none",
                                  "--solver=first", "--move-time=100000", bot));
    cr_expect_gt(figure(json, "me", "mean_error"), 0.1);
    cr_expect_eq(figure(json, "first", "mean_error"), 0);
    json = run_json(SOLVE("--json", "--seed=2", "--digits=3", "--games=2", "--solver=minimax"));
    cr_expect_eq(json_number_at(json, "solvers.0.histogram.4"), 2);
    cr_expect(json_is_null(json_at(json, "solvers.0.mean_error")));
}

#define MASTERMIND "--alphabet=RGBYOP", "--repeats=all", "--solver=entropy"

Test(solve, a_fixed_opening_gives_the_published_total_and_guards_its_tree)
{
    json_t *json = run_json(SOLVE("--json", MASTERMIND, "--opening=rrgb", "--tree=t"));
    cr_expect_eq(figure(json, "entropy", "total"), 5680);
    cr_expect_str_eq(json_string_value(json_at(json, "opening")), "RRGB");
    cr_expect(json_is_false(json_at(json, "candidates_only")));
    cr_expect_eq(occurrences(scratch_text("\n%s", scratch_read("t")), "\nRRGB"), 1296);
    const Outcome other = run(SOLVE(MASTERMIND, "--opening=RRGG", "--tree=t"), "");
    cr_expect_eq(other.status, 1);
    expect_contains(other.err, "opens with RRGB");
}

Test(solve, candidates_only_and_the_opening_bind_a_population_too)
{
    json_t *json = run_json(SOLVE("--json", "--digits=3", "--population=4", "--opening=987",
                                  "--candidates-only", "--tree=t"));
    cr_expect(json_is_true(json_at(json, "candidates_only")));
    cr_expect_eq(occurrences(scratch_text("\n%s", scratch_read("t")), "\n987"), 720);
    expect_contains(run(ARGV("hunch-sim", "verify", "t"), "").out, "Every guess is a candidate");
    /* A run with --candidates-only refuses a file whose tree guesses anything else. */
    run_json(SOLVE("--json", "--digits=3", "--solver=parts", "--candidates-only", "--tree=t"));
    run_json(SOLVE("--json", "--digits=3", "--solver=parts", "--tree=free"));
    expect_lacks(run(ARGV("hunch-sim", "verify", "free"), "").out, "Every guess is a candidate");
    cr_expect_eq(run(SOLVE("--digits=3", "--candidates-only", "--tree=free"), "").status, 1);
}

Test(solve, all_are_ranked_and_the_best_tree_is_written)
{
    json_t *json = run_json(SOLVE("--json", "--seed", "1", "--tree", "best.tree"));
    cr_expect_eq(json_array_size(json_at(json, "solvers")), (size_t)heuristic_count());
    cr_expect_eq(json_number_at(json, "solvers.0.total"), 26424);
    cr_expect_eq(figure(json, "first", "total"), 28024);
    cr_expect_eq(figure(json, "minimax", "total"), 27139);
    cr_expect_eq(figure(json, "parts", "total"), 26751);
    cr_expect_eq(figure(json, "expected", "histogram.4"), 2430);
    cr_expect_eq(figure(json, "expected", "worst"), 7);
    cr_expect_eq(figure(json, "random", "games"), 5040);
    cr_expect_eq(figure(json, "random", "mean_error"), 0);
    cr_expect(json_is_false(json_at(json, "solvers.0.sampled")));

    json_t *verified = run_json(ARGV("hunch-sim", "verify", "best.tree", "--json"));
    cr_expect(json_equal(json_at(verified, "histogram"), json_at(json, "solvers.0.histogram")));
}

Test(solve, the_tree_of_a_bot_is_written_only_if_it_has_one)
{
    const char *const bots[] = {sly("shirk"), sly("remember")};
    for (size_t i = 0; i < COUNT_OF(bots); i++) {
        const Outcome outcome =
            run(SOLVE("--digits=2", "--symbols=5", PATIENT, "--tree=t", bots[i]), NULL);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, "no bot has a tree");
        cr_expect_not(scratch_exists("t"));
    }
    json_t *json =
        run_json(SOLVE("--digits=2", "--symbols=5", PATIENT, "--tree=t", sly("tell"), "--json"));
    json_t *verified = run_json(ARGV("hunch-sim", "verify", "t", "--json"));
    cr_expect_eq(json_number_at(verified, "total"), figure(json, "tell", "total"));
}

Test(solve, a_bot_that_rules_out_earlier_secrets_has_no_total_and_is_ranked_on_draws)
{
    const char *const jobs[] = {"--jobs=1", "--jobs=3"};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        json_t *json = run_json(
            SOLVE(SMALL_GAME, sly("remember"), "--seed=1", jobs[i], "--out=out", "--json"));
        json_t *bot = solver_named(json, "remember");
        cr_expect(json_is_null(json_at(bot, "total")));
        cr_expect(json_is_true(json_at(bot, "sampled")));
        cr_expect_eq(figure(json, "remember", "games"), 120);
        expect_contains(scratch_read("out/solve_solvers.csv"), "3,remember,120,yes,0,,");
        cr_expect_float_eq(figure(json, "remember", "mean"), figure(json, "first", "mean"),
                           2 * figure(json, "remember", "mean_error"));
    }
}

Test(solve, giving_up_or_crashing_gains_no_rank_and_gives_no_exact_mean)
{
    json_t *json = run_json(SOLVE(SMALL_GAME, sly("shirk"), "--json"));
    cr_expect_lt(figure(json, "shirk", "mean"), figure(json, "first", "mean"));
    cr_expect_str_eq(json_string_value(json_at(json, "solvers.0.name")), "first");

    json = run_json(SOLVE("--digits=2", "--symbols=4", "--solver=first", PATIENT, sly("stumble"),
                          "--seed=1", "--out=out", "--json"));
    cr_expect_gt(figure(json, "stumble", "forfeits.crash"), 0);
    cr_expect_gt(figure(json, "stumble", "mean_error"), 0);
    cr_expect_gt(figure(json, "stumble", "think_ms.max"), 0);
    cr_expect_str_eq(json_string_value(json_at(json, "solvers.1.log")), "solve_bot1.log");
    cr_expect_eq(occurrences(scratch_read("out/solve_bot1.log"), "\nI stumbled\n"),
                 figure(json, "stumble", "failed"));
    expect_contains(scratch_read("out/solve_solvers.csv"), ",forfeits,think_mean_ms,think_max_ms");
}

/* The log of a bot that tells its secrets, in a seeded run with one more option. */
static const char *secrets_beside(const char *option)
{
    run_json(SOLVE(SMALL_GAME, "--games=12", "--overwrite", "--seed=1", "--out=out", "--json",
                   sly("tell"), option));
    const char *log = scratch_read("out/solve_bot1.log");
    cr_expect_eq(occurrences(log, "secret"), 12);
    return log;
}

Test(solve, the_secrets_of_a_contest_repeat_but_do_not_follow_from_the_seed_alone)
{
    const char *contest = secrets_beside(sly("shirk"));
    cr_expect_str_eq(secrets_beside(sly("shirk")), contest);
    cr_expect_str_neq(secrets_beside(sly("remember")), contest);
    cr_expect_str_neq(secrets_beside("--quiet"), contest);
}

Test(solve, the_secrets_of_one_size_do_not_foretell_those_of_the_next)
{
    run_json(SOLVE("--digits=1-2", "--games=30", "--solver=first", PATIENT, "--seed=1", "--out=out",
                   "--json", sly("tell")));
    const char *small = scratch_read("out/solve_bot1-digits1.log");
    const char *large = scratch_read("out/solve_bot1-digits2.log");
    int alike = 0;
    for (int game = 0; game < 30; game++) {
        small = strstr(small, "secret ") + strlen("secret ");
        large = strstr(large, "secret ") + strlen("secret ");
        alike += *small == *large;
    }
    cr_expect_lt(alike, 12);
}

Test(solve, a_tree_for_another_game_is_replaced_only_on_request)
{
    run_json(SOLVE("--digits=2", "--tree=t", "--json"));
    const char *tree = scratch_read("t");
    cr_expect_eq(run(SOLVE("--digits=3", "--tree=t"), NULL).status, 1);
    cr_expect_str_eq(scratch_read("t"), tree);
    run_json(SOLVE("--digits=3", "--tree=t", "--overwrite", "--json"));
    cr_expect_eq(occurrences(scratch_read("t"), "\n"), 720);
}

static double total_of_tree(const char *path)
{
    return json_number_at(run_json(ARGV("hunch-sim", "verify", path, "--json")), "total");
}

Test(solve, a_better_tree_is_replaced_only_on_request)
{
    run_json(ARGV("hunch-sim", "optimal", "--digits=3", "--symbols=7", "--tree=t", "--json"));
    run_json(SOLVE("--digits=3", "--symbols=7", "--solver=first", "--tree=t", "--json"));
    run_json(SOLVE("--digits=3", "--symbols=7", "--solver=first,random", "--population=2",
                   "--tree=t", "--seed=1", "--json"));
    cr_expect_eq(total_of_tree("t"), 836);
    json_t *json = run_json(
        SOLVE("--digits=3", "--symbols=7", "--solver=first", "--tree=t", "--overwrite", "--json"));
    cr_expect_eq(total_of_tree("t"), figure(json, "first", "total"));
}

Test(solve, a_tree_with_the_better_worst_case_moves_aside_for_a_better_total)
{
    run_json(SOLVE("--symbols=6", "--repeats=all", "--solver=minimax", "--tree=t", "--json"));
    run_json(SOLVE("--symbols=6", "--repeats=all", "--solver=parts", "--tree=t", "--json"));
    cr_expect_eq(total_of_tree("t"), 5668);
    cr_expect_eq(total_of_tree("t.worst"), 5801);
}

Test(solve, a_file_where_the_tree_would_move_is_refused_without_advice_to_overwrite)
{
    run_json(SOLVE("--symbols=6", "--repeats=all", "--solver=minimax", "--tree=t", "--json"));
    run_json(SOLVE("--digits=1", "--solver=first", "--tree=t.worst", "--json"));
    const Outcome refused =
        run(SOLVE("--symbols=6", "--repeats=all", "--solver=parts", "--tree=t"), "");
    cr_expect_eq(refused.status, 1);
    expect_contains(refused.err, "t.worst");
    cr_expect_null(strstr(refused.err, "--overwrite"));
    cr_expect_eq(total_of_tree("t"), 5801);
    cr_expect_eq(total_of_tree("t.worst"), 55);
}

Test(solve, the_page_sets_the_best_solver_against_the_optimum)
{
    run_json(SOLVE("--digits", "3", "--solver", "first,expected", "--json", "--out", "out"));
    expect_contains(scratch_read("out/solve_solvers.csv"), "3,expected,720,no,0,3647,5.0653,0,6,");
    const char *page = scratch_read("out/index.html");
    cr_expect_eq(occurrences(page, "data:image/svg+xml"), 2);
    expect_contains(page, "expected, with 5.0653 guesses a game, where the optimum is 4.9653.");
    expect_contains(scratch_read("out/solve_means.gp"), "1.5 4.96527778");
}

Test(solve, the_tree_is_the_same_for_any_jobs_and_either_kernel)
{
    const char *digits = is_instrumented() ? "3" : "5";
    run_json(SOLVE("--digits", digits, "--solver", "expected", "--json", "--tree", "a", "--jobs",
                   "1", "--simd", "scalar"));
    run_json(
        SOLVE("--digits", digits, "--solver", "expected", "--json", "--tree", "b", "--jobs", "3"));
    cr_expect(strcmp(scratch_read("a"), scratch_read("b")) == 0);
}

Test(solve, a_sample_says_so_and_its_interval_holds_the_true_mean)
{
    json_t *json = run_json(SOLVE("--solver", "first", "--games", "2000", "--seed", "1", "--json"));
    const double error = figure(json, "first", "mean_error");
    cr_expect(json_is_true(json_at(json, "solvers.0.sampled")));
    cr_expect_eq(figure(json, "first", "games"), 2000);
    cr_expect_float_eq(error, 1.96 * 1.06 / sqrt(2000), 0.004);
    cr_expect_float_eq(figure(json, "first", "mean"), 28024.0 / 5040, error);

    const Outcome large = run(SOLVE("--digits", "7", "--solver", "parts", "--games", "1"), "");
    cr_expect_eq(large.status, 0);
    expect_contains(large.out, "an estimate from random secrets");
    expect_lacks(large.out, "nan");
}

Test(solve, a_row_says_whether_its_guesses_were_sampled)
{
    json_t *json = run_json(SOLVE("--digits=9", "--symbols=4", "--repeats=all", "--games=3",
                                  "--solver=first,parts", "--out=out", "--json"));
    cr_expect(json_is_true(json_at(solver_named(json, "parts"), "guesses_sampled")));
    const Outcome columns = run(ARGV("cut", "-d,", "-f2,11", "out/solve_solvers.csv"), NULL);
    expect_contains(columns.out, "solver,guesses_sampled");
    expect_contains(columns.out, "parts,yes");
    expect_contains(columns.out, "first,no");
}

Test(solve, ten_digits_are_sampled_unless_every_secret_is_asked_for)
{
    if (is_instrumented()) {
        cr_skip_test("3,628,800 games take too long here");
    }
    json_t *json = run_json(SOLVE("--digits", "10", "--solver", "first", "--json"));
    cr_expect_eq(figure(json, "first", "games"), 1000);
    json = run_json(SOLVE("--digits", "10", "--solver", "first", "--games", "all", "--json"));
    cr_expect_eq(figure(json, "first", "total"), 40299070);
    cr_expect_eq(figure(json, "first", "worst"), 20);
}

Test(solve, a_range_of_digit_counts_is_plotted_with_the_information_bound)
{
    json_t *json = run_json(SOLVE("--digits", "1-3", "--json", "--out", "out"));
    cr_expect_eq(json_number_at(json, "sizes.0.information_bound"), 5.5);
    cr_expect_eq(figure(json_at(json, "sizes.0"), "entropy", "total"), 55);
    cr_expect_eq(figure(json_at(json, "sizes.2"), "parts", "total"), 3653);
    expect_contains(scratch_read("out/solve_growth.gp"), "\"information bound\"");
    expect_contains(scratch_read("out/solve_growth.gp"), "the bound for the solvers");
    cr_expect_eq(occurrences(scratch_read("out/solve_solvers.csv"), "\n"),
                 1 + 3 * heuristic_count());
}

Test(solve, a_population_is_distinct_ranked_and_the_same_for_any_jobs)
{
    json_t *json = run_json(SOLVE("--digits", "3", "--symbols", "6", "--population", "90", "--seed",
                                  "4", "--jobs", "1", "--out", "a", "--json", "--tree", "tree"));
    run_json(SOLVE("--digits", "3", "--symbols", "6", "--population", "90", "--seed", "4", "--jobs",
                   "3", "--out", "b", "--json"));
    const char *csv = scratch_read("a/solve_population.csv");
    cr_expect_str_eq(csv, scratch_read("b/solve_population.csv"));
    cr_assert_eq(json_array_size(json_at(json, "solvers")), 90);

    cr_expect_eq(json_number_at(json, "lower_bound"), 436);
    cr_expect(json_is_true(json_at(json, "proven")));

    int faults = 0;
    const char *fingerprint = csv;
    double previous = json_number_at(json, "lower_bound");
    for (int i = 0; i < 90; i++) {
        const double total = json_number_at(json, scratch_text("solvers.%d.total", i));
        fingerprint = strstr(fingerprint + 1, ",0x");
        faults += total < previous || occurrences(csv, scratch_text("%.19s", fingerprint)) != 1;
        previous = total;
    }
    cr_expect_eq(faults, 0);
    cr_expect_gt(previous, json_number_at(json, "solvers.0.total"));
    json_t *verified = run_json(ARGV("hunch-sim", "verify", "tree", "--json"));
    cr_expect(json_equal(json_at(verified, "histogram"), json_at(json, "solvers.0.histogram")));
}

Test(solve, a_population_of_a_large_game_does_not_pass_a_bound_off_as_the_optimum)
{
    const Outcome outcome =
        run(SOLVE("--digits", "5", "--symbols", "8", "--solver", "first", "--population", "2"), "");
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.out, "information bound, not the optimum, for these rules");
}

/* After the opening 0, the digits 1, 2 and 3 can be tried in six orders. */
Test(solve, a_population_counts_strategies_and_not_seeds)
{
    const Outcome outcome = run(SOLVE("--digits", "1", "--symbols", "4", "--population", "7"), "");
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "too small for 7 different solvers: only 6 turned up");
}

/* The example in C plays the smallest candidate, so it must match `first` game for game. */
Test(solve, bots_play_the_same_secrets_as_the_built_in_solvers)
{
    const char *c_bot = scratch_text("c='%s'", built_path("../examples/bulls_bot"));
    const char *python_bot =
        scratch_text("it's_<b>=python3 '%s'", source_path("sim/examples/bulls_bot.py"));
    const char *const games[] = {"all", "40"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        json_t *json = run_json(SOLVE("--digits", "3", "--symbols", "5", "--games", games[i],
                                      "--bot", c_bot, "--bot", python_bot, "--move-time", "100000",
                                      "--start-time", "100000", "--json"));
        cr_expect(json_equal(json_at(solver_named(json, "c"), "histogram"),
                             json_at(solver_named(json, "first"), "histogram")));
        cr_expect_eq(figure(json, "it's_<b>", "failed"), 0);
        cr_expect_eq(figure(json, "it's_<b>", "games"), figure(json, "first", "games"));
    }
}

Test(solve, lost_and_forfeited_games_are_told_apart_and_rank_a_bot_last)
{
    const char *stubborn = scratch_text("stubborn='%s'", built_path("fakes/bad_bot"));
    const char *rude = scratch_text("rude='%s' say hello", built_path("fakes/bad_bot"));
    const Outcome outcome =
        run(SOLVE("--symbols", "4", "--solver", "first", "--bot", stubborn, "--bot", rude,
                  "--move-time", "100000", "--start-time", "100000", "--seed", "1", "--out", "out"),
            "");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.out, "stubborn: It lost 23 games");
    expect_lacks(outcome.out, "stubborn: It forfeited");
    expect_contains(outcome.out, "A bot may repeat digits in a guess");
    expect_contains(outcome.out, "The information bound for these rules is");
    expect_contains(outcome.out, "(malformed). In the first it said 'hello'");

    json_t *json = run_json(ARGV("cat", "out/solve.json"));
    cr_expect_str_eq(json_string_value(json_at(json, "solvers.0.name")), "first");
    cr_expect_str_eq(json_string_value(json_at(json, "repeats")), "guesses");
    cr_expect_eq(figure(json, "stubborn", "games"), 24);
    cr_expect_eq(figure(json, "stubborn", "total"), 1);
    cr_expect_eq(figure(json, "rude", "failed"), 23);
    cr_expect_gt(figure(json, "rude", "forfeits.malformed"), 0);
}

Test(solve, a_bot_that_is_too_slow_forfeits)
{
    json_t *json =
        run_json(SOLVE("--games", "2", "--solver", "first", "--move-time", "20", "--start-time",
                       "100000", "--bot", "slow=echo NEW; sleep 100", "--json"));
    cr_expect_eq(figure(json, "slow", "forfeits.timeout"), 2);
    cr_expect(json_is_null(json_at(json, "solvers.1.mean")));
}

Test(solve, after_twenty_forfeits_in_a_row_the_rest_count_as_failed_for_any_jobs)
{
    const char *const jobs[] = {"3", "1"};
    for (size_t i = 0; i < COUNT_OF(jobs) - is_under_valgrind(); i++) {
        const Outcome outcome =
            run(SOLVE("--digits", "3", "--solver", "first", "--move-time", "5", "--start-time",
                      "100000", "--bot", "slow=echo NEW; while read -r line; do :; done", "--jobs",
                      jobs[i], "--out", "out"),
                "");
        cr_assert_eq(outcome.status, 0, "%s", outcome.err);
        expect_lacks(outcome.out, "slow lost");
        json_t *json = json_parse(scratch_read("out/solve.json"));
        cr_expect_eq(figure(json, "slow", "forfeits.timeout"), 20);
        cr_expect_eq(figure(json, "slow", "unplayed"), 700);
        cr_expect_eq(figure(json, "slow", "failed"), 720);
    }
}

Test(solve, a_bot_that_wins_and_ignores_over_is_named_once_and_loses_nothing)
{
    /* It says all its lines in advance, so that a busy machine cannot make it late. */
    const char *bot = "--bot=deaf=printf 'NEW\\nGUESS 0\\n'; while read -r line; do :; done";
    const Outcome outcome =
        run(SOLVE("--digits=1", "--symbols=1", "--games=25", "--solver=first", "--move-time=100",
                  "--start-time=100000", bot, "--jobs=2", "--json"),
            "");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    cr_expect_eq(occurrences(outcome.err, "deaf"), 1);
    cr_expect_eq(figure(json_parse(outcome.out), "deaf", "failed"), 0);
    cr_expect_eq(figure(json_parse(outcome.out), "deaf", "total"), 25);
}

Test(solve, a_restart_that_we_lack_the_descriptors_for_stops_the_run_and_is_no_forfeit)
{
    if (is_under_valgrind()) {
        cr_skip_test("valgrind needs descriptors of its own");
    }
    const char *bot = "b=read -r hello; echo NEW; read -r start; : >playing; "
                      "until [ -e go ]; do sleep 0.01; done";
    Child *child = child_start(SOLVE("--solver", "first", "--jobs", "1", "--move-time", "100000",
                                     "--start-time", "100000", "--bot", bot));
    while (!scratch_exists("playing")) {
        cr_assert_not(process_wait(&child->process, 0));
        clock_sleep(10 * MILLISECOND);
    }
    cr_assert_eq(prlimit(child->process.pid, RLIMIT_NOFILE, &(struct rlimit){5, 5}, NULL), 0);
    scratch_write("go", "");
    const Outcome outcome = child_finish(child, 0);
    cr_expect_eq(outcome.status, 1);
    cr_expect_str_eq(outcome.out, "");
    expect_contains(outcome.err, "Too many open files");
}

Test(solve, the_summary_names_the_rule_set_and_a_large_game_is_sampled)
{
    json_t *json = run_json(SOLVE("--json", "--alphabet", "RGBYOP", "--repeats", "all"));
    cr_expect_str_eq(json_string_value(json_at(json, "alphabet")), "RGBYOP");
    cr_expect_str_eq(json_string_value(json_at(json, "repeats")), "all");
    cr_expect(json_is_true(json_at(json, "leading_zero")));
    cr_expect_eq(figure(json, "parts", "total"), 5668);

    json = run_json(SOLVE("--json", "--digits=9", "--symbols=4", "--repeats=all", "--games=3",
                          "--no-leading-zero", "--solver=entropy"));
    cr_expect(json_is_false(json_at(json, "leading_zero")));
    cr_expect(json_is_true(json_at(json, "solvers.0.guesses_sampled")));
    cr_expect_eq(figure(json, "entropy", "games"), 3);
}

Test(solve, bad_input_is_refused_with_its_cause)
{
    const struct {
        const char *const *argv;
        int status;
        const char *message;
    } cases[] = {
        {SOLVE("--digits", "6", "--symbols", "5"), 2, "needs 6 to 10 symbols, not 5"},
        {SOLVE("--digits", "10", "--repeats", "all"), 2, "has 10000000000 secrets"},
        {SOLVE("--alphabet", "RGBr"), 2, "the alphabet has r twice"},
        {SOLVE("--alphabet", "RGBY", "--symbols", "6"), 2, "--symbols and --alphabet disagree"},
        {SOLVE("--alphabet", "123456789", "--no-leading-zero"), 2, "needs an alphabet with 0"},
        {SOLVE("--digits", "5-3"), 2, "or a range such as 3-6"},
        {SOLVE("--solver", "first,best"), 2, "no solver called 'best'"},
        {SOLVE("--solver", "first,First"), 2, "first is named twice"},
        {SOLVE("--games", "0"), 2, "expected all, or a whole number"},
        {SOLVE("--digits", "7", "--tree", "t"), 2, "--tree needs every secret"},
        {SOLVE("--digits", "2-3", "--population", "5"), 2, "--population needs one digit count"},
        {SOLVE("--bot", "Parts=cat"), 2, "a built-in solver is called parts"},
        {SOLVE("--bot", "a=cat", "--population", "5"), 2, "takes no bots"},
        {SOLVE("--opening", "012"), 2, "wrong length"},
        {SOLVE("--opening", "0012"), 2, "no repeats"},
        {SOLVE("--opening", "012", "--digits", "3-4"), 2, "--opening needs one digit count"},
        {SOLVE("--opening=0012", "--repeats=guesses", "--candidates-only"), 2, "cannot be the"},
        {SOLVE("--candidates-only", "--bot", "a=cat", "--tree", "t"), 2, "bind no bot"},
        {SOLVE("--bots", ".", "--digits", "3-4"), 2, "--bots needs one digit count"},
        {SOLVE("--bots", ".", "--tree", "t"), 2, "--bots writes no --tree"},
        {SOLVE("--total-time", "9"), 2, "for the entries of --bots"},
        {SOLVE("--bot", "mute=true"), 1, "the bot mute did not start"},
        {SOLVE("--tree", "-", "--json"), 2, "cannot share the standard output"},
        {SOLVE("--tree", "absent/t"), 1, "No such file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(cases[i].argv, "");
        cr_expect_eq(outcome.status, cases[i].status);
        cr_expect_str_eq(outcome.out, "");
        expect_contains(outcome.err, cases[i].message);
    }
}

Test(solve, ctrl_c_ends_it_and_keeps_the_old_tree)
{
    const char *const *commands[] = {
        SOLVE("--digits", "8", "--games", "all", "--tree=old", "--overwrite", "--out", "0"),
        SOLVE("--population", "100000", "--tree=old", "--overwrite", "--out", "1"),
    };
    scratch_write("old", "kept");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Child *child = child_start(commands[i]);
        while (!scratch_exists(scratch_text("%zu", i))) {
            cr_assert_not(process_wait(&child->process, 0));
            clock_sleep(10 * MILLISECOND);
        }
        const Outcome outcome = child_finish(child, SIGINT);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, "interrupted");
        cr_expect_str_eq(scratch_read("old"), "kept");
    }
}
