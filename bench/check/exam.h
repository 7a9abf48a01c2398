/* bench/check/exam.h: the checking of one server, and what each check has found so far.
 *
 * One fault should fail one check. So before a check does something, it names the check that is to
 * blame if that goes wrong. If this is another one, that one fails, and the running one is skipped.
 */
#pragma once

#include "base/rng.h"
#include "bench/servers/server.h"
#include "os/net/endpoint.h"
#include "report/finding.h"

enum { CHECKS_DEFAULT_PATIENCE_SECONDS = 3 };

/* In the order of the report. */
typedef enum {
    CHECK_GREETING,
    CHECK_RULES,
    CHECK_ERRORS,
    CHECK_FRAMING,
    CHECK_CONCURRENT,
    CHECK_DICE,
    CHECK_FAIR,
    CHECK_HANGUP,
    CHECK_RUDE,
    CHECK_ZOMBIES,
    CHECK_LEAKS,
    CHECK_START,
    CHECK_HONEST,
    SERVER_CHECKS, /* Those above are for any server, and those below for the assignment. */
    CHECK_FORKS = SERVER_CHECKS,
    CHECK_STRATEGY,
    ALL_CHECKS,
} ServerCheck;

/* What each check is worth in the mark: see weights.h. */
typedef struct {
    int of[ALL_CHECKS];
    bool given[ALL_CHECKS]; /* by --weights */
} CheckWeights;

typedef enum {
    SYMPTOM_WRONG,   /* it did something that it must not */
    SYMPTOM_LATE,    /* a wait ran out, for which a busy machine may be to blame */
    SYMPTOM_DROPPED, /* it hung up in place of a reply, as after a crash */
} Symptom;

typedef struct {
    Finding finding; /* without the name and the advice, which exam_finding adds */
    Symptom symptom;
    const char *cause; /* the usual one, or NULL */
    bool excused;      /* it was skipped through no fault of the server */
} CheckOutcome;

/* Who is to blame for the next thing that goes wrong. The strings must last. */
typedef struct {
    ServerCheck check;
    const char *situation; /* as in "With CRLF at the end of each line"; may be NULL */
    const char *cause;     /* may be NULL */
    bool covers_greeting;  /* otherwise a client that is not greeted counts against `greeting` */
} Blame;

/* What is to be checked, and how. */
typedef struct {
    const char *name;             /* borrowed */
    const ServerProgram *program; /* borrowed; NULL for the running server at `endpoint` */
    Endpoint endpoint;
    const char *obstacle; /* borrowed: why it cannot even be started, or NULL */
    double patience;      /* the seconds for any one reply */
    bool assignment;      /* `forks` and `strategy` are checked too */
    CheckWeights weights;
    uint64_t seed; /* for a server of the catalog; any other meets dice that are never shown */
} ExamPlan;

/* Set the plan, zero the rest, and call checks_run. */
typedef struct {
    ExamPlan plan;

    CheckOutcome outcomes[ALL_CHECKS];
    bool has_run;   /* for the caller to set */
    bool abandoned; /* for Ctrl-C or a failure of our own, which `trouble` names */
    Error trouble;

    Server server;
    bool launched;
    bool late_to_start;
    Address address; /* of `endpoint`; zeroed until that has been reached */
    Nanoseconds end; /* of the time for all checks */
    Rng rng;
    ServerCheck running;
    Blame blame;
    CheckOutcome *new_failure; /* the one that the running check has found, or NULL */
    Excerpt dialogue;
    int clients_open;
    bool says_hello;   /* so it is worth going on with, even if the rest of that line is wrong */
    bool ignores_quit; /* so it is not worth waiting for BYE again */
    bool cannot_play;  /* not even with any reply of the right kind allowed */
} Exam;

const char *check_name(ServerCheck check);

/* The exam has the checks below this one. Any others keep GRADE_NONE. */
ServerCheck exam_checks(const Exam *exam);

/* Whether the check counts towards the mark. A skip does, unless it is we who caused it. */
bool exam_counts(const Exam *exam, ServerCheck check);

Finding exam_finding(const Exam *exam, ServerCheck check);
Grade exam_grade(const Exam *exam, ServerCheck check);
bool exam_failed(const Exam *exam, ServerCheck check);
int exam_count(const Exam *exam, Grade grade);

/* Whether any grade rests on a wait that ran out. */
bool exam_was_late(const Exam *exam);

/* When a wait that starts now is over. A brief one is for what need not come at all. */
Nanoseconds exam_deadline(const Exam *exam);
Nanoseconds exam_brief_deadline(const Exam *exam);

/* A limit on time, which grows with a patience above the default. */
double exam_stretch(const Exam *exam, double seconds);

/* For steps that take a sound game for granted: `rules` if that has failed, or else the running
 * check. */
ServerCheck exam_rules_or_running(const Exam *exam);

/* These grade the running check, unless it has a grade. All but the first return false, so that a
 * step can end with `return exam_fail(...)`. The text of a failure follows the situation. */
void exam_pass(Exam *exam, const char *format, ...) PRINTF_LIKE(2, 3);
bool exam_skip(Exam *exam, const char *format, ...) PRINTF_LIKE(2, 3);
bool exam_excuse(Exam *exam, const char *reason); /* a skip that the server has not caused */
bool exam_skip_for(Exam *exam, ServerCheck failed);
bool exam_skip_as_slow(Exam *exam, int requests, double seconds);
bool exam_fail(Exam *exam, const char *format, ...) PRINTF_LIKE(2, 3);
bool exam_fail_with(Exam *exam, Symptom symptom, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fails the check that is to blame, and leaves the running one to go on. */
void exam_note_failure(Exam *exam, const char *format, ...) PRINTF_LIKE(2, 3);

/* A wait that was cut short shows no fault, so this skips the running check. But a server must not
 * pass by being slow, so it fails the check if no other has failed. */
bool exam_run_out_of_time(Exam *exam);

/* Gives up, and holds nothing more against the server. */
bool exam_abandon(Exam *exam, const char *trouble);
