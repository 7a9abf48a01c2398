/* The statistical checks, `dice` and `fair`. */
#include "bench/check/checks.h"
#include "bench/check/odds.h"
#include "bench/check/probe.h"

#include <string.h>

enum { SAMPLED_CLIENTS = 12, SHOTS = 2000 };

/* A slow server gets the longer time only for as many shots as can tell anything at all. */
enum { SHOOTING_SECONDS = 3, LONGEST_SHOOTING_SECONDS = 7 };

/* How a game began. Its seed does not count: a server may draw that from elsewhere. */
typedef struct {
    int cells;
    Cell at;
    char start_line[EXCERPT_LINE_SIZE];
} GameStart;

static bool observe_start(Probe *probe, GameStart *start)
{
    if (!probe_join(probe) || !probe_be_in_game(probe, SUBHUNT_MAX_SIZE)) {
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
        Probe probe = {.exam = exam, .lenient = true};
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

/* A shot at a random cell hits 1 time in `cells`, wherever the foe is and however it plays. */
typedef struct {
    int size;
    int shots;
    int hits;
    bool possible[SUBHUNT_MAX_CELLS]; /* where the replies of this game allow the foe to be */
    Excerpt impossible;               /* the dialogue when they first allowed no cell */
} Salvo;

static bool is_a_step_from(const bool *cells, Cell cell, int size)
{
    const Steps steps = steps_from(cell, size);
    bool near = false;
    for (int i = 0; i < steps.count; i++) {
        near |= cells[cell_index(cell_step(cell, steps.items[i]), size)];
    }
    return near;
}

/* False if no cell is left. */
static bool track_foe(Salvo *salvo, Cell target, const Reply *reply)
{
    const int size = salvo->size;
    bool before[SUBHUNT_MAX_CELLS] = {false};
    bool anywhere = false;
    for (int i = 0; i < size * size; i++) {
        before[i] =
            salvo->possible[i] && (i == cell_index(target, size)) == (reply->you == EVENT_HIT);
        anywhere |= before[i];
    }
    for (int i = 0; i < size * size; i++) {
        salvo->possible[i] = reply->foe.kind == EVENT_MOVED
                                 ? is_a_step_from(before, cell_at_index(i, size), size)
                                 : before[i];
    }
    return anywhere;
}

static bool shoot(Probe *probe, Salvo *salvo)
{
    Exam *exam = probe->exam;
    if (!probe->in_game) {
        /* Also once `rules` has failed: on a larger board the shots tell too little, and the
         * fault may be in how a game ends. */
        const Request small = {.kind = REQUEST_NEW,
                               .size = SUBHUNT_MIN_SIZE,
                               .win = exam->refuses_long_games ? 0 : SUBHUNT_MAX_WIN};
        if (!probe_start(probe, small)) {
            return false;
        }
        salvo->size = probe->view.rules.size;
        memset(salvo->possible, true, sizeof salvo->possible);
    }
    const Cell target = cell_random(salvo->size, &exam->rng);
    if (!probe_play(probe, action_fire(target))) {
        return false;
    }
    salvo->shots++;
    salvo->hits += probe->reply.you == EVENT_HIT;
    if (!track_foe(salvo, target, &probe->reply) && salvo->impossible.count == 0) {
        salvo->impossible = exam->dialogue;
    }
    return true;
}

static bool is_unfair(const Salvo *salvo, int hits)
{
    return odds_refute_fair_hits(salvo->shots, hits, salvo->size * salvo->size);
}

static void judge_salvo(Exam *exam, const Salvo *salvo)
{
    const ShortText count =
        short_text("%d of %d random shots hit on a board of %d by %d, where chance gives about %d",
                   salvo->hits, salvo->shots, salvo->size, salvo->size,
                   salvo->shots / (salvo->size * salvo->size));
    if (is_unfair(salvo, salvo->hits)) {
        exam->blame = (Blame){
            .check = exam_rules_or_running(exam),
            .cause = "the sub is off the board, dodges a shot that it has seen, or the test for a "
                     "hit compares the wrong numbers",
        };
        exam_fail(exam, "%s", count.text);
        return;
    }
    if (salvo->size != SUBHUNT_MIN_SIZE) {
        exam_skip(exam, "it cannot be judged until `rules` passes");
        return;
    }
    if (!is_unfair(salvo, 0)) {
        exam_skip(exam, "it answered only %d shots in %d s, which is too few to tell", salvo->shots,
                  LONGEST_SHOOTING_SECONDS);
        exam->outcomes[CHECK_FAIR].symptom = SYMPTOM_LATE;
        return;
    }
    exam_pass(exam, "%s", count.text);
    /* An unfair sub is in impossible places too, so this counts only now, and against `rules`. */
    if (salvo->impossible.count > 0) {
        exam->dialogue = salvo->impossible;
        exam->blame.cause = "the foe moves without saying so, or by more than one step, or "
                            "says that it has moved when it walks into the edge";
        exam_fail(exam, "no path of the foe fits the hits and misses of one game");
    }
}

void check_fair(Exam *exam)
{
    exam->blame = (Blame){.check = CHECK_RULES};
    const Nanoseconds start = clock_now();
    Salvo salvo = {.size = SUBHUNT_MIN_SIZE};
    Probe probe = {.exam = exam};
    bool sound = probe_join(&probe) && shoot(&probe, &salvo);
    while (sound && salvo.shots < SHOTS && !is_unfair(&salvo, salvo.hits) &&
           clock_seconds_since(start) <
               (is_unfair(&salvo, 0) ? SHOOTING_SECONDS : LONGEST_SHOOTING_SECONDS)) {
        sound = shoot(&probe, &salvo);
    }
    if (sound) {
        judge_salvo(exam, &salvo);
    }
    probe_leave(&probe);
}
