/* No command replaces a result in --out that it was not asked to. */
#include "tests/support/expect.h"
#include "tests/support/run.h"

static const char two_of_three[] = "01\n01,02\n01,10\n01,12\n01,12,20\n01,02,21\n";
static const char one_of_two[] = "0\n0,1\n";

/* Runs hunch-sim in `folder`, with `words` split by the shell. */
static Outcome sim_in(const char *folder, const char *words)
{
    const char *line = scratch_text("cd %s && exec \"$0\" %s --quiet", folder, words);
    return run(ARGV("sh", "-c", line, built_path("hunch-sim")), NULL);
}

static void expect_done(const char *words)
{
    const Outcome outcome = sim_in(".", words);
    cr_expect_eq(outcome.status, 0, "%s: %s", words, outcome.err);
}

static void expect_refused(const char *folder, const char *words)
{
    const char *const *sums = ARGV("sh", "-c", "find d -type f | sort | xargs cksum");
    const char *before = run(sums, NULL).out;
    const Outcome outcome = sim_in(folder, words);
    cr_expect_eq(outcome.status, 1, "%s", words);
    expect_contains(outcome.err, "--label");
    expect_contains(outcome.err, "--overwrite");
    cr_expect_str_eq(run(sums, NULL).out, before);
}

static double stored_number(const char *file, const char *path)
{
    return json_number_at(json_parse(scratch_read(file)), path);
}

Test(output_folder, another_game_is_refused_until_it_has_a_label_or_overwrite)
{
    expect_done("optimal --digits 2 --symbols 4 --out d");
    expect_refused(".", "optimal --digits 3 --symbols 4 --out d");
    expect_done("optimal --sym=4 --digits 2 --repeats none --time 99 --seed 5 --jobs 1 --out d");
    expect_refused(".", "optimal --digits 2 --symbols 4 --repeats all --out d");
    expect_done("solve --digits 4 --symbols 5 --solver first --out d");
    expect_done("solve --symbols 5 --solver first --games 9 --out d");
    expect_done("optimal --digits 3 --symbols 4 --out d --label three");
    cr_expect_eq(stored_number("d/optimal.json", "digits"), 2);
    expect_done("optimal --digits 1 --out d --overwrite");
    cr_expect_eq(stored_number("d/optimal.json", "digits"), 1);
    cr_expect_eq(stored_number("d/optimal-three.json", "digits"), 3);
}

Test(output_folder, the_same_words_may_mean_another_file)
{
    run(ARGV("mkdir", "ada", "bob"), NULL);
    scratch_write("ada/best.tree", two_of_three);
    scratch_write("bob/best.tree", two_of_three);
    cr_assert_eq(sim_in("ada", "verify best.tree --out ../d").status, 0);
    expect_refused("bob", "verify best.tree --out ../d");
    expect_refused("ada", "verify missing.tree --out ../d");
    cr_expect_eq(sim_in("ada", "verify best.tree --out ../d").status, 0);
    scratch_write("ada/best.tree", one_of_two);
    expect_refused("ada", "verify best.tree --out ../d");
}

Test(output_folder, a_failed_run_keeps_the_result_before_it_and_blocks_nothing)
{
    cr_expect_eq(sim_in(".", "verify misspelt.tree --out d").status, 1);
    scratch_write("a.tree", two_of_three);
    expect_done("verify a.tree --out d");
    scratch_write("a.tree", "");
    for (int i = 0; i < 2; i++) {
        cr_expect_eq(sim_in(".", "verify a.tree --out d").status, 1);
        expect_contains(scratch_read("d/verify.json"), "\"error\"");
        cr_expect_eq(stored_number("d/verify_earlier/verify.json", "total"), 13);
        expect_contains(scratch_read("d/index.html"), "verify_earlier/index.html");
    }
    expect_refused(".", "verify b.tree --out d");
    scratch_write("a.tree", two_of_three);
    expect_done("verify a.tree --out d");
    cr_expect_not(scratch_exists("d/verify_earlier"));
}

Test(output_folder, a_part_of_an_earlier_release_is_known_by_the_command_on_its_page)
{
    scratch_write("it's.tree", two_of_three);
    expect_done("verify \"it's.tree\" --out d");
    run(ARGV("rm", "d/.parts/verify.json"), NULL);
    expect_refused(".", "verify other.tree --out d");
    expect_done("verify \"it's.tree\" --out d --label second");
    cr_expect_eq(occurrences(scratch_read("d/index.html"), "class=\"finding\""), 4);
    expect_done("verify \"it's.tree\" --out d");

    run(ARGV("rm", "-r", "d"), NULL);
    run(ARGV("cp", "-r", source_path("tests/fixtures/1.0.0/stored/report"), "d"), NULL);
    expect_refused(".", "verify \"it's.tree\" --out d --label old");
}

Test(output_folder, a_page_of_the_users_own_is_never_replaced)
{
    run(ARGV("mkdir", "d"), NULL);
    scratch_write("d/index.html", "<title>My course</title>");
    const Outcome outcome = sim_in(".", "optimal --digits 1 --out d --overwrite");
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "d/index.html");
    cr_expect_str_eq(run(ARGV("ls", "-A", "d"), NULL).out, "index.html\n");
    cr_expect_str_eq(scratch_read("d/index.html"), "<title>My course</title>");
}
