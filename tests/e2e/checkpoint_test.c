#include "os/file/file.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPTIMAL(...) ARGV("hunch-sim", "optimal", __VA_ARGS__)

Test(checkpoint, a_killed_search_goes_on_from_its_checkpoint_which_stays)
{
    Child *child = child_start(
        OPTIMAL("--digits", "5", "--checkpoint", "five", "--save-every", "0.01", "--jobs", "1"));
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    off_t first = 0; /* the size of the file that is written at the start */
    for (struct stat now = {0}; first == 0 || now.st_size < first + 10000;
         clock_sleep(MILLISECOND)) {
        cr_assert_lt(clock_now(), deadline, "it does not save as it goes");
        first = stat(scratch_path("five"), &now) == 0 && first == 0 ? now.st_size : first;
    }
    child_finish(child, SIGKILL);
    json_t *json =
        run_json(OPTIMAL("--digits", "5", "--checkpoint", "five", "--time", "0.001", "--json"));
    cr_expect(json_is_true(json_at(json, "resumed")));
    cr_expect_lt(json_number_at(json, "total"), 181279, "that of the first tree");
    cr_expect_str_eq(run(ARGV("ls", "-A"), NULL).out, "five\n");
    const Outcome stopped =
        run(OPTIMAL("--symbols", "9", "--checkpoint", "nine", "--time", "0.001"), "");
    expect_contains(stopped.out, "saved in nine, and the same command goes on");
    expect_contains(stopped.out, "The opening guess is 0123.");

    for (int again = 0; again < 2; again++) {
        json = run_json(OPTIMAL("--symbols", "6", "--checkpoint", "six", "--json"));
        cr_expect_eq(json_is_true(json_at(json, "resumed")), again);
        cr_expect(json_is_true(json_at(json, "proven")) && json_number_at(json, "total") == 1446);
    }
}

Test(checkpoint, a_foreign_or_damaged_checkpoint_is_refused_and_stays)
{
    run_json(OPTIMAL("--symbols", "5", "--checkpoint", "good", "--json"));
    const char *const cases[][3] = {
        {"cp good file", "--max-guesses=9", "another limit on guesses: 4 digits and 5 symbols"},
        {"cp good file", "--objective=worst", "another objective"},
        {"cp good file", "--opening=0123", "another opening"},
        {"cp good file", "--repeats=all", "another game"},
        {"head -c 200 good >file", "--quiet", "it is damaged"},
        {"tr '\\003' '\\004' <good >file", "--quiet", "it is damaged"},
        {"echo notes >file", "--quiet", "it is not a checkpoint"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script = scratch_text("%s; cp file before; \"$0\" optimal --symbols 5 $1 "
                                          "--checkpoint file; echo $?; cmp file before",
                                          cases[i][0]);
        const Outcome outcome =
            run(ARGV("sh", "-c", script, built_path("hunch-sim"), cases[i][1]), "");
        cr_expect_str_eq(outcome.out, "1\n");
        expect_contains(outcome.err, cases[i][2]);
        json_t *json = run_json(
            OPTIMAL("--symbols=5", cases[i][1], "--checkpoint=file", "--overwrite", "--json"));
        cr_expect(json_is_false(json_at(json, "resumed")) && json_is_true(json_at(json, "proven")));
    }
}

Test(checkpoint, a_second_search_is_refused_under_any_name_while_the_first_lives)
{
    Child *first = child_start(
        OPTIMAL("--digits", "5", "--checkpoint", "five", "--save-every", "0.01", "--jobs", "1"));
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    off_t size = 0; /* of the first file; another size shows that it has been replaced */
    for (struct stat now = {0}; size == 0 || now.st_size == size; clock_sleep(MILLISECOND)) {
        cr_assert_lt(clock_now(), deadline);
        size = stat(scratch_path("five"), &now) == 0 && size == 0 ? now.st_size : size;
    }
    cr_assert_eq(symlink("five", scratch_path("link")), 0);
    const char *const names[] = {"five", "link"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Outcome second =
            run(OPTIMAL("--digits=5", "--time=0.001", "--overwrite", "--checkpoint", names[i]), "");
        cr_expect_eq(second.status, 1);
        expect_contains(second.err, "in use by another search");
    }
    cr_expect_eq(child_finish(first, SIGINT).status, 0);
    cr_expect_str_eq(run(ARGV("ls", "-A"), NULL).out, "five\nlink\n");
}

/* Copies a checkpoint with the byte after `mark` raised by one, and with a checksum that fits. */
static void copy_changed(const char *from, Span mark, const char *to)
{
    Buffer bytes = {0};
    Error error;
    cr_assert(file_read(from, &bytes, &error), "%s", error.text);
    char *found = memmem(bytes.data, bytes.length, mark.data, mark.length);
    cr_assert_not_null(found);
    found[mark.length]++;
    uint64_t checksum = UINT64_C(0xCBF29CE484222325);
    const size_t length = bytes.length - sizeof checksum;
    for (size_t i = 0; i < length; i++) {
        checksum = (checksum ^ (unsigned char)bytes.data[i]) * UINT64_C(0x100000001B3);
    }
    memcpy(bytes.data + length, &checksum, sizeof checksum);
    cr_assert(file_replace(scratch_path(to), &bytes, &error), "%s", error.text);
    buffer_free(&bytes);
}

/* The snapshot follows the findings, and starts with its version. */
static void copy_with_another_snapshot(const char *from, const char *to)
{
    copy_changed(scratch_path(from), span_of("]}\n"), to);
}

Test(checkpoint, the_tree_the_bounds_and_a_proof_outlast_the_snapshot)
{
    const char *const games[][3] = {
        {"--symbols=6", "--repeats=all", "--quiet"},
        {"--symbols=5", "--repeats=guesses", "--no-leading-zero"},
        {"--alphabet=ABCDEF", "--candidates-only", "--quiet"},
        {"--symbols=4", "--repeats=all", "--max-guesses=4"},
        {"--symbols=6", "--digits=3", "--max-guesses=4"}, /* there is no such strategy */
        {"--symbols=6", "--repeats=all", "--objective=worst"},
        {"--alphabet=ABCDE", "--opening=edcb", "--objective=worst"},
        {"--symbols=7", "--repeats=none", "--width=2"},
    };
    const char *const keys[] = {"total", "lower_bound", "proven", "histogram", "width"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *const *game = games[i];
        json_t *before = run_json(
            OPTIMAL(game[0], game[1], game[2], "--checkpoint=old", "--overwrite", "--json"));
        copy_with_another_snapshot("old", "new");
        json_t *after = run_json(
            OPTIMAL(game[0], game[1], game[2], "--checkpoint=new", "--time=0.001", "--json"));
        cr_expect(json_is_true(json_at(after, "resumed")));
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            cr_expect(json_equal(json_at(before, keys[k]), json_at(after, keys[k])), "%zu: %s", i,
                      keys[k]);
        }
    }
    json_t *proof = run_json(OPTIMAL("--symbols=7", "--checkpoint=new", "--json"));
    cr_expect(json_is_true(json_at(proof, "proven")));
    cr_expect(json_equal(json_at(proof, "total"),
                         json_at(run_json(OPTIMAL("--symbols=7", "--json")), "total")));
}

Test(checkpoint, one_of_a_later_format_or_another_objective_is_refused)
{
    run_json(OPTIMAL("--symbols=5", "--checkpoint=good", "--json"));
    const char *const cases[][2] = {{"checkpoint ", "a later version"},
                                    {"\"objective\":\"", "another objective"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        copy_changed(scratch_path("good"), span_of(cases[i][0]), "file");
        const Outcome outcome = run(OPTIMAL("--symbols=5", "--checkpoint=file"), "");
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, cases[i][1]);
    }
}

Test(checkpoint, those_of_format_1_open_whole)
{
    const struct {
        const char *name, *digits, *symbols;
        int total, lower_bound;
    } cases[] = {{"finished", "3", "7", 836, 836}, {"stopped", "4", "8", 7817, 7717}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *stored =
            source_path(scratch_text("tests/fixtures/1.1.0/stored/%s.checkpoint", cases[i].name));
        cr_assert_eq(run(ARGV("install", "-m", "644", stored, "whole"), "").status, 0);
        /* Both are past that width, so the search adds nothing to what it has read. */
        json_t *json = run_json(OPTIMAL("--digits", cases[i].digits, "--symbols", cases[i].symbols,
                                        "--checkpoint=whole", "--width=1", "--json"));
        cr_expect(json_is_true(json_at(json, "resumed")));
        cr_expect_eq(json_number_at(json, "total"), cases[i].total);
        cr_expect_eq(json_number_at(json, "lower_bound"), cases[i].lower_bound);
        json = run_json(OPTIMAL("--digits", cases[i].digits, "--symbols", cases[i].symbols,
                                "--checkpoint=whole", "--json"));
        cr_expect_eq(json_number_at(json, "lower_bound"), cases[i].total);
    }
}
