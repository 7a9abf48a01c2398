/* bench/check/marks.h: what check-server found, for people, spreadsheets and scripts. With --out
 * the marks join those of earlier runs (report/gradebook.h). */
#pragma once

#include "bench/check/exam.h"
#include "report/gradebook.h"

/* A server, and whose it is. */
typedef struct {
    Exam exam;
    Student student;
    const Excerpt *build_errors; /* borrowed; may be NULL */
} MarkedServer;

/* report_open, which also refuses earlier marks that cannot be read. */
bool marks_open(Report *report, const RunOptions *options, Error *error);

/* Prints what is wrong with one server. A server that is `alone` also has its passes told. */
void marks_tell(const Report *report, const MarkedServer *server, bool alone);

/* Adds the tables, the findings and a page for each server, and finishes the report. */
ExitStatus marks_finish(Report *report, const MarkedServer *servers, size_t count);
