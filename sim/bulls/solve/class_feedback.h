/* sim/bulls/solve/class_feedback.h: the page that goes back to the author of a guesser. */
#pragma once

#include "bulls/rules.h"
#include "report/handback.h"

/* What is the same for every student. */
typedef struct {
    BullsRules rules;
    double optimum; /* a mean, or NAN if it was not proven */
    int move_ms;
} ClassFacts;

/* What the means are measured against, and how sure that is, in whole sentences. */
Error class_describe_yardstick(const ClassFacts *facts);

/* A FeedbackWriter, whose context is the ClassFacts. */
void class_feedback_write(Feedback *feedback);
