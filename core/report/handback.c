#include "report/handback.h"

#include "report/finding.h"
#include "report/html.h"

#include <math.h>
#include <string.h>

#define FEEDBACK_FOLDER "%s_feedback"
#define FEEDBACK_PAGE "feedback.html"

/* The higher the better. It is NAN for a row that gets no rank. */
static double merit_of(const Handback *handback, const json_t *row)
{
    const json_t *figure = json_object_get(row, handback->rank_by);
    if (!gradebook_is_student(row) || !json_is_number(figure)) {
        return NAN;
    }
    return handback->lowest_is_best ? -json_number_value(figure) : json_number_value(figure);
}

/* Returns how many have a rank. */
static int rank_students(const Handback *handback, json_t *students)
{
    int ranked = 0;
    for (size_t i = 0; i < json_array_size(students); i++) {
        json_t *row = json_array_get(students, i);
        const double merit = merit_of(handback, row);
        int rank = 1;
        for (size_t k = 0; k < json_array_size(students); k++) {
            rank += merit_of(handback, json_array_get(students, k)) > merit;
        }
        json_object_set_new(row, "rank", isnan(merit) ? json_null() : json_integer(rank));
        ranked += !isnan(merit);
    }
    return ranked;
}

/* One sentence for each submission that has copies. */
static void point_out_copies(Report *report, const json_t *students)
{
    for (size_t original = 0; original < json_array_size(students); original++) {
        const char *name = gradebook_text(json_array_get(students, original), "name");
        Buffer copies = {0};
        for (size_t i = 0; i < json_array_size(students); i++) {
            const json_t *row = json_array_get(students, i);
            if (strcmp(gradebook_text(row, "same_as"), name) == 0) {
                buffer_print(&copies, "%s%s", copies.length > 0 ? ", " : "",
                             gradebook_text(row, "name"));
            }
        }
        if (copies.length > 0) {
            report_say(report, "Identical to %s: %s.", name, buffer_string(&copies));
        }
        buffer_free(&copies);
    }
}

static void add_figure(Table *table, const json_t *row, MarkColumn figure)
{
    const json_t *value = json_object_get(row, figure.key);
    if (json_is_string(value)) {
        table_add_text(table, json_string_value(value));
    } else if (json_is_integer(value)) {
        table_add_int(table, json_integer_value(value));
    } else {
        table_add_double(table, json_is_real(value) ? json_real_value(value) : NAN,
                         figure.decimals);
    }
}

static void write_marks(Report *report, const Handback *handback, const json_t *students)
{
    enum { STATUS = 1 + GRADEBOOK_COLUMNS, RANK, FIRST_FIGURE };
    Column columns[TABLE_MAX_COLUMNS] = {
        {.key = "name"}, [STATUS] = {.key = "status"}, [RANK] = {.key = "rank"}};
    gradebook_set_columns(&columns[1], students);
    const size_t figure_count = MIN(handback->figure_count, TABLE_MAX_COLUMNS - FIRST_FIGURE);
    for (size_t i = 0; i < figure_count; i++) {
        columns[FIRST_FIGURE + i].key = handback->figures[i].key;
    }
    Table table = {.columns = columns, .column_count = FIRST_FIGURE + figure_count};
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *row = json_array_get(students, i);
        table_add_text(&table, gradebook_text(row, "name"));
        gradebook_add_cells(&table, row);
        table_add_text(&table, gradebook_text(row, "status"));
        add_figure(&table, row, (MarkColumn){.key = "rank"});
        for (size_t k = 0; k < figure_count; k++) {
            add_figure(&table, row, handback->figures[k]);
        }
    }
    Buffer csv = {0};
    table_to_csv(&table, &csv);
    file_set_add(&report->output, csv, "%s_marks.csv", report->part);
    table_free(&table);
}

/* Skips what stands between a key and its value, with the quotes as HTML spells them. */
static const char *skip_punctuation(const char *html)
{
    static const char *const marks[] = {"=", ":", " ", "&#39;", "&quot;"};
    for (size_t i = 0; i < COUNT_OF(marks);) {
        const size_t length = strlen(marks[i]);
        const bool found = strncmp(html, marks[i], length) == 0;
        html += found ? length : 0;
        i = found ? 0 : i + 1;
    }
    return html;
}

/* A dialogue has "seed=NUMBER", and a bot's log "Seed: NUMBER" or "'seed': 'NUMBER'" too. This
 * frees `html`. */
static Buffer without_seeds(Buffer html)
{
    static const char key[] = "seed";
    Buffer clean = {.failed = html.failed};
    const char *rest = buffer_string(&html);
    for (const char *found = NULL; (found = strcasestr(rest, key));) {
        const char *value = skip_punctuation(found + strlen(key));
        const size_t digits = value > found + strlen(key) ? strspn(value, "0123456789") : 0;
        buffer_append(&clean, rest, (size_t)(value - rest));
        buffer_print(&clean, "%s", digits > 0 ? "…" : "");
        rest = value + digits;
    }
    buffer_print(&clean, "%s", rest);
    buffer_free(&html);
    return clean;
}

static void write_page(Report *report, const Handback *handback, const json_t *row, int ranked)
{
    Feedback feedback = {.row = row, .ranked = ranked, .context = handback->context};
    html_begin(&feedback.html, gradebook_text(row, "student"));
    if (report->subject[0] != '\0') {
        html_add(&feedback.html, "<p><small>", report->subject, "</small></p>");
    }
    handback->write_feedback(&feedback);
    buffer_print(&feedback.html, "</html>\n");
    file_set_add(&report->output, without_seeds(feedback.html),
                 FEEDBACK_FOLDER "/%s/" FEEDBACK_PAGE, report->part, gradebook_text(row, "folder"));
}

void handback_write(Report *report, const Handback *handback, json_t *rows)
{
    json_t *students = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        report->output.failed |= gradebook_is_student(row) && json_array_append(students, row) != 0;
    }
    const size_t count = json_array_size(students);
    const int ranked = rank_students(handback, students);
    point_out_copies(report, students);
    if (count > 0 && report->options->out) {
        write_marks(report, handback, students);
        for (size_t i = 0; i < count; i++) {
            write_page(report, handback, json_array_get(students, i), ranked);
        }
        report_say(report,
                   "The marks of %zu student%s are in %s_marks.csv, and the pages to hand back "
                   "in " FEEDBACK_FOLDER "/.",
                   count, text_plural((long long)count), report->part, report->part);
    }
    json_decref(students);
}

Path handback_link(const Report *report, const json_t *row)
{
    Path link = {""};
    if (!gradebook_is_student(row)) {
        return link;
    }
    text_append(link.text, sizeof link.text, FEEDBACK_FOLDER "/", report->part);
    for (const char *byte = gradebook_text(row, "folder"); *byte; byte++) {
        text_append(link.text, sizeof link.text, strchr(" %#?\\", *byte) ? "%%%02X" : "%c", *byte);
    }
    text_append(link.text, sizeof link.text, "/" FEEDBACK_PAGE);
    return link;
}

void feedback_add_rank(Feedback *feedback)
{
    const json_t *rank = json_object_get(feedback->row, "rank");
    if (json_is_integer(rank)) {
        buffer_print(&feedback->html, "<p class=\"finding\">Place %d of %d in the class.</p>\n",
                     (int)json_integer_value(rank), feedback->ranked);
    }
}

void feedback_add_excerpt(Feedback *feedback, const char *heading, const Excerpt *excerpt)
{
    excerpt_to_section(excerpt, heading, &feedback->html);
}
