/* The check `rules`: random legal games, with every reply held against the rules. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"

/* A slow server gets fewer and shorter games, but each kind of NEW. */
enum { GAMES = 48, MOST_TURNS = 40, FEWEST_TURNS = 2, PLAYING_SECONDS = 2 };

/* But it plays on, in games to one hit, until it has shown both ways for a game to end. That
 * time is not taken from the other checks. */
enum { FURTHER_SECONDS = 6 };
static const Request one_hit = {
    .kind = REQUEST_NEW, .size = SUBHUNT_MIN_SIZE, .win = SUBHUNT_MIN_WIN};

typedef struct {
    size_t games;
    int turns;
    bool won;
    bool lost; /* by the foe's hits */
} GamesPlayed;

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

static bool play_game(Probe *probe, Request opening, Nanoseconds enough, GamesPlayed *played)
{
    Exam *exam = probe->exam;
    exam->blame.cause = "the options of NEW are not read, or the last game is not cleared away";
    if (!probe_start(probe, opening) || !start_is_a_servers(probe, opening)) {
        return false;
    }
    exam->blame.cause = "the reply is made before the turn is played, x and y are swapped, or "
                        "the end of the game is tested in the wrong place";
    for (int turn = 0; probe->in_game && turn < (clock_now() < enough ? MOST_TURNS : FEWEST_TURNS);
         turn++, played->turns++) {
        if (!probe_play(probe, random_action(&probe->view, &exam->rng))) {
            return false;
        }
    }
    played->games++;
    played->won |= probe->view.own_score == probe->view.rules.win;
    played->lost |= probe->view.foe_score == probe->view.rules.win;
    exam->blame.cause = NULL;
    return probe_surrender(probe);
}

void check_rules(Exam *exam)
{
    const Nanoseconds enough = clock_after(PLAYING_SECONDS);
    Probe probe = {.exam = exam};
    GamesPlayed played = {0};
    bool sound = probe_join(&probe);
    while (sound && played.games < (clock_now() < enough ? GAMES : COUNT_OF(openings))) {
        sound = play_game(&probe, openings[played.games % COUNT_OF(openings)], enough, &played);
    }
    const Nanoseconds latest = clock_after(FURTHER_SECONDS);
    exam->end += FURTHER_SECONDS * SECOND;
    for (int i = 0; sound && !(played.won && played.lost) && i < GAMES && clock_now() < latest;
         i++) {
        sound = play_game(&probe, one_hit, latest, &played);
    }
    exam->end -= MAX(latest - clock_now(), 0);
    if (sound && probe_quit(&probe)) {
        exam_pass(exam, "%d turns in %zu games kept to the rules%s%s", played.turns, played.games,
                  played.won ? "" : "; the player won none",
                  played.lost ? "" : "; the foe won none by its hits");
    }
    probe_leave(&probe);
}
