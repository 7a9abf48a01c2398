#include "tests/support/expect.h"
#include "tests/support/run.h"

#define ANALYSE(...) ARGV("hunch-sim", "analyse", __VA_ARGS__)

Test(analyse, a_repeated_digit_saves_two_guesses_after_one_bull_and_three_cows)
{
    json_t *json =
        run_json(ANALYSE("0123=1,3", "--top", "1", "--guess", "4567", "--json", "--out", "out"));
    cr_expect_eq(json_number_at(json, "candidates"), 8);
    cr_expect_eq(json_array_size(json_at(json, "guesses")), 2);
    cr_expect_eq(json_number_at(json, "guesses.0.total"), 20);
    cr_expect(json_is_true(json_at(json, "guesses.0.proven")));
    cr_expect(json_is_false(json_at(json, "guesses.0.candidate")));
    cr_expect_str_eq(json_string_value(json_at(json, "guesses.1.guess")), "4567");
    cr_expect_eq(json_number_at(json, "guesses.1.total"), 28);
    expect_contains(scratch_read("out/index.html"),
                    "With 8 candidates after 0123=1,3, the best guess is 0");

    json = run_json(ANALYSE("--repeats", "none", "--alphabet", "ABCDEF", "abcd=1b3c", "--json"));
    cr_expect_eq(json_number_at(json, "guesses.0.total"), 22);
}

Test(analyse, a_bad_position_is_refused_with_its_cause)
{
    const struct {
        const char *const *argv;
        int status;
        const char *message;
    } cases[] = {
        {ANALYSE("0123"), 2, "'0123': expected GUESS=BULLS,COWS"},
        {ANALYSE("0123=3,1"), 2, "this answer can never occur"},
        {ANALYSE("--symbols", "6", "3456=1,1"), 2, "give --alphabet"},
        {ANALYSE("0123=3,2"), 2, "4 at most"},
        {ANALYSE("--repeats", "none", "--guess", "0012"), 2, "--guess '0012': no repeats"},
        {ANALYSE("0123=0,0", "0124=3,0", "5678=0,1"), 1, "the answers up to 0124=3,0"},
        {ANALYSE("--digits", "8"), 1, "100000000 guesses"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(cases[i].argv, "");
        cr_expect_eq(outcome.status, cases[i].status);
        expect_contains(outcome.err, cases[i].message);
    }
}

Test(analyse, candidates_only_gives_the_total_of_a_strategy_that_guesses_nothing_else)
{
    json_t *json = run_json(ARGV("hunch-sim", "analyse", "--symbols=4", "--repeats=all",
                                 "--candidates-only", "--json"));
    cr_expect(json_is_true(json_at(json, "complete")) &&
              json_is_true(json_at(json, "candidates_only")));
    cr_expect_eq(json_number_at(json, "guesses.0.total"), 908);
    const Outcome outcome =
        run(ARGV("hunch-sim", "analyse", "0123=1,3", "--candidates-only", "--guess=4567"), "");
    cr_expect_eq(outcome.status, 2);
    expect_contains(outcome.err, "4567");
}
