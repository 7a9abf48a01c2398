/* A class's rows from run to run, and the marks and pages that are written from them. */
#include "report/handback.h"

#include "tests/support/capture.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#define MOODLE(student, number, digest)                                                            \
    {                                                                                              \
        student, #number, false, digest, student "_" #number "_assignsubmission_file", "class.zip" \
    }
#define PLAIN(student, digest, source)                                                             \
    {                                                                                              \
        student, "", false, digest, student, source                                                \
    }
#define MARK(...) mark((const Student[]){__VA_ARGS__, {.name = NULL}})

static bool has_status(const json_t *row)
{
    return json_is_string(json_object_get(row, "status"));
}

static void write_feedback(Feedback *feedback)
{
    Excerpt log = {0};
    excerpt_add(&log, span_of("START <size>=7 seed=12345 at=1,1"));
    excerpt_add(&log, span_of("{'seed': '12345'} {\"seed\":12345} Seed 12345 in game 678"));
    feedback_add_rank(feedback);
    feedback_add_excerpt(feedback, "Its log", &log);
}

/* A student's points are the length of their contents. One without contents has none. */
static json_t *rows_of(const Student *students)
{
    json_t *rows = json_array();
    for (const Student *student = students; student->name; student++) {
        json_t *row = gradebook_row(student);
        const size_t points = strlen(student->contents);
        json_object_set_new(row, "points", points > 0 ? json_real((double)points) : json_null());
        json_object_set_new(row, "status", json_string(points > 0 ? "active" : "absent"));
        json_array_append_new(rows, row);
    }
    return rows;
}

/* One run into the folder "out". Returns the rows as "name=contents ...", or why it was refused. */
static const char *mark(const Student *students)
{
    static const Gradebook book = {"students", has_status};
    static const MarkColumn figures[] = {{"points", 1}};
    static const Handback handback = {.rank_by = "points",
                                      .figures = figures,
                                      .figure_count = COUNT_OF(figures),
                                      .write_feedback = write_feedback};
    const RunOptions options = {.out = scratch_path("out"), .accumulates = true, .quiet = true};
    Report report;
    Error error;
    cr_assert(report_open(&report, &options, "trial", &error), "%s", error.text);
    json_t *rows = rows_of(students);
    json_t *all = gradebook_admit(&book, &report, rows, &error)
                      ? gradebook_merge(&book, &report, rows, true, &error)
                      : NULL;
    json_decref(rows);
    if (!all) {
        report_discard(&report);
        return scratch_text("refused: %s", error.text);
    }
    handback_write(&report, &handback, all);
    const char *text = "";
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *row = json_array_get(all, i);
        text = scratch_text("%s%s=%s ", text, gradebook_text(row, "name"),
                            gradebook_text(row, "contents"));
    }
    cr_assert_eq(report_finish(&report, json_pack("{s:o}", "students", all)), STATUS_DONE);
    return text;
}

static const char *page_of(const char *folder)
{
    return scratch_read(scratch_text("out/trial_feedback/%s/feedback.html", folder));
}

TestSuite(gradebook, .init = capture_start);
TestSuite(handback, .init = capture_start);

Test(gradebook, a_student_is_their_id_whatever_their_name_and_keeps_their_place)
{
    MARK(MOODLE("Ann", 1, "a"), MOODLE("Bob", 2, "b"));
    cr_expect_str_eq(MARK(MOODLE("Bob", 3, "c"), MOODLE("Ann Lee", 1, "d")),
                     "Ann Lee=d Bob (2)=b Bob (3)=c ");
    cr_expect(scratch_exists("out/trial_feedback/Ann Lee_1_assignsubmission_file"));
    cr_expect_not(scratch_exists("out/trial_feedback/Ann_1_assignsubmission_file"));

    /* The numbers of Canvas are not those of Moodle. */
    cr_expect_str_eq(MARK({"cy", "1", false, "e", "cy", "canvas.zip"}),
                     "Ann Lee=d Bob (2)=b Bob (3)=c cy=e ");
}

Test(gradebook, a_late_file_without_an_id_renews_the_one_student_of_that_name)
{
    MARK(MOODLE("Ann", 1, "a"), MOODLE("Bob", 2, "b"), MOODLE("Bob", 3, "c"));
    cr_expect_str_eq(MARK(PLAIN("Ann", "dddd", "mail")), "Ann=dddd Bob (2)=b Bob (3)=c ");
    expect_contains(page_of("Ann_1_assignsubmission_file"), "1 of 3");
    expect_contains(MARK(PLAIN("Bob", "e", "mail")), "'Bob (2)' or 'Bob (3)'");
    cr_expect_str_eq(MARK(PLAIN("Bob (3)", "e", "mail")), "Ann=dddd Bob (2)=b Bob (3)=e ");
}

Test(gradebook, a_name_alone_replaces_a_row_only_within_a_class_or_from_the_same_path)
{
    MARK(PLAIN("hw", "a", "ann/hw.zip"));
    expect_contains(MARK(PLAIN("hw", "b", "bob/hw.zip")), "refused");
    cr_expect_str_eq(MARK(PLAIN("hw", "", "ann/hw.zip")), "hw= ");
    expect_contains(MARK(PLAIN("hw", "", "bob/hw.zip")), "refused");

    MARK(PLAIN("cy", "c", "class"), PLAIN("dee", "d", "class"));
    cr_expect_str_eq(MARK(PLAIN("cy", "e", "late")), "hw= cy=e dee=d ");
    cr_expect_str_eq(MARK(PLAIN("cy", "f", "later")), "hw= cy=f dee=d ");
}

Test(gradebook, rows_that_cannot_be_read_are_never_replaced)
{
    MARK(PLAIN("ann", "a", "class"));
    static const char *const damaged[] = {"{\"students\": [",
                                          "{\"students\": [{\"name\": \"x\"}]}"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        scratch_write("out/trial.json", damaged[i]);
        expect_contains(MARK(PLAIN("bob", "b", "class")), "out/trial.json");
        cr_expect_str_eq(scratch_read("out/trial.json"), damaged[i]);
    }
}

Test(handback, the_marks_have_each_student_and_nobody_else)
{
    MARK({.name = "yardstick", .contents = "longest"}, MOODLE("Lee, Ann", 1, "aa"),
         PLAIN("=cmd()", "", "class"), PLAIN("cy", "c", "class"), MOODLE("Dee", 4, "aa"));
    cr_expect_str_eq(scratch_read("out/trial_marks.csv"),
                     "name,id,late,same_as,status,rank,points\n"
                     "\"Lee, Ann\",1,no,,active,1,2.0\n"
                     "'=cmd(),,no,,absent,,\n"
                     "cy,,no,,active,3,1.0\n"
                     "Dee,4,no,\"Lee, Ann\",active,1,2.0\n");
    cr_expect_not(scratch_exists("out/trial_feedback/yardstick"));
    const char *page = page_of("Dee_4_assignsubmission_file");
    expect_contains(page, "&lt;size&gt;=7");
    expect_lacks(page, "12345");
    expect_contains(page, "in game 678");
    expect_lacks(page, "Ann");
}

Test(handback, any_name_has_a_folder_of_its_own_and_stays_as_it_is_in_the_marks)
{
    MARK(PLAIN("山田", "a", "class"), PLAIN("..", "b", "class"), PLAIN("a/b", "c", "class"),
         PLAIN("ann", "d", "class"), PLAIN("Ann", "e", "class"));
    expect_contains(page_of("山田"), "<h1>山田</h1>");
    expect_contains(page_of(".._"), "<h1>..</h1>");
    expect_contains(page_of("a_b"), "<h1>a/b</h1>");
    expect_contains(page_of("Ann (2)"), "<h1>Ann</h1>");
    expect_contains(scratch_read("out/trial_marks.csv"), "\n山田,");

    json_t *rows = rows_of((const Student[]){PLAIN("No. #1?", "a", "class"), {.name = NULL}});
    gradebook_settle(rows);
    cr_expect_str_eq(handback_link(&(Report){.part = "trial"}, json_array_get(rows, 0)).text,
                     "trial_feedback/No.%20%231%3F/feedback.html");
    json_decref(rows);
}
