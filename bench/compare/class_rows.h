/* bench/compare/class_rows.h: what compare found for a class, as the rows of a gradebook
 * (report/gradebook.h). All files are written from them, so a kept row is shown like a new one.
 *
 * A row has its own `results`, and as `yardstick` those of subhuntd in the same run. Its other
 * figures are for the most clients. */
#pragma once

#include "bench/compare/comparison.h"
#include "report/gradebook.h"

#define CLASS_YARDSTICK "subhuntd"

/* Its `status`: every run passed, one failed, or there was no program to run. */
#define CLASS_MEASURED "measured"
#define CLASS_FAILED "failed"
#define CLASS_ABSENT "absent"

/* Adds the figures to a row. `comparison` has that one server, and `yardstick` is the `results` of
 * subhuntd, or NULL for its own row. */
void class_row_fill(json_t *row, const Comparison *comparison, json_t *yardstick);

/* For an entry that cannot be run. */
void class_row_set_absent(json_t *row, const char *problem, const Excerpt *build_errors);

bool class_row_is_sound(const json_t *row);

/* A figure of a row, and the median of a measure in one of `results`. NAN if it is unknown. */
double class_row_figure(const json_t *row, const char *key);
double class_row_median(const json_t *result, const char *key);

/* Follows report_title. It writes the tables, the plots, the marks and the feedback pages, and
 * returns the `results` of all in one list. */
json_t *class_report(Report *report, const LoadPlan *plan, json_t *yardstick_row, json_t *rows);
