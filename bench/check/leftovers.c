/* The checks of what clients leave behind, `zombies` and `leaks`. Both look at growth, so a pool,
 * a wrapper and whatever else is there for any number of clients do not count. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"
#include "os/interrupt.h"

enum {
    CROWDS = 2,
    CROWD_SIZE = 12,
    /* A server that reaps whenever it accepts always has the last child or two as zombies. */
    ZOMBIES_LET_OFF = 2,
    BATCH = 16,
    GROWTH_LET_OFF = 3,
    /* Enough for each worker of a large pool to have opened what it opens for its first client. */
    WARMING_CLIENTS = 300,
    WARMING_PATIENCES = 3,
    LOOK_MS = 50,
};

/* Children that end at once raise one SIGCHLD between them. The crowd is as large as the server has
 * room for. */
static bool crowd_leaves(Exam *exam, int *clients)
{
    Probe crowd[CROWD_SIZE];
    int count = 0;
    bool connected = true;
    for (bool room = true; room && count < CROWD_SIZE; count++) {
        crowd[count] = (Probe){.exam = exam};
        connected = probe_connect(&crowd[count]);
        room = connected && probe_listen(&crowd[count], exam_brief_deadline(exam)) == CHANNEL_OK;
    }
    for (int i = 0; i < count; i++) {
        probe_say_quit(&crowd[i]);
    }
    for (int i = 0; i < count; i++) {
        probe_leave(&crowd[i]);
    }
    *clients += count;
    return connected;
}

void check_zombies(Exam *exam)
{
    const int before = server_stats(&exam->server).zombies;
    int clients = 0;
    for (int i = 0; i < CROWDS; i++) {
        if (!crowd_leaves(exam, &clients)) {
            return;
        }
    }
    /* Two good looks in a row, since at the first the children may not have ended yet. */
    int zombies = 0;
    int good_looks = 0;
    for (const Nanoseconds deadline = exam_deadline(exam);
         good_looks < 2 && (good_looks > 0 || clock_now() < deadline); clients++) {
        if (!probe_visit(exam)) {
            return;
        }
        clock_sleep(LOOK_MS * MILLISECOND);
        zombies = server_stats(&exam->server).zombies - before;
        good_looks = zombies <= ZOMBIES_LET_OFF ? good_looks + 1 : 0;
    }
    if (good_looks > 0) {
        exam_pass(exam, "zombies did not pile up while %d clients came and went", clients);
        return;
    }
    exam->dialogue.count = 0;
    exam->blame.cause = "the parent does not call waitpid in a loop when SIGCHLD comes";
    exam_fail_with(exam, SYMPTOM_LATE, "%d clients came and went, and left %d more zombies",
                   clients, zombies);
}

typedef struct {
    int processes;
    int descriptors;
} Growth;

static bool is_leak(Growth growth)
{
    return growth.processes > GROWTH_LET_OFF || growth.descriptors > GROWTH_LET_OFF;
}

/* Half of them vanish, if the server is known to survive that. */
static bool batch_leaves(Exam *exam)
{
    bool served = true;
    for (int i = 0; served && i < BATCH; i++) {
        Probe probe = {.exam = exam};
        served = probe_join(&probe) &&
                 (exam->cannot_play || probe_be_in_game(&probe, SUBHUNT_DEFAULT_SIZE));
        if (i % 2 == 1 && exam_grade(exam, CHECK_RUDE) == GRADE_PASS) {
            probe_vanish(&probe, i % 4 == 1);
        }
        probe_leave(&probe);
    }
    return served;
}

/* What earlier clients still hold would hide a leak of the same size. */
static ProcessStats settled_stats(const Exam *exam)
{
    const Nanoseconds deadline = exam_deadline(exam);
    ProcessStats stats = server_stats(&exam->server);
    for (int earlier = INT_MAX; stats.descriptors < earlier && clock_now() < deadline;) {
        earlier = stats.descriptors;
        clock_sleep(LOOK_MS * MILLISECOND);
        stats = server_stats(&exam->server);
    }
    return stats;
}

/* What a batch of clients leaves, once the server has had the time to tidy up. */
static bool measure_growth(Exam *exam, Nanoseconds (*wait)(const Exam *exam), Growth *growth)
{
    const ProcessStats before = settled_stats(exam);
    if (before.descriptors == 0) {
        return exam_skip(exam, "we may not look into its processes");
    }
    if (!batch_leaves(exam)) {
        return false;
    }
    const Nanoseconds deadline = wait(exam);
    do {
        clock_sleep(LOOK_MS * MILLISECOND);
        const ProcessStats now = server_stats(&exam->server);
        *growth = (Growth){now.processes - before.processes, now.descriptors - before.descriptors};
    } while (is_leak(*growth) && clock_now() < deadline && !interrupt_seen());
    return true;
}

static bool warm_up(Exam *exam)
{
    const Nanoseconds enough = clock_after(WARMING_PATIENCES * exam->plan.patience);
    bool served = true;
    for (int clients = 0; served && clients < WARMING_CLIENTS && clock_now() < enough;
         clients += BATCH) {
        served = batch_leaves(exam);
    }
    return served;
}

void check_leaks(Exam *exam)
{
    /* A socket that is never closed is also a leak, but it is one fault. A client that is not
     * served shows no leak, so only a count is held against this check. */
    const bool holds_sockets = exam_failed(exam, CHECK_HANGUP);
    exam->blame = (Blame){.check = holds_sockets ? CHECK_HANGUP : CHECK_RULES,
                          .covers_greeting = holds_sockets};
    Growth growth = {0};
    if (!measure_growth(exam, exam_brief_deadline, &growth)) {
        return;
    }
    /* Growth counts only if it goes on. Processes that stay may spin, so they get no warm-up. */
    if (is_leak(growth) && !holds_sockets) {
        const bool warm = growth.processes > GROWTH_LET_OFF || warm_up(exam);
        if (!warm || !measure_growth(exam, exam_deadline, &growth)) {
            return;
        }
    }
    if (!is_leak(growth)) {
        exam_pass(exam, "descriptors and processes did not pile up while %d clients came and went",
                  BATCH);
        return;
    }
    const bool processes = growth.processes > GROWTH_LET_OFF;
    exam->blame.check = holds_sockets ? CHECK_HANGUP : CHECK_LEAKS;
    exam->blame.cause =
        processes
            ? "a child does not exit when its client has gone, or goes back into the accept loop"
            : "a socket or file of each client is not closed on every path, in every process";
    exam->dialogue.count = 0;
    exam_fail_with(exam, SYMPTOM_LATE, "%d clients came and went, and left it with %d more %s",
                   BATCH, processes ? growth.processes : growth.descriptors,
                   processes ? "processes" : "descriptors");
}
