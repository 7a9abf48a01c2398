#include "bench/check/exam.h"

#include "os/interrupt.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>

enum { BRIEF_WAITS_IN_PATIENCE = 10 };

const char *check_name(ServerCheck check)
{
    static const char *const names[] = {"greeting", "rules", "errors", "framing", "concurrent",
                                        "dice",     "fair",  "hangup", "rude",    "zombies",
                                        "leaks",    "start", "honest", "forks",   "strategy"};
    static_assert(COUNT_OF(names) == ALL_CHECKS, "every check needs a name");
    return names[check];
}

ServerCheck exam_checks(const Exam *exam)
{
    return exam->plan.assignment ? ALL_CHECKS : SERVER_CHECKS;
}

bool exam_counts(const Exam *exam, ServerCheck check)
{
    return check < exam_checks(exam) && !exam->outcomes[check].excused;
}

Finding exam_finding(const Exam *exam, ServerCheck check)
{
    const CheckOutcome *outcome = &exam->outcomes[check];
    Finding finding = outcome->finding;
    text_append(finding.name, sizeof finding.name, "%s", check_name(check));
    Error *advice = &finding.advice;
    if (outcome->cause) {
        error_set(advice, "The usual cause: %s.", outcome->cause);
    }
    if (finding.grade == GRADE_FAIL && outcome->symptom == SYMPTOM_LATE) {
        error_set(advice, "%s%sIf the machine was busy, try a longer --timeout, with --jobs 1.",
                  advice->text, outcome->cause ? " " : "");
    }
    return finding;
}

Grade exam_grade(const Exam *exam, ServerCheck check)
{
    return exam->outcomes[check].finding.grade;
}

bool exam_failed(const Exam *exam, ServerCheck check)
{
    return exam_grade(exam, check) == GRADE_FAIL;
}

int exam_count(const Exam *exam, Grade grade)
{
    int count = 0;
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        count += exam_grade(exam, check) == grade;
    }
    return count;
}

bool exam_was_late(const Exam *exam)
{
    bool late = exam->late_to_start;
    for (size_t i = 0; i < ALL_CHECKS; i++) {
        late |= exam->outcomes[i].symptom == SYMPTOM_LATE;
    }
    return late;
}

Nanoseconds exam_deadline(const Exam *exam)
{
    return MIN(clock_after(exam->plan.patience), exam->end);
}

Nanoseconds exam_brief_deadline(const Exam *exam)
{
    return MIN(clock_after(exam->plan.patience / BRIEF_WAITS_IN_PATIENCE), exam->end);
}

double exam_stretch(const Exam *exam, double seconds)
{
    return seconds * fmax(1, exam->plan.patience / CHECKS_DEFAULT_PATIENCE_SECONDS);
}

ServerCheck exam_rules_or_running(const Exam *exam)
{
    return exam_failed(exam, CHECK_RULES) ? CHECK_RULES : exam->running;
}

static void set_grade(CheckOutcome *outcome, Grade grade, const char *text)
{
    *outcome = (CheckOutcome){.finding.grade = grade};
    error_set(&outcome->finding.detail, "%c%s.", toupper((unsigned char)text[0]), text + 1);
}

static void grade_running(Exam *exam, Grade grade, const char *text)
{
    if (exam_grade(exam, exam->running) == GRADE_NONE) {
        set_grade(&exam->outcomes[exam->running], grade, text);
    }
}

bool exam_excuse(Exam *exam, const char *reason)
{
    if (exam_grade(exam, exam->running) == GRADE_NONE) {
        grade_running(exam, GRADE_SKIP, reason);
        exam->outcomes[exam->running].excused = true;
    }
    return false;
}

bool exam_abandon(Exam *exam, const char *trouble)
{
    if (!exam->abandoned) {
        exam->abandoned = true;
        error_set(&exam->trouble, "%s", trouble);
    }
    return exam_excuse(exam, exam->trouble.text);
}

void exam_pass(Exam *exam, const char *format, ...)
{
    Error text;
    FORWARD_FORMAT(format, error_vset, &text);
    grade_running(exam, GRADE_PASS, text.text);
}

bool exam_skip(Exam *exam, const char *format, ...)
{
    Error text;
    FORWARD_FORMAT(format, error_vset, &text);
    grade_running(exam, GRADE_SKIP, text.text);
    return false;
}

bool exam_skip_for(Exam *exam, ServerCheck failed)
{
    return exam_skip(exam, "it cannot be judged until `%s` passes", check_name(failed));
}

bool exam_skip_as_slow(Exam *exam, int requests, double seconds)
{
    exam_skip(exam,
              "it answered only %d requests in %.0f s, which is too few to tell; a longer "
              "--timeout gives it more time",
              requests, seconds);
    exam->outcomes[exam->running].symptom = SYMPTOM_LATE;
    return false;
}

bool exam_run_out_of_time(Exam *exam)
{
    CheckOutcome *outcome = &exam->outcomes[exam->running];
    if (outcome->finding.grade == GRADE_NONE) {
        set_grade(outcome, exam_count(exam, GRADE_FAIL) > 0 ? GRADE_SKIP : GRADE_FAIL,
                  "the time for all checks of this server ran out before this one was done");
        outcome->symptom = SYMPTOM_LATE;
    }
    return false;
}

static void record_failure(Exam *exam, Symptom symptom, Error text)
{
    const Blame *blame = &exam->blame;
    if (exam_failed(exam, blame->check)) {
        return;
    }
    if (blame->situation) {
        error_set(&text, "%s, %s", blame->situation, text.text);
    }
    CheckOutcome *outcome = &exam->outcomes[blame->check];
    set_grade(outcome, GRADE_FAIL, text.text);
    outcome->symptom = symptom;
    outcome->cause = blame->cause;
    outcome->finding.dialogue = exam->dialogue;
    exam->new_failure = outcome;
}

void exam_note_failure(Exam *exam, const char *format, ...)
{
    Error text;
    FORWARD_FORMAT(format, error_vset, &text);
    record_failure(exam, SYMPTOM_WRONG, text);
}

static bool fail_by_blame(Exam *exam, Symptom symptom, Error text)
{
    if (interrupt_seen() || exam->abandoned) {
        return exam_abandon(exam, "interrupted");
    }
    if (clock_now() >= exam->end) {
        return exam_run_out_of_time(exam);
    }
    record_failure(exam, symptom, text);
    return exam_skip_for(exam, exam->blame.check);
}

bool exam_fail(Exam *exam, const char *format, ...)
{
    Error text;
    FORWARD_FORMAT(format, error_vset, &text);
    return fail_by_blame(exam, SYMPTOM_WRONG, text);
}

bool exam_fail_with(Exam *exam, Symptom symptom, const char *format, ...)
{
    Error text;
    FORWARD_FORMAT(format, error_vset, &text);
    return fail_by_blame(exam, symptom, text);
}
