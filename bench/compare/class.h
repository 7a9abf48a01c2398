/* bench/compare/class.h: compare --entries. Each server is measured by itself, from start to end,
 * so a class may be of any size, and Ctrl-C keeps the rows of those that are done. */
#pragma once

#include "bench/compare/comparison.h"

typedef struct {
    const char *path; /* borrowed */
    Confinement confinement;
} ClassChoice;

/* The comparison gives the plan, and any servers that are to run beside the class. `skipped` names
 * those that are not installed. The report is open, and this finishes it. */
ExitStatus class_compare(const Comparison *given, const ClassChoice *choice, json_t *skipped,
                         Report *report);
