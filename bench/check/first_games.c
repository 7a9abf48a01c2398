/* The part of `start` that needs many clients: the foe's cell in the first game of each. The survey
 * plays on one connection, and so cannot see that all clients are dealt the same games. */
#include "bench/check/checks.h"
#include "bench/check/odds.h"
#include "bench/check/probe.h"

/* A server that is slow to take a client gets through only some of the cells. */
enum { SEARCHING_SECONDS = 2 };

static const int sizes[] = {SUBHUNT_MIN_SIZE, SUBHUNT_DEFAULT_SIZE};

/* False if it could not be fired on a board of that size. */
static bool fire_as_new_client(Exam *exam, int size, Cell target, bool *hit)
{
    const Request opening = {.kind = REQUEST_NEW, .size = size == SUBHUNT_DEFAULT_SIZE ? 0 : size};
    Probe probe = {.exam = exam, .lenient = true, .perseveres = true};
    exam->blame = (Blame){.check = CHECK_RULES};
    const bool fired = probe_join(&probe) && probe_start(&probe, opening) && probe.in_game &&
                       probe.reply.size == size && probe_play(&probe, action_fire(target)) &&
                       probe.reply.kind != REPLY_ERROR;
    *hit = probe.reply.you == EVENT_HIT;
    probe_leave(&probe);
    return fired;
}

/* It tries the cells in turn, and stays with one for as long as it hits there. */
static bool search_board(Exam *exam, int size, Nanoseconds enough, Error *error)
{
    const int cells = size * size;
    const int too_many = odds_too_many_in_a_row(cells, COUNT_OF(sizes));
    int hits = 0;
    bool hit = false;
    for (int index = 0; index < cells && (hits > 0 || clock_now() < enough); index += !hit) {
        const Cell target = cell_at_index(index, size);
        if (!fire_as_new_client(exam, size, target, &hit)) {
            break;
        }
        hits = hit ? hits + 1 : 0;
        if (hits == too_many) {
            return error_set(error,
                             "on a board of %d by %d, the foe started on %d,%d in the first game "
                             "of %d clients in a row",
                             size, size, target.x, target.y, hits);
        }
    }
    return true;
}

bool first_games_differ(Exam *exam, Error *error)
{
    bool differ = true;
    for (size_t i = 0; differ && i < COUNT_OF(sizes); i++) {
        differ =
            exam_grade(exam, exam->running) != GRADE_NONE ||
            search_board(exam, sizes[i], clock_after(exam_stretch(exam, SEARCHING_SECONDS)), error);
    }
    return differ;
}
