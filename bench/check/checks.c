/* The order of the checks, and the life of the server while they run. */
#include "bench/check/checks.h"

#include "bench/check/probe.h"
#include "cli/seed.h"
#include "os/interrupt.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* The times grow with a patience above the default. Ending the server takes up to 2 s more. */
enum {
    START_SECONDS = 15,
    ALL_CHECKS_SECONDS = 50,
    ASSIGNMENT_SECONDS = 15,
    ROOM_FOR_CLIENTS = 100
};

typedef enum { NEEDS_GREETING, NEEDS_GAME, NEEDS_PROCESSES } CheckNeed;

typedef struct {
    void (*run)(Exam *exam); /* NULL if the step before grades this check too */
    ServerCheck check;
    CheckNeed need;
} CheckStep;

/* A check comes after those whose faults could pass for its own. `dice` is the exception: workers
 * that were forked with one random state deal alike only until they have played different games. */
static const CheckStep steps[] = {
    {check_greeting, CHECK_GREETING, NEEDS_GREETING},
    {check_dice, CHECK_DICE, NEEDS_GREETING},
    {check_rules, CHECK_RULES, NEEDS_GREETING},
    {check_framing, CHECK_FRAMING, NEEDS_GAME},
    {check_hangup, CHECK_HANGUP, NEEDS_GREETING},
    {check_errors, CHECK_ERRORS, NEEDS_GAME},
    {check_chance, CHECK_FAIR, NEEDS_GAME},
    {NULL, CHECK_START, NEEDS_GAME},
    {NULL, CHECK_HONEST, NEEDS_GAME},
    {check_strategy, CHECK_STRATEGY, NEEDS_GAME},
    {check_forks, CHECK_FORKS, NEEDS_PROCESSES},
    {check_concurrent, CHECK_CONCURRENT, NEEDS_GREETING},
    {check_rude, CHECK_RUDE, NEEDS_GAME},
    {check_zombies, CHECK_ZOMBIES, NEEDS_PROCESSES},
    {check_leaks, CHECK_LEAKS, NEEDS_PROCESSES},
};
static_assert(COUNT_OF(steps) == ALL_CHECKS, "every check needs a step");

static bool is_sandboxed(const Exam *exam)
{
    return exam->plan.program->entry && launch_has_sandbox(exam->plan.program->entry);
}

/* A server in the sandbox has ports of its own. Any other waits for its turn, and that wait is not
 * taken from its time. */
static bool launch(Exam *exam, pthread_mutex_t *launching, Error *error)
{
    const double seconds = fmin(exam_stretch(exam, START_SECONDS), -clock_seconds_since(exam->end));
    const ServerPlan plan = {.program = exam->plan.program,
                             .start_seconds = fmax(seconds, 1),
                             .clients = ROOM_FOR_CLIENTS,
                             .seed = exam->plan.seed};
    const bool shares_ports = !is_sandboxed(exam);
    const Nanoseconds queued = clock_now();
    if (shares_ports) {
        pthread_mutex_lock(launching);
    }
    exam->end += clock_now() - queued;
    const Nanoseconds deadline = clock_after(plan.start_seconds);
    exam->launched = server_launch(&exam->server, &plan, error);
    exam->late_to_start |=
        !exam->launched && exam->server.other_port == 0 && clock_now() >= deadline;
    if (shares_ports) {
        pthread_mutex_unlock(launching);
    }
    /* One that was never stopped was never run, and that is our failure. */
    if (!exam->launched && !exam->server.stopped) {
        exam_abandon(exam, error->text);
    }
    return exam->launched;
}

/* The sandbox answers a call that it denies with ENOSYS, which perror and Python spell out. */
static bool met_denied_call(const Exam *exam)
{
    static const char *const signs[] = {"Function not implemented", "shmget", "semget", "msgget"};
    const Excerpt *log = &exam->server.last_lines;
    bool met = false;
    for (int line = 0; line < log->count; line++) {
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            met |= strstr(log->lines[line], signs[i]) != NULL;
        }
    }
    return met && is_sandboxed(exam);
}

static void attach_log(const Exam *exam, CheckOutcome *failure)
{
    failure->finding.log = exam->server.last_lines;
    if (met_denied_call(exam)) {
        failure->cause = "it uses System V IPC (shmget, semget or msgget) or another call that the "
                         "sandbox denies. Processes can share memory through mmap with MAP_SHARED "
                         "| MAP_ANONYMOUS before the fork, or talk through pipes";
    }
}

static const char *why_it_did_not_start(const Exam *exam)
{
    if (exam->server.process.excess != EXCESS_NONE) {
        return NULL;
    }
    if (exam->server.bytes_swapped) {
        return "htons is missing from the port that it binds, whose two bytes are swapped";
    }
    if (exam->server.other_port > 0) {
        return "the port is written into the program. It differs from run to run, so read it from "
               "the variable PORT, as with atoi(getenv(\"PORT\"))";
    }
    if (!exam->plan.program->entry) {
        return "the command is wrong, or it does not take its port from PORT";
    }
    return is_sandboxed(exam) && !exam->late_to_start
               ? "it fails before it listens. It may want an argument in place of the variable "
                 "PORT, or what the sandbox lacks: the network, your files, and System V IPC such "
                 "as shmget"
               : "it fails or waits before it listens, or does not take its port from the variable "
                 "PORT";
}

static bool start(Exam *exam, pthread_mutex_t *launching)
{
    exam->blame = (Blame){.check = CHECK_GREETING};
    if (exam->plan.obstacle) {
        return exam_fail(exam, "it cannot start: %s", exam->plan.obstacle);
    }
    Error error;
    if (!exam->plan.program || launch(exam, launching, &error)) {
        return true;
    }
    exam->blame.cause = why_it_did_not_start(exam);
    exam_fail_with(exam, exam->late_to_start ? SYMPTOM_LATE : SYMPTOM_WRONG, "%s", error.text);
    if (exam->new_failure) {
        attach_log(exam, exam->new_failure);
    }
    return false;
}

static bool has_dropped_a_client(const Exam *exam)
{
    return exam->launched && exam->new_failure && exam->new_failure->symptom == SYMPTOM_DROPPED;
}

/* If the server has died, the failure that this led to says how. */
static void stop(Exam *exam)
{
    if (!exam->launched) {
        return;
    }
    /* A wrapper outlives its server for a moment. */
    CheckOutcome *failure = exam->new_failure;
    const bool died = failure && process_wait(&exam->server.process, exam_brief_deadline(exam));
    const int status = server_stop(&exam->server);
    if (died || (failure && failure->symptom == SYMPTOM_DROPPED)) {
        attach_log(exam, failure);
    }
    exam->launched = false;
    if (died) {
        error_set(&failure->finding.detail, "%s The server %s.", failure->finding.detail.text,
                  server_describe_end(&exam->server, exam->plan.program, status).text);
    }
}

/* A failure may have killed or stuck the server. This looks, and blames nobody. */
static bool still_greets(Exam *exam)
{
    exam->blame = (Blame){.check = exam->running, .covers_greeting = true};
    const CheckOutcome kept = exam->outcomes[exam->running];
    CheckOutcome *const failure = exam->new_failure;
    const bool greeted = probe_visit(exam);
    exam->new_failure = failure;
    exam->outcomes[exam->running] = kept;
    return greeted;
}

/* Its stderr can be read only once it has been stopped, so a crash too means a new start. */
static bool revive(Exam *exam, pthread_mutex_t *launching)
{
    if (!has_dropped_a_client(exam) && still_greets(exam)) {
        return true;
    }
    stop(exam);
    Error ignored;
    return exam->plan.program && clock_now() < exam->end && launch(exam, launching, &ignored);
}

/* The least that the other checks need of a server that breaks the rules. */
static bool plays_at_all(Exam *exam)
{
    exam->blame = (Blame){.check = CHECK_RULES};
    Probe probe = {.exam = exam};
    const bool plays = probe_join(&probe) && probe_be_in_game(&probe, 0) &&
                       probe_play(&probe, action_fire((Cell){1, 2})) && probe_surrender(&probe);
    probe_leave(&probe);
    return plays;
}

static void run_step(Exam *exam, const CheckStep *step)
{
    if (step->need == NEEDS_GAME && exam_failed(exam, CHECK_RULES) &&
        (exam->cannot_play || !plays_at_all(exam))) {
        exam->cannot_play = true;
        exam_skip_for(exam, CHECK_RULES);
    } else if (step->run) {
        exam->blame = (Blame){.check = step->check};
        exam->dialogue.count = 0;
        step->run(exam);
    }
}

void checks_run(Exam *exam, pthread_mutex_t *launching)
{
    /* A stranger's server could guess the seed, and so foresee our shots. Our own gets that seed,
     * and deals its clients the streams from 0 up. */
    const bool is_ours = exam->plan.program && exam->plan.program->executable;
    exam->rng = rng_stream(is_ours ? exam->plan.seed : seed_secret(), UINT64_MAX);
    exam->end = clock_after(
        exam_stretch(exam, ALL_CHECKS_SECONDS + (exam->plan.assignment ? ASSIGNMENT_SECONDS : 0)));
    bool serving = interrupt_seen() ? exam_abandon(exam, "interrupted") : start(exam, launching);
    ServerCheck last_run = CHECK_GREETING;
    for (const CheckStep *step = steps; step < steps + ALL_CHECKS; step++) {
        if (step->check >= exam_checks(exam)) {
            continue;
        }
        exam->running = step->check;
        exam->new_failure = NULL;
        if (interrupt_seen() || exam->abandoned) {
            exam_abandon(exam, "interrupted");
        } else if (step->need == NEEDS_PROCESSES && !exam->plan.program) {
            exam_excuse(exam, "its processes cannot be seen with --connect");
        } else if (clock_now() >= exam->end) {
            exam_run_out_of_time(exam);
        } else if (!serving && last_run == CHECK_GREETING) {
            exam_skip_for(exam, CHECK_GREETING);
        } else if (!serving) {
            exam_skip(exam, "the server stopped serving during `%s`", check_name(last_run));
        } else if (exam_grade(exam, step->check) == GRADE_NONE) {
            last_run = step->check;
            run_step(exam, step);
            serving = exam_grade(exam, step->check) == GRADE_PASS ||
                      (exam->says_hello && revive(exam, launching));
        }
        if (!serving) {
            stop(exam);
        }
    }
    stop(exam);
}
