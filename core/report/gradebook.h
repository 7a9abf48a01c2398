/* report/gradebook.h: a row for each student, kept from one run to the next in one --out.
 *
 * The rows are a list in PART.json, and the command writes all its other files from them. A run
 * replaces the rows of its own students, in their places, and adds new ones at the end. A student
 * is known by their id, or by their name where an id is lacking. The command must set `accumulates`
 * in its RunOptions. */
#pragma once

#include "report/report.h"

/* Everything is borrowed. A server or bot that is no entry needs only its name. */
typedef struct {
    const char *name;     /* without an id that tells it from another */
    const char *id;       /* NULL or empty if there is none */
    bool late;            /* as Canvas marked it */
    const char *contents; /* a digest that identical submissions share; NULL or empty if unknown */
    const char *submission; /* Moodle's folder, or else the entry's name */
    const char *source;     /* the path that the user gave for the class or the submission */
} Student;

/* A new row, to which the command adds its figures. It has `student`, `id`, `late`, `contents`,
 * `submission` and `source`. gradebook_settle fills in its `name`, `same_as` and `folder`. */
json_t *gradebook_row(const Student *student);

/* Whether it is a student's, and not that of a yardstick or of a command that the user gave. */
bool gradebook_is_student(const json_t *row);

/* Whether two submissions with these names are from one site, so that equal ids mean one student.
 */
bool gradebook_same_site(const char *submission, const char *other);

/* Whether a stored row has what the command needs to write its files. */
typedef bool RowCheck(const json_t *row);

typedef struct {
    const char *key; /* of the list in PART.json */
    RowCheck *is_sound;
} Gradebook;

/* A new list of the rows that are stored in --out, which must have been given, or NULL. */
json_t *gradebook_load(const Gradebook *book, const Report *report, Error *error);

/* Call it before the builds, so that stored rows that cannot be read are refused at once. */
bool gradebook_check(const Gradebook *book, const Report *report, Error *error);

/* Call it after the builds and before the work, with a bare gradebook_row for each entry. It
 * refuses what gradebook_merge would: a row that might replace that of another student. */
bool gradebook_admit(const Gradebook *book, const Report *report, const json_t *rows, Error *error);

/* A new list of the stored rows and `rows`, which it shares and settles, or NULL. --overwrite drops
 * the stored rows, but only for a run that is `finished`. The folder stays locked until the report
 * ends, so that runs at once lose nothing. A stored row that has no `seed` gets that of its file.
 */
json_t *gradebook_merge(const Gradebook *book, Report *report, const json_t *rows, bool finished,
                        Error *error);

/* Tells namesakes apart, finds identical submissions, and gives each student a folder of their own.
 * Only a command that keeps its students elsewhere, and so does not merge, needs to call it. */
void gradebook_settle(json_t *rows);

/* The string under `key`, or "" for null. */
const char *gradebook_text(const json_t *row, const char *key);

enum { GRADEBOOK_COLUMNS = 3 };

/* Fills in the columns that every list of entrants has: `id`, `late` and `same_as`. People are
 * shown only those in which some row has something to say. */
void gradebook_set_columns(Column columns[GRADEBOOK_COLUMNS], const json_t *rows);

/* Adds a row's cells for them. */
void gradebook_add_cells(Table *table, const json_t *row);
