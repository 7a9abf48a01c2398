#include "report/gradebook.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

/* This much of a digest tells submissions apart. The whole of it may go into a contest's seed, so
 * it is never shown. */
enum { SHOWN_DIGEST = 16 };

/* With the folders above it and the page in it, a student's folder must fit a name in a FileSet. */
enum { LONGEST_FOLDER = 160 };

const char *gradebook_text(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

static json_t *string_or_null(const char *text)
{
    Path printable;
    text_copy_printable(printable.text, sizeof printable.text, text ? text : "");
    return printable.text[0] != '\0' ? json_string(printable.text) : json_null();
}

json_t *gradebook_row(const Student *student)
{
    ShortText name;
    text_copy_printable(name.text, sizeof name.text, student->name);
    const ShortText contents =
        short_text("%.*s", SHOWN_DIGEST, student->contents ? student->contents : "");
    Path full;
    const char *source =
        student->source && realpath(student->source, full.text) ? full.text : student->source;
    return json_pack("{s:s, s:s, s:o, s:b, s:n, s:o, s:o, s:o}", "name", name.text, "student",
                     name.text, "id", string_or_null(student->id), "late", student->late, "same_as",
                     "contents", string_or_null(contents.text), "submission",
                     string_or_null(student->submission), "source", string_or_null(source));
}

static bool has(const json_t *row, const char *key)
{
    return gradebook_text(row, key)[0] != '\0';
}

bool gradebook_is_student(const json_t *row)
{
    return has(row, "submission");
}

static bool is_from_moodle(const char *submission)
{
    return strstr(submission, "_assignsubmission_") != NULL;
}

bool gradebook_same_site(const char *submission, const char *other)
{
    return is_from_moodle(submission) == is_from_moodle(other);
}

/* The rows of 1.1.0 have only a name. Any of them may be a student's, so all count as that. */
static bool complete_row(json_t *row, json_t *seed)
{
    const char *name = json_string_value(json_object_get(row, "name"));
    if (!name || json_object_update_missing_new(
                     row, gradebook_row(&(Student){.name = name, .submission = name})) != 0) {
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

json_t *gradebook_load(const Gradebook *book, const Report *report, Error *error)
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

static bool agree(const json_t *first, const json_t *second, const char *key)
{
    return strcmp(gradebook_text(first, key), gradebook_text(second, key)) == 0;
}

/* How well a stored row fits the student of a new one, from the worst to the best. */
typedef enum { FIT_NONE, FIT_NAME, FIT_EXACTLY } RowFit;

static RowFit fit_of(const json_t *stored, const json_t *row)
{
    const bool same_name = agree(stored, row, "student");
    if (has(stored, "id") && has(row, "id")) {
        const bool same_site = gradebook_same_site(gradebook_text(stored, "submission"),
                                                   gradebook_text(row, "submission"));
        return agree(stored, row, "id") && (same_name || same_site) ? FIT_EXACTLY : FIT_NONE;
    }
    if (!has(stored, "id")) {
        return !same_name ? FIT_NONE : has(row, "id") ? FIT_NAME : FIT_EXACTLY;
    }
    /* The name "Ann (1001)" is how an entry without an id says which of two it is. */
    const ShortText with_id =
        short_text("%s (%s)", gradebook_text(stored, "student"), gradebook_text(stored, "id"));
    if (strcmp(with_id.text, gradebook_text(row, "student")) == 0) {
        return FIT_EXACTLY;
    }
    return same_name && gradebook_is_student(row) ? FIT_NAME : FIT_NONE;
}

/* Which new row takes the place of each stored one. */
typedef struct {
    json_t *stored;
    size_t count;
    json_t **successors; /* borrowed rows; NULL where the stored one stays */
} Succession;

static bool is_successor(const Succession *succession, const json_t *row)
{
    for (size_t i = 0; i < succession->count; i++) {
        if (succession->successors[i] == row) {
            return true;
        }
    }
    return false;
}

/* Lets `row` succeed the stored row that fits it so well, if that has no successor yet. */
static bool find_place(Succession *succession, json_t *row, RowFit fit, Error *error)
{
    const json_t *found = NULL;
    for (size_t i = 0; i < succession->count; i++) {
        const json_t *stored = json_array_get(succession->stored, i);
        if (succession->successors[i] || fit_of(stored, row) != fit) {
            continue;
        }
        if (!found) {
            found = stored;
            succession->successors[i] = row;
        } else if (!agree(found, stored, "id")) {
            return error_set(error, "two students are called %s; call the submission '%s' or '%s'",
                             gradebook_text(row, "student"), gradebook_text(found, "name"),
                             gradebook_text(stored, "name"));
        }
    }
    return true;
}

/* Contents that could not be unpacked are the same as no others. */
static bool is_other_work(const json_t *stored, const json_t *row)
{
    return has(stored, "source") && has(row, "source") && !agree(stored, row, "source") &&
           !(has(row, "contents") && agree(stored, row, "contents"));
}

/* Whether other contents from another path take a row's place, with only a name to link them. */
static bool rests_on_name(const json_t *stored, const json_t *row)
{
    return row && !(has(stored, "id") && has(row, "id")) && is_other_work(stored, row);
}

/* A late folder renews a part of a class, under its students' names. A run that would leave nothing
 * of an earlier path, or whose name is that of any program, may well be another student's work. */
static bool is_late_version(const Succession *succession, const json_t *stored)
{
    static const char *const programs[] = {"server", "bot", "main"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (strcasecmp(gradebook_text(stored, "student"), programs[i]) == 0) {
            return false;
        }
    }
    for (size_t i = 0; i < succession->count; i++) {
        const json_t *other = json_array_get(succession->stored, i);
        if (agree(other, stored, "source") && !rests_on_name(other, succession->successors[i])) {
            return true;
        }
    }
    return has(stored, "id") || json_is_true(json_object_get(stored, "renewed"));
}

/* Rows of one run never replace each other, whatever their names. */
static bool plan_succession(Succession *succession, const json_t *rows, Error *error)
{
    for (RowFit fit = FIT_EXACTLY; fit > FIT_NONE; fit--) {
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            if (!is_successor(succession, row) && !find_place(succession, row, fit, error)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < succession->count; i++) {
        const json_t *stored = json_array_get(succession->stored, i);
        if (rests_on_name(stored, succession->successors[i]) &&
            !is_late_version(succession, stored)) {
            return error_set(error,
                             "this would replace the mark of '%s', which is for other files, from "
                             "%s. For another student, name the file or folder after them, or give "
                             "a --label. For a new version, put it in that place and mark it there",
                             gradebook_text(stored, "name"), gradebook_text(stored, "source"));
        }
    }
    return true;
}

/* Says what the user may not expect, and keeps what only the stored row knows of its student. */
static void hand_over(const json_t *stored, json_t *row, Report *report)
{
    if (rests_on_name(stored, row)) {
        report_say(report, "%s: this version replaces the one from %s.",
                   gradebook_text(stored, "name"), gradebook_text(stored, "source"));
    }
    /* The name has then been shown to be a student's, whose later versions are welcome too. */
    if (is_other_work(stored, row) || json_object_get(stored, "renewed")) {
        json_object_set_new(row, "renewed", json_true());
    }
    if (has(stored, "id") && !has(row, "id")) {
        static const char *const keys[] = {"student", "id", "submission"};
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            json_object_set(row, keys[i], json_object_get(stored, keys[i]));
        }
    }
    if (!agree(stored, row, "student")) {
        report_say(report, "%s has the id of %s, and takes over that mark.",
                   gradebook_text(row, "student"), gradebook_text(stored, "name"));
    }
}

/* With a report it changes `all`. Without one it only checks that it could. */
static bool put_rows(json_t *all, const json_t *rows, Report *report, Error *error)
{
    const size_t count = json_array_size(all);
    Succession succession = {all, count, calloc(count + 1, sizeof(json_t *))};
    if (!all || !rows || !succession.successors) {
        free(succession.successors);
        return error_out_of_memory(error);
    }
    bool sound = plan_succession(&succession, rows, error);
    for (size_t i = 0; sound && report && i < count; i++) {
        if (succession.successors[i]) {
            hand_over(json_array_get(all, i), succession.successors[i], report);
            json_array_set(all, i, succession.successors[i]);
        }
    }
    for (size_t i = 0; sound && report && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        sound = is_successor(&succession, row) || json_array_append(all, row) == 0 ||
                error_out_of_memory(error);
    }
    free(succession.successors);
    return sound;
}

bool gradebook_admit(const Gradebook *book, const Report *report, const json_t *rows, Error *error)
{
    if (!report->options->out || report->options->overwrite) {
        return true;
    }
    json_t *stored = gradebook_load(book, report, error);
    const bool admitted = stored && put_rows(stored, rows, NULL, error);
    json_decref(stored);
    return admitted;
}

bool gradebook_check(const Gradebook *book, const Report *report, Error *error)
{
    json_t *none = json_array();
    const bool readable = gradebook_admit(book, report, none, error);
    json_decref(none);
    return readable;
}

/* Some file systems take names that differ in letter case for the same. */
static bool is_folder_taken(const json_t *rows, size_t count, const char *folder)
{
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(gradebook_text(json_array_get(rows, i), "folder"), folder) == 0) {
            return true;
        }
    }
    return false;
}

/* A name that is too long loses its start, since Moodle goes by the id near its end. */
static ShortText folder_of(const json_t *rows, size_t index)
{
    const json_t *row = json_array_get(rows, index);
    const char *submission = gradebook_text(row, "submission");
    Span name = span_of(is_from_moodle(submission) ? submission : gradebook_text(row, "name"));
    while (name.length > LONGEST_FOLDER) {
        name = span_after(name, span_first_character(name).length);
    }
    const bool is_all_dots = strspn(name.data, ".") == name.length;
    ShortText base = short_text("%s%s", name.data, is_all_dots ? "_" : "");
    for (char *slash = NULL; (slash = strpbrk(base.text, "/\r\n"));) {
        *slash = '_';
    }
    ShortText folder = base;
    for (int copy = 2; is_folder_taken(rows, index, folder.text); copy++) {
        folder = short_text("%s (%d)", base.text, copy);
    }
    return folder;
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
        if (!original && i < index && has(row, "contents") && agree(other, row, "contents")) {
            original = gradebook_text(other, "name");
        }
    }
    const char *student = gradebook_text(row, "student");
    const char *id = gradebook_text(row, "id");
    json_object_set_new(row, "name",
                        has_namesake && *id ? json_sprintf("%s (%s)", student, id)
                                            : json_string(student));
    json_object_set_new(row, "same_as", string_or_null(original));
    json_object_set_new(row, "folder",
                        gradebook_is_student(row) ? json_string(folder_of(all, index).text)
                                                  : json_null());
}

void gradebook_settle(json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        settle_row(rows, i);
    }
}

json_t *gradebook_merge(const Gradebook *book, Report *report, const json_t *rows, bool finished,
                        Error *error)
{
    const RunOptions *options = report->options;
    if (options->out && !report_lock(report, error)) {
        return NULL;
    }
    const bool keeps = options->out && !(options->overwrite && finished);
    json_t *all = keeps ? gradebook_load(book, report, error) : json_array();
    if ((keeps && !all) || !put_rows(all, rows, report, error)) {
        json_decref(all);
        return NULL;
    }
    gradebook_settle(all);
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
