#include "bench/check/marks.h"

#include "bench/check/weights.h"
#include "report/handback.h"
#include "report/html.h"

#include <math.h>
#include <string.h>

enum { MARK_DECIMALS = 1 };

/* Everything is written from rows of JSON, so that a stored mark is shown like a new one. A stored
 * row may have fewer checks than there are today. */

static bool is_sound(const json_t *row)
{
    const json_t *checks = json_object_get(row, "checks");
    bool sound = json_is_array(checks);
    for (size_t i = 0; sound && i < json_array_size(checks); i++) {
        Finding finding;
        sound = finding_from_json(json_array_get(checks, i), FINDING_OF_SERVER, &finding);
    }
    return sound;
}

static const Gradebook gradebook = {"servers", is_sound};

bool marks_open(Report *report, const RunOptions *options, Error *error)
{
    return report_open(report, options, "check-server", error) &&
           gradebook_check(&gradebook, report, error);
}

bool marks_admit(const Report *report, const MarkedServer *servers, size_t count, Error *error)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(rows, gradebook_row(&servers[i].student));
    }
    const bool admitted = gradebook_admit(&gradebook, report, rows, error);
    json_decref(rows);
    return admitted;
}

static json_t *row_of(const MarkedServer *server)
{
    const Exam *exam = &server->exam;
    json_t *checks = json_array();
    for (ServerCheck check = CHECK_GREETING; check < exam_checks(exam); check++) {
        Finding finding = exam_finding(exam, check);
        if (check == CHECK_GREETING && server->build_errors && server->build_errors->count > 0) {
            finding.log = *server->build_errors;
        }
        json_array_append_new(checks, finding_to_json(&finding, FINDING_OF_SERVER));
    }
    json_t *row = gradebook_row(&server->student);
    json_object_update_new(
        row, json_pack("{s:I, s:i, s:i, s:i, s:o}", "seed", (json_int_t)exam->plan.seed, "passed",
                       exam_count(exam, GRADE_PASS), "failed", exam_count(exam, GRADE_FAIL),
                       "skipped", exam_count(exam, GRADE_SKIP), "checks", checks));
    json_object_set_new(row, "mark", json_measure(weights_mark(exam)));
    json_object_set_new(row, "weights", weights_to_json(exam));
    return row;
}

static long long number_in(const json_t *row, const char *key)
{
    return json_integer_value(json_object_get(row, key));
}

/* NAN if no check was counted. */
static double mark_in(const json_t *row)
{
    const json_t *mark = json_object_get(row, "mark");
    return json_is_number(mark) ? json_number_value(mark) : NAN;
}

typedef ARRAY(Finding) FindingList;

/* All of them, or only what is wrong. That nothing else can be checked without a greeting goes
 * without saying. */
static FindingList findings_of(const json_t *row, bool all, Buffer *out)
{
    FindingList list = {0};
    const json_t *checks = json_object_get(row, "checks");
    bool skips_matter = true;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        Finding finding;
        finding_from_json(json_array_get(checks, i), FINDING_OF_SERVER, &finding);
        if (i == CHECK_GREETING && finding.grade == GRADE_FAIL) {
            skips_matter = number_in(row, "passed") > 0;
        }
        if (all || finding.grade == GRADE_FAIL || (finding.grade == GRADE_SKIP && skips_matter)) {
            out->failed |= !ARRAY_PUSH(&list, finding);
        }
    }
    return list;
}

static Error describe_counts(const char *name, const json_t *row)
{
    Error text;
    error_set(&text, "%s: %lld passed, %lld failed, %lld skipped", name, number_in(row, "passed"),
              number_in(row, "failed"), number_in(row, "skipped"));
    if (!isnan(mark_in(row))) {
        text_append(text.text, sizeof text.text, "; mark %.*f", MARK_DECIMALS, mark_in(row));
    }
    return text;
}

/* The page has these lines in another order, so they are only printed. */
static void print_text(const Report *report, const char *text)
{
    if (!report->options->json) {
        fputs(text, report->text);
        fflush(report->text);
    }
}

void marks_tell(const Report *report, const MarkedServer *server, bool alone)
{
    json_t *row = row_of(server);
    Buffer text = {0};
    buffer_print(&text, "%s\n", describe_counts(server->exam.plan.name, row).text);
    const FindingList findings = findings_of(row, alone, &text);
    for (size_t i = 0; i < findings.count; i++) {
        finding_to_text(&findings.items[i], &text);
    }
    print_text(report, buffer_string(&text));
    free(findings.items);
    buffer_free(&text);
    json_decref(row);
}

static void add_findings(Buffer *html, const json_t *row, bool all)
{
    const FindingList findings = findings_of(row, all, html);
    if (findings.count > 0) {
        html_add(html, "<h3>", describe_counts(gradebook_text(row, "name"), row).text, "</h3>");
        findings_to_html(findings.items, findings.count, html);
    }
    free(findings.items);
}

static void add_graded(Buffer *html, FindingList findings, Grade grade, const char *heading)
{
    FindingList chosen = {0};
    for (size_t i = 0; i < findings.count; i++) {
        html->failed |= findings.items[i].grade == grade && !ARRAY_PUSH(&chosen, findings.items[i]);
    }
    if (chosen.count > 0) {
        buffer_print(html, "<h2>%s: %zu of %zu checks</h2>\n", heading, chosen.count,
                     findings.count);
        findings_to_html(chosen.items, chosen.count, html);
    }
    free(chosen.items);
}

static void write_feedback(Feedback *feedback)
{
    Buffer *html = &feedback->html;
    const double mark = mark_in(feedback->row);
    if (!isnan(mark)) {
        buffer_print(html, "<p class=\"finding\">Your server's mark is %.*f of 100.</p>\n",
                     MARK_DECIMALS, mark);
    }
    const FindingList findings = findings_of(feedback->row, true, html);
    add_graded(html, findings, GRADE_FAIL, "Failed");
    add_graded(html, findings, GRADE_SKIP, "Skipped");
    add_graded(html, findings, GRADE_PASS, "Passed");
    buffer_print(html,
                 "<p>To check it at home, give your submission to <code>hunch-bench "
                 "check-server%s</code>.</p>\n",
                 findings.count > SERVER_CHECKS ? " --assignment" : "");
    free(findings.items);
}

static void add_counts(Table *table, const json_t *row)
{
    table_add_int(table, number_in(row, "passed"));
    table_add_int(table, number_in(row, "failed"));
    table_add_int(table, number_in(row, "skipped"));
}

/* The names of the failed checks, or the reasons for failures and skips. */
static Buffer list_faults(const json_t *row, bool with_reasons)
{
    Buffer text = {0};
    const FindingList findings = findings_of(row, false, &text);
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *finding = &findings.items[i];
        const char *gap = text.length > 0 ? " " : "";
        if (with_reasons) {
            buffer_print(&text, "%s%s: %s", gap, finding->name, finding->detail.text);
        } else if (finding->grade == GRADE_FAIL) {
            buffer_print(&text, "%s%s", gap, finding->name);
        }
    }
    free(findings.items);
    return text;
}

static void add_faults(Table *table, const json_t *row, bool with_reasons)
{
    Buffer text = list_faults(row, with_reasons);
    table_add_text(table, buffer_string(&text));
    table->cells.failed |= text.failed;
    buffer_free(&text);
}

static void hand_back(Report *report, json_t *rows)
{
    static const MarkColumn figures[] = {{"mark", MARK_DECIMALS},
                                         {.key = "passed"},
                                         {.key = "failed"},
                                         {.key = "skipped"},
                                         {.key = "failed_checks"}};
    static const Handback handback = {.rank_by = "mark",
                                      .figures = figures,
                                      .figure_count = COUNT_OF(figures),
                                      .write_feedback = write_feedback};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        Buffer faults = list_faults(row, false);
        json_object_update_new(row, json_pack("{s:s, s:s}", "status",
                                              faults.length > 0 ? "failed" : "passed",
                                              "failed_checks", buffer_string(&faults)));
        buffer_free(&faults);
    }
    handback_write(report, &handback, rows);
}

static void show_overview(Report *report, const json_t *rows)
{
    enum { LEADING = 6 };
    Column columns[LEADING + GRADEBOOK_COLUMNS] = {{"server", "server"},
                                                   {"passed", "passed"},
                                                   {"failed", "failed"},
                                                   {"skipped", "skipped"},
                                                   {"failed_checks", "failed checks"},
                                                   {"mark", "mark"}};
    gradebook_set_columns(&columns[LEADING], rows);
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        table_add_link(&table, gradebook_text(row, "name"), handback_link(report, row).text);
        add_counts(&table, row);
        add_faults(&table, row, false);
        table_add_double(&table, mark_in(row), MARK_DECIMALS);
        gradebook_add_cells(&table, row);
    }
    report_table(report, "overview", &table);
}

/* Empty for a check that was not asked for, or did not exist, when the row was made. */
static const char *result_of(const json_t *row, ServerCheck check)
{
    const json_t *checks = json_object_get(row, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        if (strcmp(gradebook_text(json_array_get(checks, i), "name"), check_name(check)) == 0) {
            return gradebook_text(json_array_get(checks, i), "result");
        }
    }
    return "";
}

static void write_grades(Report *report, const json_t *rows)
{
    enum { LEADING = 4, REASONS = LEADING + ALL_CHECKS };
    Column columns[REASONS + 1 + GRADEBOOK_COLUMNS] = {
        {.key = "server"}, {.key = "passed"}, {.key = "failed"}, {.key = "skipped"}};
    columns[REASONS].key = "reasons";
    gradebook_set_columns(&columns[REASONS + 1], rows);
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        columns[LEADING + check].key = check_name(check);
    }
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        table_add_text(&table, gradebook_text(row, "name"));
        add_counts(&table, row);
        for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
            table_add_text(&table, result_of(row, check));
        }
        add_faults(&table, row, true);
        gradebook_add_cells(&table, row);
    }
    report_data(report, "servers", &table);
}

static size_t count_failing(const json_t *rows)
{
    size_t failing = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        failing += number_in(json_array_get(rows, i), "failed") > 0;
    }
    return failing;
}

static Error conclude(const json_t *rows)
{
    const size_t count = json_array_size(rows);
    const size_t failing = count_failing(rows);
    const json_t *first = json_array_get(rows, 0);
    Error text;
    if (count == 1) {
        error_set(&text, "%s passed %lld of the %zu checks, and failed %lld.",
                  gradebook_text(first, "name"), number_in(first, "passed"),
                  json_array_size(json_object_get(first, "checks")), number_in(first, "failed"));
    } else if (failing == 0) {
        error_set(&text, "None of the %zu servers failed a check.", count);
    } else {
        error_set(&text, "%zu of the %zu servers failed a check.", failing, count);
    }
    return text;
}

/* The rows of 1.1.0 have no mark, and get one by the weights of this run. */
static void mark_old_rows(json_t *rows, const Exam *exam)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (!json_object_get(row, "mark")) {
            const double mark =
                weights_mark_stored(&exam->plan.weights, json_object_get(row, "checks"));
            json_object_set_new(row, "mark", json_measure(mark));
        }
    }
}

/* A late run may have left out the options that the class was marked with. */
static void compare_weights(Report *report, const json_t *all, const json_t *own)
{
    const json_t *weights = json_object_get(json_array_get(own, 0), "weights");
    size_t differing = 0;
    for (size_t i = 0; weights && i < json_array_size(all); i++) {
        differing += !json_equal(json_object_get(json_array_get(all, i), "weights"), weights);
    }
    if (differing > 0) {
        report_say(report,
                   "Warning: %zu of the earlier marks rest on other checks or weights than this "
                   "run's. To compare them, mark all with the same --assignment and --weights.",
                   differing);
    }
}

/* `own` are this run's rows among `all`. The terminal is told of those, and the page of all. */
static void show_rows(Report *report, json_t *all, const json_t *own, bool finished)
{
    const size_t count = json_array_size(all);
    show_overview(report, all);
    write_grades(report, all);
    hand_back(report, all);
    for (size_t i = 0; i < count; i++) {
        add_findings(&report->body, json_array_get(all, i), count == 1);
    }
    const size_t kept = count - json_array_size(own);
    if (kept > 0) {
        report_say(report, "Marks kept from earlier runs: %zu.", kept);
        /* The title that was printed counts only this run's servers. */
        buffer_clear(&report->record.title);
        buffer_print(&report->record.title, "The marks of %zu server%s", count,
                     text_plural((long long)count));
    }
    compare_weights(report, all, own);
    if (finished) {
        print_text(report, conclude(own).text);
        print_text(report, "\n");
        /* Among several servers, faults are what the run found and no failure of its own. */
        const bool failed = count == 1 && count_failing(all) > 0;
        (failed ? report_failure : report_finding)(report, "%s", conclude(all).text);
    }
}

ExitStatus marks_finish(Report *report, const MarkedServer *servers, size_t count)
{
    /* An exam that we broke off is no mark, so it is never stored. */
    json_t *own = json_array();
    json_t *unmarked = json_array();
    const Error *trouble = NULL;
    for (size_t i = 0; i < count; i++) {
        const Exam *exam = &servers[i].exam;
        trouble = !trouble && exam->abandoned ? &exam->trouble : trouble;
        if (exam->abandoned) {
            json_array_append_new(unmarked, json_string(exam->plan.name));
        }
        if (!exam->abandoned || !report->options->out) {
            json_array_append_new(own, row_of(&servers[i]));
        }
    }
    Error error;
    json_t *all = gradebook_merge(&gradebook, report, own, !trouble, &error);
    if (!all) {
        json_decref(own);
        json_decref(unmarked);
        report_discard(report);
        return program_fail(&error);
    }
    mark_old_rows(all, &servers->exam);
    show_rows(report, all, own, !trouble);
    const size_t failing = count_failing(own);
    json_t *summary =
        json_pack("{s:I, s:o}", "seed", (json_int_t)servers->exam.plan.seed, "servers", all);
    if (trouble) {
        error_set(&error, "%s; servers left unmarked: %zu", trouble->text,
                  json_array_size(unmarked));
        report_failure(report, "%s", error.text);
        json_object_set_new(summary, "error", json_string(trouble->text));
        json_object_set(summary, "unmarked", unmarked);
    }
    json_decref(own);
    json_decref(unmarked);
    const ExitStatus status = report_finish(report, summary);
    if (trouble) {
        return program_fail(&error);
    }
    return failing > 0 ? STATUS_FAILED : status;
}
