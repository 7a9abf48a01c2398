/* The marks folder of check-server. Most servers here end at once, which is quick to mark. */
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <signal.h>

#define MARK(...) ARGV("hunch-bench", "check-server", "--quiet", "--out", "m", __VA_ARGS__)

static json_t *stored(void)
{
    return json_parse(scratch_read("m/check-server.json"));
}

/* The value of `key` in each row, as in "ada|bob|". A null is empty. */
static const char *column(const char *key)
{
    json_t *rows = json_at(stored(), "servers");
    const char *all = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *text = json_string_value(json_at(json_array_get(rows, i), key));
        all = scratch_text("%s%s|", all, text ? text : "");
    }
    return all;
}

static const char *feedback_of(const char *submission)
{
    return scratch_read(scratch_text("m/check-server_feedback/%s/feedback.html", submission));
}

Test(marks, a_late_server_joins_the_others_and_only_overwrite_drops_them)
{
    run(MARK("--server", "ada=exit 3", "--server", "bob=exit 4", "--seed", "1"), NULL);
    json_t *ada = json_at(stored(), "servers.0");
    run(MARK("--server", "cy=exit 5", "--server", "bob=exit 6", "--seed", "2"), NULL);
    cr_expect_str_eq(column("name"), "ada|bob|cy|");
    expect_contains(column("checks.0.detail"), "status 3");
    expect_contains(column("checks.0.detail"), "status 6");
    expect_lacks(column("checks.0.detail"), "status 4");
    cr_expect(json_equal(json_at(stored(), "servers.0"), ada));
    cr_expect_eq(occurrences(scratch_read("m/check-server_servers.csv"), "\n"), 4);
    expect_lacks(scratch_read("m/index.html"), "Checking 2");

    run(MARK("--server", "cy=exit 5", "--overwrite"), NULL);
    cr_expect_str_eq(column("name"), "cy|");
    cr_expect_not(scratch_exists("m/check-server_marks.csv"), "a --server is no student");
}

Test(marks, those_of_release_1_1_0_stay_whole)
{
    run(ARGV("cp", "-r", source_path("tests/fixtures/1.1.0/stored/marks"), "m"), NULL);
    json_t *before = stored();
    run(MARK("--server", "cy=exit 5", "--seed", "2"), NULL);
    cr_expect_str_eq(column("name"), "ada|bob|cy|");
    json_t *after = stored();
    cr_expect(json_equal(json_at(before, "servers.0.checks"), json_at(after, "servers.0.checks")));
    cr_expect(json_equal(json_at(before, "servers.1.checks"), json_at(after, "servers.1.checks")));
    cr_expect_eq(json_number_at(after, "servers.1.seed"), 1);
    expect_contains(scratch_read("m/check-server_marks.csv"), "\nada,,no,,passed,1,100.0,");
    expect_contains(feedback_of("bob"), "not yet written");
    static const char read_grades[] =
        "import csv\n"
        "for row in csv.DictReader(open('m/check-server_servers.csv')):\n"
        "    print(row['server'], row['passed'], row['greeting'], row['leaks'])\n";
    cr_expect_str_eq(run(ARGV("python3", "-c", read_grades), NULL).out,
                     "ada 11 pass pass\nbob 0 fail skip\ncy 0 fail skip\n");
}

Test(marks, those_that_cannot_be_read_are_refused_before_any_server_starts)
{
    run(MARK("--server", "ada=exit 3"), NULL);
    const char *cut = scratch_text("%.200s", scratch_read("m/check-server.json"));
    scratch_write("m/check-server.json", cut);
    const Outcome outcome = run(MARK("--server", "bob=touch started"), NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "m/check-server.json");
    cr_expect_not(scratch_exists("started"));
    cr_expect_str_eq(scratch_read("m/check-server.json"), cut);
}

Test(marks, ctrl_c_loses_none_and_records_no_false_one)
{
    run(MARK("--server", "ada=exit 3", "--server", "bob=exit 4"), NULL);
    Child *child = child_start(MARK("--overwrite", "--server", "cy=exit 5", "--server",
                                    "ada=sleep 60", "--server", "dee=sleep 60"));
    child_await(child, "cy: ");
    cr_expect_eq(child_finish(child, SIGINT).status, 1);
    cr_expect_str_eq(column("name"), "ada|bob|cy|");
    expect_contains(column("checks.0.detail"), "status 3");
    cr_expect_eq(json_array_size(json_at(stored(), "unmarked")), 2);
}

Test(marks, runs_at_once_lose_none)
{
    enum { RUNS = 6 };
    Child *children[RUNS];
    for (int i = 0; i < RUNS; i++) {
        const char *server = scratch_text("s%d=until [ -e go ]; do sleep 0.02; done", i);
        children[i] = child_start(MARK("--server", server));
        child_await(children[i], "Checking");
    }
    scratch_write("go", "");
    for (int i = 0; i < RUNS; i++) {
        child_finish(children[i], 0);
    }
    for (int i = 0; i < RUNS; i++) {
        cr_expect_eq(occurrences(column("name"), scratch_text("s%d|", i)), 1);
    }
}

static void hand_in(const char *folder, const char *file, const char *contents)
{
    run(ARGV("mkdir", "-p", folder), NULL);
    scratch_write(scratch_text("%s/%s", folder, file), contents);
}

Test(marks, namesakes_and_copies_are_known_across_runs)
{
    hand_in("class/Ada King_1001_assignsubmission_file_", "run", "#!/bin/sh\nexit 3\n");
    hand_in("class/Bob_1002_assignsubmission_file_", "run", "#!/bin/sh\nexit 4\n");
    hand_in("late/Ada King_1003_assignsubmission_file_", "run", "#!/bin/sh\nexit 4\n");
    run(MARK("--no-sandbox", "--entries", "class"), NULL);
    cr_expect_str_eq(column("name"), "Ada King|Bob|");
    run(MARK("--no-sandbox", "--entries", "late"), NULL);
    run(MARK("--no-sandbox", "--entries", "class"), NULL);
    cr_expect_str_eq(column("name"), "Ada King (1001)|Bob|Ada King (1003)|");
    cr_expect_str_eq(column("id"), "1001|1002|1003|");
    cr_expect_str_eq(column("same_as"), "||Bob|");
    expect_contains(scratch_read("m/check-server_overview.csv"), ",1003,no,Bob\n");
    expect_contains(scratch_read("m/check-server_servers.csv"), ",1003,no,Bob\n");
    const char *marks = scratch_read("m/check-server_marks.csv");
    cr_expect_eq(occurrences(marks, "\n"), 1 + 3);
    expect_contains(marks, "\nAda King (1003),1003,no,Bob,failed,");
    const char *page = feedback_of("Ada King_1003_assignsubmission_file_");
    expect_contains(page, "status 4");
    expect_lacks(page, "Bob");
}

Test(marks, a_student_sees_the_errors_of_the_build_as_the_marker_does)
{
    hand_in("class/ada", "server.c", "int main(void) { return undeclared_name; }\n");
    cr_expect_eq(run(MARK("--no-sandbox", "--entries", "class"), NULL).status, 1);
    const Outcome own =
        run(ARGV("hunch-bench", "check-server", "--no-sandbox", "--json", "class/ada"), NULL);
    cr_expect_eq(own.status, 1);
    json_t *greeting = json_at(stored(), "servers.0.checks.0");
    cr_expect(json_equal(json_at(json_parse(own.out), "servers.0.checks.0"), greeting), "%s",
              own.out);
    cr_expect_str_eq(column("checks.0.result"), "fail|");
    expect_contains(feedback_of("ada"), "undeclared_name");
}

Test(marks, a_file_of_the_same_name_from_another_student_is_refused_before_it_runs)
{
    hand_in("ann", "server.sh", "exit 3\n");
    hand_in("bob", "server.sh", scratch_text("touch \"%s\"\n", scratch_path("started")));
    run(MARK("--no-sandbox", "ann/server.sh"), NULL);
    const char *before = scratch_read("m/check-server.json");
    const Outcome outcome = run(MARK("--no-sandbox", "bob/server.sh"), NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "ann/server.sh");
    cr_expect_not(scratch_exists("started"));
    cr_expect_str_eq(scratch_read("m/check-server.json"), before);

    hand_in("ann", "server.sh", "exit 4\n");
    run(MARK("--no-sandbox", "ann/server.sh"), NULL);
    cr_expect_str_eq(column("name"), "server|");
    expect_contains(column("checks.0.detail"), "status 4");
}

Test(marks, a_late_run_with_other_checks_is_pointed_out)
{
    run(MARK("--server", "ada=exit 3", "--assignment"), NULL);
    expect_lacks(run(MARK("--server", "bob=exit 3", "--assignment"), NULL).out, "--weights");
    expect_contains(run(MARK("--server", "cy=exit 3"), NULL).out, "--weights");
}
