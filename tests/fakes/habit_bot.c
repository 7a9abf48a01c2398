/* A built-in player as an outside bot, with a habit planted in it.
 *
 *   habit_bot PLAYER [HABIT]
 *
 *   up       three times in five, its step after a hit is turned upwards
 *   corner   one shot in four goes to the top left corner
 *   still    it never steps
 *   drill    it draws nothing: it fires at every fifth cell, and steps clockwise on every third
 * turn
 */
#include "subhunt/roster.h"
#include "wire/reply.h"
#include "wire/request.h"

#include <stdio.h>
#include <string.h>

static Action drill(const View *view)
{
    static const Direction clockwise[] = {DIRECTION_UP, DIRECTION_RIGHT, DIRECTION_DOWN,
                                          DIRECTION_LEFT};
    const int size = view->rules.size;
    const Action step = action_move(clockwise[view->turns / 3 % DIRECTION_COUNT]);
    return view->turns % 3 == 0 && action_is_legal(step, view->at, size)
               ? step
               : action_fire(cell_at_index(5 * view->turns % (size * size), size));
}

static Action with_habit(const char *habit, const View *view, Action action, Rng *rng)
{
    const bool steps = action.kind == ACTION_MOVE;
    if (strcmp(habit, "up") == 0 && steps && view->foe.kind == EVENT_HIT && view->at.y > 0 &&
        rng_chance(rng, 3, 5)) {
        return action_move(DIRECTION_UP);
    }
    if (strcmp(habit, "corner") == 0 && !steps && rng_chance(rng, 1, 4)) {
        return action_fire((Cell){0, 0});
    }
    if (strcmp(habit, "still") == 0 && steps) {
        return action_fire(cell_random(view->rules.size, rng));
    }
    return strcmp(habit, "drill") == 0 ? drill(view) : action;
}

/* `last` is what the bot asked for before this reply. */
static void follow(const Reply *reply, Action last, View *view)
{
    view->at = reply->at;
    view->own_score = reply->own_score;
    view->foe_score = reply->foe_score;
    view->foe = reply->foe;
    if (reply->kind == REPLY_TURN) {
        view->own = (Event){reply->you, last.target};
        view->turns++;
    }
}

int main(int argc, char **argv)
{
    static Agent agent;
    Error error;
    const Player *player = argc > 1 ? roster_find(span_of(argv[1]), &error) : NULL;
    View view = {0};
    Request request = {0};
    Reply reply;
    char text[WIRE_LINE_LIMIT];
    while (player && fgets(text, sizeof text, stdin) &&
           reply_parse(span_trim(span_of(text)), &reply, &error) && reply.kind < REPLY_BYE) {
        if (reply.kind == REPLY_START) {
            Match match;
            match_start(&match, (SubhuntRules){reply.size, reply.win, 0}, reply.seed);
            agent_start(&agent, player, &match, SEAT_FIRST);
            view = match.views[SEAT_FIRST];
        }
        request.kind = REQUEST_NEW;
        if (reply.kind == REPLY_START || reply.kind == REPLY_TURN) {
            follow(&reply, request.action, &view);
            request.kind = REQUEST_PLAY;
            request.action =
                with_habit(argc > 2 ? argv[2] : "", &view, agent_choose(&agent, &view), &agent.rng);
        }
        WireLine line;
        request_format(&request, &line);
        fputs(line.text, stdout);
        fflush(stdout);
    }
    return player ? 0 : 2;
}
