/* The check `dice`: each client gets games of its own. */
#include "bench/check/checks.h"
#include "bench/check/odds.h"
#include "bench/check/probe.h"

enum { SAMPLED_CLIENTS = 12 };

/* How a game began. Its seed does not count: a server may draw that from elsewhere. */
typedef struct {
    int cells;
    Cell at;
    char start_line[EXCERPT_LINE_SIZE];
} GameStart;

static bool observe_start(Probe *probe, GameStart *start)
{
    /* A server that refuses the largest board is judged on the default one. */
    const bool started =
        probe_join(probe) &&
        probe_start(probe, (Request){.kind = REQUEST_NEW, .size = SUBHUNT_MAX_SIZE}) &&
        (probe->in_game || probe_start(probe, (Request){.kind = REQUEST_NEW}));
    if (!started || !probe->in_game) {
        exam_skip_for(probe->exam, CHECK_RULES);
        return false;
    }
    const Reply *reply = &probe->reply;
    start->cells = reply->size * reply->size;
    start->at = reply->at;
    span_copy_printable(probe->line, start->start_line, sizeof start->start_line);
    return true;
}

void check_dice(Exam *exam)
{
    GameStart starts[SAMPLED_CLIENTS];
    int cells = SUBHUNT_MAX_CELLS;
    for (size_t i = 0; i < SAMPLED_CLIENTS; i++) {
        exam->blame = (Blame){.check = CHECK_RULES};
        Probe probe = {.exam = exam, .lenient = true, .perseveres = true};
        const bool started = observe_start(&probe, &starts[i]);
        probe_leave(&probe);
        if (!started) {
            return;
        }
        cells = MIN(cells, starts[i].cells);
    }
    exam->blame = (Blame){
        .check = CHECK_DICE,
        .cause = "the random generator is seeded before fork or from the time in seconds, or does "
                 "not choose the cell",
    };
    for (int i = 0; i < SAMPLED_CLIENTS; i++) {
        int alike = 0;
        exam->dialogue.count = 0;
        for (int j = i; j < SAMPLED_CLIENTS; j++) {
            if (cell_equal(starts[i].at, starts[j].at) && ++alike <= 3) {
                const ShortText line = short_text("client %2d < %s", j + 1, starts[j].start_line);
                excerpt_add(&exam->dialogue, span_of(line.text));
            }
        }
        if (alike >= odds_too_many_alike(SAMPLED_CLIENTS, cells)) {
            exam_fail(exam, "%d of %d clients started on the same cell", alike, SAMPLED_CLIENTS);
            return;
        }
    }
    exam_pass(exam, "the start cells of %d clients differ as much as they should", SAMPLED_CLIENTS);
}
