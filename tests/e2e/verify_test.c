#include "tests/support/expect.h"
#include "tests/support/run.h"

static const char sound_tree[] = "01\n01,02\n01,10\n01,12\n01,12,20\n01,02,21\n";

Test(verify, a_sound_tree_gives_its_figures_and_a_page)
{
    scratch_write("two.tree", sound_tree);
    json_t *json = run_json(ARGV("hunch-sim", "verify", "two.tree", "--json", "--out", "out"));
    cr_expect_eq(json_number_at(json, "digits"), 2);
    cr_expect_eq(json_number_at(json, "symbols"), 3);
    cr_expect_eq(json_number_at(json, "total"), 13);
    cr_expect_eq(json_number_at(json, "worst"), 3);
    cr_expect_eq(json_number_at(json, "histogram.1"), 3);
    cr_expect_str_eq(json_string_value(json_at(json, "repeats")), "none");
    expect_contains(scratch_read("out/index.html"), "data:image/svg+xml;base64,");
}

Test(verify, it_says_when_guesses_repeat_digits)
{
    scratch_write("two.tree", "00,01\n00,01,10\n");
    json_t *json = run_json(ARGV("hunch-sim", "verify", "two.tree", "--json", "--out", "out"));
    cr_expect_str_eq(json_string_value(json_at(json, "repeats")), "guesses");
    cr_expect_eq(json_number_at(json, "symbols"), 2);
    cr_expect_eq(json_number_at(json, "total"), 5);
    expect_contains(scratch_read("out/index.html"),
                    "2 digits and 2 symbols, repeats in guesses only");
}

Test(verify, an_outline_has_each_answer_and_the_guess_that_follows_it)
{
    const Outcome outcome = run(ARGV("hunch-sim", "verify", "-", "--outline"),
                                "RG\nRG,RB\nRG,GR\nRG,GB\nRG,GB,BR\nRG,RB,BG\n");
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.out, "\nRG (6 secrets)\n"
                                 "  0b1c: GB (2 secrets)\n"
                                 "    0b1c: BR\n"
                                 "  0b2c: GR\n"
                                 "  1b0c: RB (2 secrets)\n"
                                 "    0b1c: BG\n");
}

Test(verify, endless_input_is_refused)
{
    const struct {
        const char *source, *message;
    } cases[] = {
        {"cat /dev/zero", "line 1 is longer than 65535 bytes"},
        {"yes ' '", "line 10001: more than 10000 blank lines in a row"},
        {"yes a title", "line 1: guess 2: wrong length"},
        {"yes 0123", "line 2: the secret 0123 already has line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script = scratch_text("%s | \"$0\" verify -", cases[i].source);
        const Outcome outcome = run(ARGV("sh", "-c", script, built_path("hunch-sim")), "");
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, cases[i].message);
    }
}

Test(verify, the_ways_that_editors_save_a_file_make_no_difference)
{
    const Outcome clean = run(ARGV("hunch-sim", "verify", "-"), sound_tree);
    const Outcome messy = run(ARGV("hunch-sim", "verify", "-"),
                              "\xEF\xBB\xBF"
                              "01\r\n\r\n01, 02  \r\n01,10\r01,12\t\n\n01,12,20\r\n01,02,21");
    cr_expect_eq(messy.status, 0, "%s", messy.err);
    cr_expect_str_eq(messy.out, clean.out);
}

Test(verify, a_broken_file_is_refused_with_its_cause)
{
    const struct {
        const char *file, *input, *message;
    } cases[] = {
        {"-", "01\r\n\r\n02\r\n", "line 3: guess 1 is 02"},
        {"-", scratch_text("01\n%70000s", ""), "line 2 is longer than 65535 bytes"},
        {"absent.tree", "", "cannot read absent.tree: No such file"},
        {".", "", "Is a directory"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(ARGV("hunch-sim", "verify", cases[i].file), cases[i].input);
        cr_expect_eq(outcome.status, 1);
        cr_expect_str_eq(outcome.out, "");
        expect_contains(outcome.err, cases[i].message);
    }
}

Test(verify, a_file_that_is_no_longer_sound_takes_the_place_of_the_sound_one_on_the_page)
{
    cr_expect_eq(run(ARGV("hunch-sim", "verify", "-", "--out=out"), "01\n01,10\n").status, 0);
    const Outcome outcome =
        run(ARGV("hunch-sim", "verify", "-", "--out=out"), "0123 4b0c\n0123 1b1c 0456\n");
    cr_expect_eq(outcome.status, 1);
    expect_lacks(outcome.err, "--alphabet");
    expect_contains(scratch_read("out/index.html"), "Failed: -: line 2");
    expect_lacks(scratch_read("out/index.html"), "finds every secret");
    cr_expect_not(scratch_exists("out/verify_strategy.html"));
}

Test(verify, a_tree_whose_guesses_look_like_answers_is_read_with_its_alphabet)
{
    json_t *made = run_json(ARGV("hunch-sim", "optimal", "--alphabet=012AB", "--tree=t", "--json"));
    expect_contains(scratch_read("t"), ",1A2B");
    json_t *read = run_json(ARGV("hunch-sim", "verify", "t", "--alphabet=012AB", "--json"));
    cr_expect(json_equal(json_at(made, "histogram"), json_at(read, "histogram")));
}
