/* report/report.h: a command describes its results once, and they go wherever they were asked for:
 * to stdout as text or JSON, and with --out to files and a section of index.html.
 *
 * A part is the command's name, with its --label if it has one. Its files are PART.json, and
 * PART_NAME.csv, PART_NAME.gp and PART_NAME.svg for each NAME. report_finish writes them all or
 * none, so the calls before it need no checks.
 *
 * A run replaces its part only if that holds the same work (work.h), or with --overwrite. */
#pragma once

#include "os/file/file.h"
#include "report/chart.h"
#include "report/heatmap.h"
#include "report/json.h"
#include "report/part.h"
#include "report/run_options.h"
#include "report/table.h"

enum { REPORT_NAME_SIZE = 128 };

typedef struct {
    const RunOptions *options; /* borrowed */
    char part[REPORT_NAME_SIZE];
    FILE *text; /* stdout, unless the command needs that for something else */
    char subject[REPORT_NAME_SIZE];
    PartRecord record;
    int lock; /* of the folder, or -1 */
    Buffer body;
    FileSet output;
    Buffer undrawn;        /* the names of the plots that gnuplot did not draw, a line each */
    GnuplotStatus trouble; /* and why not */
} Report;

/* Call it before the work, so that a folder that cannot be written, or holds the result of other
 * work, is refused at once. It holds no memory until report_title, and from then on report_finish
 * must follow. */
bool report_open(Report *report, const RunOptions *options, const char *command, Error *error);

/* The first thing to say. Both go to stdout, unless --json was given, and to the page. */
void report_title(Report *report, const char *format, ...) PRINTF_LIKE(2, 3);
void report_say(Report *report, const char *format, ...) PRINTF_LIKE(2, 3);

/* The game and its size, as in "Submarine Hunter, 7 by 7, first to 5". It stands under the heading
 * and under the title of each later plot, and is not printed. */
void report_subject(Report *report, const char *format, ...) PRINTF_LIKE(2, 3);

/* What the run found, in one sentence. It opens the section and the page, and is not printed. */
void report_finding(Report *report, const char *format, ...) PRINTF_LIKE(2, 3);

/* Why the run failed. It leads the part's section and the whole page, and is not printed. A run
 * that has failures but no finding and no data, or that was interrupted, leaves the files of a
 * finished run of the same work in the folder PART_earlier. */
void report_failure(Report *report, const char *format, ...) PRINTF_LIKE(2, 3);

/* These free the table. The first shows it like report_say, and both write it as CSV. */
void report_table(Report *report, const char *name, Table *table);
void report_data(Report *report, const char *name, Table *table);

/* This frees the chart. One without points is left out. A plot links the table of the same name,
 * which must come first. If there is none, its points are written as PART_NAME_points.csv. */
void report_chart(Report *report, const char *name, Chart *chart);
void report_heatmap(Report *report, const char *name, const HeatMap *map);

/* Takes over `html`, a whole page, as PART_NAME.html. Unless `link` is NULL, the section links it
 * with that text. */
void report_page(Report *report, const char *name, Buffer html, const char *link);

/* Keeps other commands from finishing in the folder until this report ends. */
bool report_lock(Report *report, Error *error);

/* Ends a report without writing anything, in place of report_finish. */
void report_discard(Report *report);

/* Takes over `summary`, prints it for --json, publishes the page, and prints any failure. */
ExitStatus report_finish(Report *report, json_t *summary);
