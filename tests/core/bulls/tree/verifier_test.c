#include "bulls/tree/verifier.h"

#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

static bool verify(Verifier *verifier, const char *file, Error *error)
{
    Span rest = span_of(file);
    for (bool more = true; more;) {
        Span line;
        more = span_cut(rest, '\n', &line, &rest);
        if (!verifier_add_line(verifier, line, error)) {
            return false;
        }
    }
    return verifier_finish(verifier, error);
}

Test(verifier, lines_in_any_order_rebuild_the_tree)
{
    Verifier verifier = {0};
    Error error;
    cr_assert(verify(&verifier, "01,12,20\n01,02,21\n01\n01,02\n01,10\n01,12\n", &error));
    cr_expect_eq(tally_total(&verifier.tally), 13);
    char line[TREE_LINE_SIZE];
    cr_expect_eq(tree_play(&verifier.tree, &(BullsCode){"21"}, line), 3);
    cr_expect_str_eq(line, "01,02,21");
    cr_expect_eq(tree_play(&verifier.tree, &(BullsCode){"34"}, line), 0);

    Tally twice = verifier.tally;
    tally_merge(&twice, &verifier.tally);
    cr_expect(tally_games(&twice) == 12 && tally_worst(&twice) == 3);
    cr_expect_float_eq(tally_mean(&twice), 13.0 / 6, 1e-12);
    verifier_free(&verifier);
}

Test(verifier, the_first_wrong_line_is_named)
{
    const char *endless = "";
    for (int i = 0; i < TALLY_MAX_GUESSES; i++) {
        endless = scratch_text("%s0,", endless);
    }
    const RulesDemand three = {.rules.symbols = 3};
    const struct {
        const char *file, *message;
        RulesDemand demand;
    } cases[] = {
        {.file = "\n \n", "there is no line"},
        {.file = "secret,guesses and more", "no line with a guess: line 1: guess 2: wrong length"},
        {.file = "01234567890", "line 1: guess 1: expected guesses of 1 to 10 digits"},
        {.file = "01\n01,012", "line 2: guess 2: wrong length"},
        {.file = "01\n01,0?", "line 2: guess 2: character 2 is not a digit or a letter"},
        {.file = "0123456789\n0123456789,012345678A", "character 10 is an eleventh symbol"},
        {.file = "123\n123,1245,124",
         "line 2: guess 2: wrong length: 4 characters, not 3. If a spread"},
        {.file = "1234\n1234,567", "dropped the leading zeros, import the columns as text"},
        {.file = "\xFF\xFE!", "UTF-16"},
        {.file = "\xFE\xFF!", "UTF-16"},
        {.file = "'01\n'01", "line 2: the secret 01 already has line 1"},
        {.file = "01\n01 0b1c 10", "line 2: guess 1: the answer of 10 to 01 is 0b2c, not 0b1c"},
        {.file = "01 1A0B", "the answer of 01 to 01 is 2b0c, not 1b0c"},
        {.file = "0123\n0123,3A2B,012A", "If words such as 1A2B are guesses, give --alphabet"},
        {.file = "0123\n0123,3A0B,012A",
         "missing, for 4 digits and 5 symbols (0123A), no repeats). If words such as"},
        {.file = "RR\nRG\nGR\nGG", "only line 4 reads as guesses"},
        {.file = "Dear all,\nit crashed.\nA\n", "only line 3 reads as guesses"},
        {.file = "Thanks!\nBob", "7 of 8 secrets are missing"},
        {.file = "Total\n7", "only line 2 reads as guesses"},
        {"Regards,\nJ", "only line 2 reads as guesses", {NONE(1, 0), false}},
        {.file = "01 0b0c,10 2b0c\n01\n01,10", "line 1: guess 1: the answer of 10 to 01 is 0b2c"},
        {.file = "01\n01,22",
         "secret 00 (7 of 9 secrets are missing, for 2 digits and 3 symbols, "},
        {.file = "9876543211,0000000000", "(9999999999 of 10000000000 secrets are missing"},
        {.file = "22,01\n22,01,10", "no line finds the secret 02 (4 of 6 secrets are missing"},
        {.file = "00,01\n00,10",
         "line 2: guess 2 is 10, but after the same answers line 1 plays 01"},
        {.file = "01\n\n01", "line 3: the secret 01 already has line 1"},
        {.file = "01\n10", "line 2: guess 1 is 10, but after the same answers line 1 plays 01"},
        {.file = "RG\nRG,GR\nrg,gr", "line 3: the secret GR already has line 2"},
        {.file = "01,02,01", "line 1: guess 1 is already the secret 01"},
        {.file = "0\n0,1,2", "no line finds the secret 1 (1 of 3 secrets is missing"},
        {.file = "01?\n01,10", "Taken for a title was line 1: guess 1: character 3"},
        {.file = "O1\n01,10", "Taken for a title was line 1: the next line starts with another"},
        {.file = "012B 4b0c\n012B 3b0c 012C 4b0c\n012B 2b0c 01C0 2b2c 010C 4b0c", "--alphabet"},
        {.file = "40ab 4A0B\n40ab 40ba", "line 1 plays 4a0b"},
        {.file = "02ab\n02ab 2A2B 02ba", "each second word is the answer to the guess before"},
        {.file = scratch_text("%s1", endless), "line 1: more than 64 guesses"},
        {"01\n01,23", "line 2: guess 2: character 2 is not a digit from 0 to 2", three},
        {"0\n0,1", "no line finds the secret 2", three},
        {"00,01", "line 1: guess 1: no repeats", {NONE(0, 0), true}},
        {"01\n01,22", "line 2: the last guess must be the secret: no rep", {GUESSES(0, 0), true}},
        {"01\n01,10", "no line finds the secret 00", {ALL(0, 0), true}},
        {"10\n10,01", "line 2: guess 2: no leading zero", {NO_ZERO(0, 0, REPEATS_NONE), false}},
        {"01\n01,10", "line 1: guess 1: wrong length", {NONE(1, 0), false}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Verifier verifier = {.seen.demand = cases[i].demand};
        Error error = {""};
        cr_expect_not(verify(&verifier, cases[i].file, &error));
        expect_contains(error.text, cases[i].message);
        verifier_free(&verifier);
    }
}

Test(verifier, the_rules_are_worked_out_however_the_file_is_written)
{
    const char *const plain = "2 digits and 2 symbols, no repeats";
    const struct {
        const char *file, *rules;
        int total;
    } cases[] = {
        {"00,01\n00,01,02\n00,01,10\n00,01,20\n00,12\n00,12,21",
         "2 digits and 3 symbols, repeats in guesses only", 16},
        {"10,11\n10\n10,01\n10,11,00", "2 digits and 2 symbols, repeats in secrets and guesses", 8},
        {"12\n12,21\n12,10\n12,20", "2 digits and 3 symbols, no repeats, no leading zero", 7},
        {"21\n21,12", "2 digits and 2 symbols (12), no repeats", 3},
        {"Colours\nG,R\ng\nG,r,B", "1 digit and 3 symbols (RGB), no repeats", 6},
        {"0A1B\n0A1B,01AB", NULL, 0}, /* those are codes, and no answers */
        {"My best tree, 2/2\n=====\n\n01\n01,10", plain, 3},
        {"guess1;guess2\n01;\n\"01\";\"10\"\n;;", plain, 3},
        {"Mastermind\nTrees\n01\n01\t10", plain, 3},
        {"01 2b0c\n01 0b2c, 10 2b0c", plain, 3},
        {"01,0A2B,10\n01 (2A0B)", plain, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Verifier verifier = {0};
        Error error = {""};
        if (verify(&verifier, cases[i].file, &error)) {
            cr_expect_str_eq(bulls_rules_describe(verifier.rules).text, cases[i].rules);
            cr_expect_eq(tally_total(&verifier.tally), cases[i].total, "case %zu", i);
            int32_t *secrets = tree_count_secrets(&verifier.tree, verifier.rules);
            cr_expect_eq(secrets[TREE_ROOT], tally_games(&verifier.tally));
            free(secrets);
        } else {
            cr_expect(!cases[i].rules && strstr(error.text, "22 of 24"), "%zu: %s", i, error.text);
        }
        verifier_free(&verifier);
    }
}

Test(verifier, a_game_of_one_secret_is_read_when_its_symbols_are_given)
{
    Verifier verifier = {.seen.demand.rules.symbols = 1};
    Error error;
    cr_expect(verify(&verifier, "A title\n000", &error), "%s", error.text);
    cr_expect_eq(tally_total(&verifier.tally), 1);
    verifier_free(&verifier);
}

Test(verifier, a_tree_grows_no_further_than_its_limit)
{
    Verifier verifier = {0};
    Error error;
    cr_assert(verifier_add_line(&verifier, span_of("01"), &error));
    verifier.tree.count = VERIFIER_MAX_NODES;
    cr_expect_not(verifier_add_line(&verifier, span_of("01,02"), &error));
    expect_contains(error.text, "line 2: the strategy has more than 33554432 positions");
    verifier_free(&verifier);
}
