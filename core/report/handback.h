/* report/handback.h: what goes back to a class, written from the rows of its gradebook.
 *
 * PART_marks.csv has a row for each student and no other. PART_feedback/ has a folder for each,
 * with feedback.html in it and nothing else, which is how Moodle takes feedback files back. */
#pragma once

#include "base/excerpt.h"
#include "report/gradebook.h"

/* A column of the marks. A row has a string, a number or null under its key. */
typedef struct {
    const char *key;
    int decimals; /* for a number that is not whole */
} MarkColumn;

/* A student's page, which has its heading already. */
typedef struct {
    Buffer html;
    const json_t *row;
    int ranked;          /* the students who have a rank */
    const void *context; /* the command's own */
} Feedback;

/* Appends the rest of the page. It must need no other file, and name no other student. */
typedef void FeedbackWriter(Feedback *feedback);

typedef struct {
    const char *rank_by; /* the key of the number that ranks students; null there means no rank */
    bool lowest_is_best;
    const MarkColumn *figures; /* they follow name, id, late, same_as, status and rank */
    size_t figure_count;
    FeedbackWriter *write_feedback;
    const void *context;
} Handback;

/* `rows` must be settled, and each student's needs a `status`. This gives each its `rank` among the
 * students, which equals share, and points out identical submissions. With --out it writes the
 * files. It does nothing if no row is a student's. */
void handback_write(Report *report, const Handback *handback, json_t *rows);

/* The address of a row's page, for table_add_link. It is empty if the row is no student's. */
Path handback_link(const Report *report, const json_t *row);

/* Appends "Place 3 of 57 in the class.", if the student has a rank. */
void feedback_add_rank(Feedback *feedback);

/* Appends a heading and the lines, if there are any: a build's errors, or the end of a log. */
void feedback_add_excerpt(Feedback *feedback, const char *heading, const Excerpt *excerpt);
