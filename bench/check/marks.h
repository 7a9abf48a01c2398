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

/* Before the exams: refuses a server whose mark might replace that of another student. */
bool marks_admit(const Report *report, const MarkedServer *servers, size_t count, Error *error);

/* Prints what is wrong with one server. A server that is `alone` also has its passes told. */
void marks_tell(const Report *report, const MarkedServer *server, bool alone);

/* Adds the tables, the findings and what goes back to the students, and finishes the report. */
ExitStatus marks_finish(Report *report, const MarkedServer *servers, size_t count);
