#include "report/gradebook.h"

#include <errno.h>
#include <string.h>

/* This much of a digest tells submissions apart. The whole of it may go into a contest's seed, so
 * it is never shown. */
enum { SHOWN_DIGEST = 16 };

const char *gradebook_text(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

static json_t *string_or_null(const char *text, size_t limit)
{
    return text && text[0] != '\0' ? json_stringn(text, strnlen(text, limit)) : json_null();
}

json_t *gradebook_row(const Student *student)
{
    ShortText name;
    text_copy_printable(name.text, sizeof name.text, student->name);
    return json_pack("{s:s, s:s, s:o, s:b, s:n, s:o}", "name", name.text, "student", name.text,
                     "id", string_or_null(student->id, NAME_MAX), "late", student->late, "same_as",
                     "contents", string_or_null(student->contents, SHOWN_DIGEST));
}

/* The rows of 1.1.0 have only a name. */
static bool complete_row(json_t *row, json_t *seed)
{
    if (!json_is_string(json_object_get(row, "name")) ||
        json_object_update_missing_new(
            row, gradebook_row(&(Student){.name = gradebook_text(row, "name")})) != 0) {
        return false;
    }
    return !seed || json_object_get(row, "seed") || json_object_set(row, "seed", seed) == 0;
}

static json_t *parse_rows(const Gradebook *book, Span text)
{
    text = span_skip_bom(text);
    json_t *summary = json_loadb(text.data, text.length, 0, NULL);
    json_t *rows = json_object_get(summary, book->key);
    bool sound = json_is_array(rows);
    for (size_t i = 0; sound && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        sound = complete_row(row, json_object_get(summary, "seed")) && book->is_sound(row);
    }
    rows = sound ? json_incref(rows) : NULL;
    json_decref(summary);
    return rows;
}

/* A new list, or NULL. */
static json_t *load_rows(const Gradebook *book, const Report *report, Error *error)
{
    Path path;
    Buffer text = {0};
    json_t *rows = NULL;
    if (path_format(&path, error, "%s/%s.json", report->options->out, report->part) &&
        (file_read(path.text, &text, error) || errno == ENOENT)) {
        rows = text.length > 0 ? parse_rows(book, buffer_span(&text)) : json_array();
        error_set(error,
                  "the marks in %s cannot be read; mend that file, give this run a --label of its "
                  "own, or drop them with --overwrite",
                  path.text);
    }
    buffer_free(&text);
    return rows;
}

bool gradebook_check(const Gradebook *book, const Report *report, Error *error)
{
    if (!report->options->out || report->options->overwrite) {
        return true;
    }
    json_t *rows = load_rows(book, report, error);
    const bool readable = rows != NULL;
    json_decref(rows);
    return readable;
}

static bool agree(const json_t *first, const json_t *second, const char *key)
{
    return strcmp(gradebook_text(first, key), gradebook_text(second, key)) == 0;
}

/* Rows of one run never replace each other, whatever their names. */
static bool put_row(json_t *all, size_t stored_count, json_t *row, bool *replaced)
{
    for (size_t i = 0; i < stored_count; i++) {
        const json_t *stored = json_array_get(all, i);
        if (!replaced[i] && agree(stored, row, "student") && agree(stored, row, "id")) {
            replaced[i] = true;
            return json_array_set(all, i, row) == 0;
        }
    }
    return json_array_append(all, row) == 0;
}

/* The rows before it must have been settled. */
static void settle_row(json_t *all, size_t index)
{
    json_t *row = json_array_get(all, index);
    bool has_namesake = false;
    const char *original = NULL;
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *other = json_array_get(all, i);
        has_namesake |= i != index && agree(other, row, "student");
        if (!original && i < index && *gradebook_text(row, "contents") &&
            agree(other, row, "contents")) {
            original = gradebook_text(other, "name");
        }
    }
    const char *student = gradebook_text(row, "student");
    const char *id = gradebook_text(row, "id");
    json_object_set_new(row, "name",
                        has_namesake && *id ? json_sprintf("%s (%s)", student, id)
                                            : json_string(student));
    json_object_set_new(row, "same_as", original ? json_string(original) : json_null());
}

static bool put_rows(json_t *all, const json_t *rows)
{
    const size_t stored_count = json_array_size(all);
    bool *replaced = calloc(stored_count + 1, sizeof *replaced);
    bool sound = all && rows && replaced;
    for (size_t i = 0; sound && i < json_array_size(rows); i++) {
        sound = put_row(all, stored_count, json_array_get(rows, i), replaced);
    }
    free(replaced);
    for (size_t i = 0; sound && i < json_array_size(all); i++) {
        settle_row(all, i);
    }
    return sound;
}

json_t *gradebook_merge(const Gradebook *book, Report *report, const json_t *rows, bool finished,
                        Error *error)
{
    const RunOptions *options = report->options;
    if (options->out && !report_lock(report, error)) {
        return NULL;
    }
    const bool keeps = options->out && !(options->overwrite && finished);
    json_t *all = keeps ? load_rows(book, report, error) : json_array();
    if (keeps && !all) {
        return NULL;
    }
    if (!put_rows(all, rows)) {
        json_decref(all);
        error_out_of_memory(error);
        return NULL;
    }
    return all;
}

void gradebook_set_columns(Column columns[GRADEBOOK_COLUMNS], const json_t *rows)
{
    static const Column all[GRADEBOOK_COLUMNS] = {
        {"id", "id"}, {"late", "late"}, {"same_as", "same as"}};
    for (size_t column = 0; column < GRADEBOOK_COLUMNS; column++) {
        columns[column] = (Column){.key = all[column].key};
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const json_t *value = json_object_get(json_array_get(rows, i), all[column].key);
            if (json_is_string(value) || json_is_true(value)) {
                columns[column] = all[column];
            }
        }
    }
}

void gradebook_add_cells(Table *table, const json_t *row)
{
    table_add_text(table, gradebook_text(row, "id"));
    table_add_text(table, json_is_true(json_object_get(row, "late")) ? "yes" : "no");
    table_add_text(table, gradebook_text(row, "same_as"));
}
