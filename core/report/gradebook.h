/* report/gradebook.h: a row for each student, kept from one run to the next in one --out.
 *
 * The rows are a list in PART.json, and the command writes all its other files from them. A run
 * replaces the rows of its own students, in their places, and adds new ones at the end. A student
 * is a name and an id together. The command must set `accumulates` in its RunOptions. */
#pragma once

#include "report/report.h"

/* Everything is borrowed. A server or bot that is no entry needs only its name. */
typedef struct {
    const char *name;     /* without an id that tells it from another */
    const char *id;       /* NULL or empty if there is none */
    bool late;            /* as Canvas marked it */
    const char *contents; /* a digest that identical submissions share; NULL or empty if unknown */
} Student;

/* A new row, to which the command adds its figures. It has `student`, `id`, `late` and `contents`,
 * and gradebook_merge settles its `name` and `same_as`. */
json_t *gradebook_row(const Student *student);

/* Whether a stored row has what the command needs to write its files. */
typedef bool RowCheck(const json_t *row);

typedef struct {
    const char *key; /* of the list in PART.json */
    RowCheck *is_sound;
} Gradebook;

/* Call it before the work, so that stored rows that cannot be read are refused at once. */
bool gradebook_check(const Gradebook *book, const Report *report, Error *error);

/* A new list of the stored rows and `rows`, which it shares, or NULL. --overwrite drops the stored
 * rows, but only for a run that is `finished`. The folder stays locked until the report ends, so
 * that runs at once lose nothing. A stored row that has no `seed` gets that of its file. */
json_t *gradebook_merge(const Gradebook *book, Report *report, const json_t *rows, bool finished,
                        Error *error);

/* The string under `key`, or "" for null. */
const char *gradebook_text(const json_t *row, const char *key);

enum { GRADEBOOK_COLUMNS = 3 };

/* Fills in the columns that every list of entrants has: `id`, `late` and `same_as`. People are
 * shown only those in which some row has something to say. */
void gradebook_set_columns(Column columns[GRADEBOOK_COLUMNS], const json_t *rows);

/* Adds a row's cells for them. */
void gradebook_add_cells(Table *table, const json_t *row);
