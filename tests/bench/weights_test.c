#include "bench/check/weights.h"

#include <criterion/criterion.h>

Test(weights, a_skip_earns_nothing_and_is_counted_unless_we_caused_it)
{
    static Exam exam;
    exam.plan = (ExamPlan){.assignment = true, .weights = weights_default()};
    exam.running = CHECK_CONCURRENT;
    exam_skip(&exam, "busy");
    exam.running = CHECK_FORKS;
    exam_excuse(&exam, "unseen");
    for (exam.running = CHECK_GREETING; exam.running < ALL_CHECKS; exam.running++) {
        exam_pass(&exam, "fine");
    }
    cr_expect_float_eq(weights_mark(&exam), 100.0 * 90 / 115, 1e-9);
}

Test(weights, a_stored_row_is_marked_by_the_checks_that_it_has)
{
    json_t *checks =
        json_loads("[{\"name\": \"rules\", \"result\": \"pass\", \"detail\": \"Fine.\"},"
                   " {\"name\": \"dice\", \"result\": \"skip\", \"detail\": \"It stopped.\"},"
                   " {\"name\": \"leaks\", \"result\": \"skip\","
                   "  \"detail\": \"Its processes cannot be seen with --connect.\"}]",
                   0, NULL);
    const CheckWeights weights = weights_default();
    cr_expect_eq(weights_mark_stored(&weights, checks), 80);
    json_decref(checks);
}
