/* bench/check/weights.h: what each check is worth, and the mark that follows. */
#pragma once

#include "bench/check/exam.h"
#include "cli/option.h"

CheckWeights weights_default(void);

/* --weights CHECK=N,... changes the checks that it names, and leaves the others. */
Option weights_option(CheckWeights *weights);

/* Refuses a weight for a check that will not run, and weights that leave nothing to earn. */
bool weights_check(const CheckWeights *weights, bool assignment, Error *error);

/* 100 times the weight passed over the weight counted (exam_counts). NAN if none is counted. */
double weights_mark(const Exam *exam);

/* The same for the `checks` of a stored row that has no mark. Only those that it has are counted.
 */
double weights_mark_stored(const CheckWeights *weights, const json_t *checks);

/* A new object with the weight of each check of the exam, by name. Marks can be compared only if
 * these are equal. */
json_t *weights_to_json(const Exam *exam);
