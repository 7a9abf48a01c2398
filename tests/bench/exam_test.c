#include "bench/check/exam.h"
#include "tests/support/expect.h"

Test(exam, running_out_of_time_fails_once_and_guesses_no_cause)
{
    Exam exam = {.running = CHECK_FAIR, .blame = {.check = CHECK_RULES, .cause = "a guess"}};
    cr_expect_not(exam_was_late(&exam));
    exam_fail(&exam, "no reply came");
    cr_expect(exam_failed(&exam, CHECK_FAIR));
    cr_expect(exam_was_late(&exam));
    cr_expect_eq(occurrences(exam_finding(&exam, CHECK_FAIR).advice.text, "a guess"), 0);
    expect_contains(exam_finding(&exam, CHECK_FAIR).detail.text, "The time for all checks");

    exam.running = CHECK_RUDE;
    exam_run_out_of_time(&exam);
    cr_expect_eq(exam_grade(&exam, CHECK_RUDE), GRADE_SKIP);
    cr_expect_eq(exam_count(&exam, GRADE_FAIL), 1);
}
