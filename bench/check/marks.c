#include "bench/check/marks.h"

#include "report/html.h"

#include <ctype.h>
#include <inttypes.h>

enum { NAME_BYTES_IN_FILE_NAME = 40 };

/* That nothing else can be checked without a greeting goes without saying. */
static bool is_worth_telling(const Exam *exam, ServerCheck check)
{
    const Grade grade = exam_grade(exam, check);
    return grade == GRADE_FAIL || (grade == GRADE_SKIP && (exam_count(exam, GRADE_PASS) > 0 ||
                                                           !exam_failed(exam, CHECK_GREETING)));
}

static Buffer describe_exam(const Exam *exam, bool in_full)
{
    Buffer text = {0};
    buffer_print(&text, "%s: %d passed, %d failed, %d skipped\n", exam->plan.name,
                 exam_count(exam, GRADE_PASS), exam_count(exam, GRADE_FAIL),
                 exam_count(exam, GRADE_SKIP));
    for (ServerCheck check = CHECK_GREETING; check < SERVER_CHECKS; check++) {
        if (in_full || is_worth_telling(exam, check)) {
            const Finding finding = exam_finding(exam, check);
            finding_to_text(&finding, &text);
        }
    }
    return text;
}

/* The page has these lines in another order, so they are only printed. */
static void print_line(const Report *report, const char *text)
{
    if (!report->options->json) {
        fprintf(report->text, "%s\n", text);
        fflush(report->text);
    }
}

void marks_tell(const Report *report, const Exam *exam, bool alone)
{
    Buffer text = describe_exam(exam, alone);
    print_line(report, buffer_string(&text));
    buffer_free(&text);
}

static void add_findings(Buffer *html, const Exam *exam, bool in_full)
{
    Buffer text = describe_exam(exam, in_full);
    html_add(html, "<pre>", buffer_string(&text), "</pre>");
    html->failed |= text.failed;
    buffer_free(&text);
}

/* As in "3-ada". The number keeps names apart that differ only in what a file's name leaves out. */
static ShortText page_name(const Exam *exam, size_t index)
{
    ShortText name = short_text("%zu-%.*s", index + 1, NAME_BYTES_IN_FILE_NAME, exam->plan.name);
    for (char *letter = name.text; *letter; letter++) {
        if (!isascii(*letter) || !isalnum(*letter)) {
            *letter = '-';
        }
    }
    return name;
}

/* It is for the server's author, so it says nothing of the others. */
static void add_own_page(Report *report, const Exam *exam, size_t index)
{
    Buffer html = {0};
    html_begin(&html, exam->plan.name);
    buffer_print(&html, "<p><small>hunch-bench check-server, with seed %" PRIu64 "</small></p>\n",
                 exam->plan.seed);
    add_findings(&html, exam, true);
    buffer_print(&html, "</html>\n");
    report_page(report, page_name(exam, index).text, html, NULL);
}

static void add_counts(Table *table, const Exam *exam)
{
    table_add_int(table, exam_count(exam, GRADE_PASS));
    table_add_int(table, exam_count(exam, GRADE_FAIL));
    table_add_int(table, exam_count(exam, GRADE_SKIP));
}

static void show_overview(Report *report, const Exam *exams, size_t count)
{
    static const Column columns[] = {{"server", "server"},
                                     {"passed", "passed"},
                                     {"failed", "failed"},
                                     {"skipped", "skipped"},
                                     {"failed_checks", "failed checks"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < count; i++) {
        const ShortText file = short_text("%s_%s.html", report->part, page_name(&exams[i], i).text);
        table_add_link(&table, exams[i].plan.name, file.text);
        add_counts(&table, &exams[i]);
        ShortText failed = {""};
        for (ServerCheck check = CHECK_GREETING; check < SERVER_CHECKS; check++) {
            if (exam_failed(&exams[i], check)) {
                text_append(failed.text, sizeof failed.text, "%s%s", *failed.text ? " " : "",
                            check_name(check));
            }
        }
        table_add_text(&table, failed.text);
    }
    report_table(report, "overview", &table);
}

static void add_reasons(Table *table, const Exam *exam)
{
    Buffer reasons = {0};
    for (ServerCheck check = CHECK_GREETING; check < SERVER_CHECKS; check++) {
        if (is_worth_telling(exam, check)) {
            buffer_print(&reasons, "%s%s: %s", reasons.length > 0 ? " " : "", check_name(check),
                         exam_finding(exam, check).detail.text);
        }
    }
    table_add_text(table, buffer_string(&reasons));
    table->cells.failed |= reasons.failed;
    buffer_free(&reasons);
}

static void write_grades(Report *report, const Exam *exams, size_t count)
{
    enum { LEADING = 4 };
    Column columns[LEADING + SERVER_CHECKS + 1] = {
        {.key = "server"}, {.key = "passed"}, {.key = "failed"}, {.key = "skipped"}};
    for (ServerCheck check = CHECK_GREETING; check < SERVER_CHECKS; check++) {
        columns[LEADING + check].key = check_name(check);
    }
    columns[LEADING + SERVER_CHECKS].key = "reasons";
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (const Exam *exam = exams; exam < exams + count; exam++) {
        table_add_text(&table, exam->plan.name);
        add_counts(&table, exam);
        for (size_t i = 0; i < SERVER_CHECKS; i++) {
            table_add_text(&table, grade_word(exam_grade(exam, (ServerCheck)i)));
        }
        add_reasons(&table, exam);
    }
    report_data(report, "servers", &table);
}

static json_t *exam_to_json(const Exam *exam)
{
    json_t *checks = json_array();
    for (ServerCheck check = CHECK_GREETING; check < SERVER_CHECKS; check++) {
        const Finding finding = exam_finding(exam, check);
        json_array_append_new(checks, finding_to_json(&finding, FINDING_OF_SERVER));
    }
    return json_pack("{s:s, s:i, s:i, s:i, s:o}", "name", exam->plan.name, "passed",
                     exam_count(exam, GRADE_PASS), "failed", exam_count(exam, GRADE_FAIL),
                     "skipped", exam_count(exam, GRADE_SKIP), "checks", checks);
}

static Error conclude(const Exam *exams, size_t count, size_t failing)
{
    Error text;
    if (count == 1) {
        error_set(&text, "%s passed %d of the %d checks, and failed %d.", exams->plan.name,
                  exam_count(exams, GRADE_PASS), SERVER_CHECKS, exam_count(exams, GRADE_FAIL));
    } else if (failing == 0) {
        error_set(&text, "None of the %zu servers failed a check.", count);
    } else {
        error_set(&text, "%zu of the %zu servers failed a check.", failing, count);
    }
    return text;
}

ExitStatus marks_finish(Report *report, const Exam *exams, size_t count)
{
    show_overview(report, exams, count);
    write_grades(report, exams, count);
    json_t *servers = json_array();
    size_t failing = 0;
    const Error *trouble = NULL;
    for (const Exam *exam = exams; exam < exams + count; exam++) {
        add_findings(&report->body, exam, count == 1);
        add_own_page(report, exam, (size_t)(exam - exams));
        json_array_append_new(servers, exam_to_json(exam));
        failing += exam_count(exam, GRADE_FAIL) > 0;
        trouble = !trouble && exam->abandoned ? &exam->trouble : trouble;
    }
    json_t *summary =
        json_pack("{s:I, s:o}", "seed", (json_int_t)exams->plan.seed, "servers", servers);
    if (trouble) {
        report_failure(report, "%s", trouble->text);
        json_object_set_new(summary, "error", json_string(trouble->text));
        report_finish(report, summary);
        return program_fail(trouble);
    }
    const Error conclusion = conclude(exams, count, failing);
    print_line(report, conclusion.text);
    if (failing > 0) {
        report_failure(report, "%s", conclusion.text);
    } else {
        report_finding(report, "%s", conclusion.text);
    }
    const ExitStatus status = report_finish(report, summary);
    return failing > 0 ? STATUS_FAILED : status;
}
