/* A built-in player as an outside bot, with a habit planted in it.
 *
 *   habit_bot PLAYER [HABIT]
 *
 *   up       three times in five, its step after a hit is turned upwards
 *   dial     the further param_dial is from 7, the more often it fires at the top left corner
 */
#include "subhunt/roster.h"
#include "wire/reply.h"
#include "wire/request.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static Action with_habit(const char *habit, double dial, const View *view, Action action, Rng *rng)
{
    if (strcmp(habit, "up") == 0 && action.kind == ACTION_MOVE && view->foe.kind == EVENT_HIT &&
        view->at.y > 0 && rng_chance(rng, 3, 5)) {
        return action_move(DIRECTION_UP);
    }
    if (strcmp(habit, "dial") == 0 && rng_unit(rng) < fabs(dial - 7) / 10) {
        return action_fire((Cell){0, 0});
    }
    return action;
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
    double dial = 0;
    View view = {0};
    Request request = {0};
    Reply reply;
    char text[WIRE_LINE_LIMIT];
    while (player && fgets(text, sizeof text, stdin) &&
           reply_parse(span_trim(span_of(text)), &reply, &error) && reply.kind < REPLY_BYE) {
        if (reply.kind == REPLY_START) {
            const char *key = strstr(text, " param_dial=");
            dial = key ? strtod(strchr(key, '=') + 1, NULL) : 0;
            Match match;
            match_start(&match, (SubhuntRules){reply.size, reply.win, 0}, reply.seed);
            agent_start(&agent, player, &match, SEAT_FIRST);
            view = match.views[SEAT_FIRST];
        }
        request.kind = REQUEST_NEW;
        if (reply.kind == REPLY_START || reply.kind == REPLY_TURN) {
            follow(&reply, request.action, &view);
            request.kind = REQUEST_PLAY;
            request.action = with_habit(argc > 2 ? argv[2] : "", dial, &view,
                                        agent_choose(&agent, &view), &agent.rng);
        }
        WireLine line;
        request_format(&request, &line);
        fputs(line.text, stdout);
        fflush(stdout);
    }
    return player ? 0 : 2;
}
