/* The check `rules`: random legal games, with every reply held against the rules. The replies
 * in the many games of chance.c count too. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"

/* A slow server gets fewer and shorter games, but each kind of NEW. */
enum { GAMES = 48, MOST_TURNS = 40, FEWEST_TURNS = 2, PLAYING_SECONDS = 2 };

/* The small boards bring wins and losses, and the large one numbers of two digits. */
static const Request openings[] = {
    {.kind = REQUEST_NEW},
    {.kind = REQUEST_NEW, .size = SUBHUNT_MIN_SIZE, .win = SUBHUNT_MIN_WIN},
    {.kind = REQUEST_NEW, .size = SUBHUNT_MAX_SIZE, .win = SUBHUNT_MAX_WIN},
    {.kind = REQUEST_NEW, .size = 4},
    {.kind = REQUEST_NEW, .win = 2},
    {.kind = REQUEST_NEW, .size = SUBHUNT_MIN_SIZE, .win = 3},
};

static Action random_action(const View *view, Rng *rng)
{
    const Steps steps = steps_from(view->at, view->rules.size);
    return rng_chance(rng, 1, 3) ? action_move(steps_pick(&steps, rng))
                                 : action_fire(cell_random(view->rules.size, rng));
}

/* What reply_check allows, since other referees may do it, and a server may not. */
static bool start_is_a_servers(const Probe *probe, Request opening)
{
    Exam *exam = probe->exam;
    const Reply *reply = &probe->reply;
    if ((opening.size == 0 && reply->size != SUBHUNT_DEFAULT_SIZE) ||
        (opening.win == 0 && reply->win != SUBHUNT_DEFAULT_WIN)) {
        exam->blame.cause = "it has other defaults, or keeps the options of the last game";
        return exam_fail(exam, "a game has size=%d and win=%d, unless NEW asks for another",
                         SUBHUNT_DEFAULT_SIZE, SUBHUNT_DEFAULT_WIN);
    }
    exam->blame.cause = NULL;
    if (reply->foe.kind != EVENT_NONE) {
        return exam_fail(exam, "the foe moved first, but on a server the player does");
    }
    return reply->seed <= INT32_MAX || exam_fail(exam, "the value of seed= is above 2^31 - 1");
}

static bool play_game(Probe *probe, Request opening, Nanoseconds enough, int *turns)
{
    Exam *exam = probe->exam;
    exam->blame.cause = "the options of NEW are not read, or the last game is not cleared away";
    if (!probe_start(probe, opening) || !start_is_a_servers(probe, opening)) {
        return false;
    }
    exam->blame.cause = "the reply is made before the turn is played, x and y are swapped, or "
                        "the end of the game is tested in the wrong place";
    for (int turn = 0; probe->in_game && turn < (clock_now() < enough ? MOST_TURNS : FEWEST_TURNS);
         turn++, ++*turns) {
        if (!probe_play(probe, random_action(&probe->view, &exam->rng))) {
            return false;
        }
    }
    exam->blame.cause =
        "SURRENDER is played as a turn, or gets the OVER of a game that was lost on hits";
    return probe_surrender(probe);
}

void check_rules(Exam *exam)
{
    const Nanoseconds enough = clock_after(PLAYING_SECONDS);
    Probe probe = {.exam = exam};
    size_t games = 0;
    int turns = 0;
    bool sound = probe_join(&probe);
    while (sound && games < (clock_now() < enough ? GAMES : COUNT_OF(openings))) {
        sound = play_game(&probe, openings[games++ % COUNT_OF(openings)], enough, &turns);
    }
    exam->blame.cause = NULL;
    if (sound && probe_quit(&probe)) {
        exam_pass(exam, "%d turns in %zu games kept to the rules", turns, games);
    }
    probe_leave(&probe);
}
