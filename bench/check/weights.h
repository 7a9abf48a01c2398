/* bench/check/weights.h: what each check is worth, and the mark that follows. */
#pragma once

#include "bench/check/exam.h"
#include "cli/option.h"

typedef struct {
    int of[ALL_CHECKS];
} Weights;

Weights weights_default(void);

/* --weights CHECK=N,... changes the checks that it names, and leaves the others. */
Option weights_option(Weights *weights);

/* 100 times the weight passed over the weight counted (exam_counts). NAN if none is counted. */
double weights_mark(const Weights *weights, const Exam *exam);
