#include "bench/check/reactions.h"

#include "base/macros.h"

#include <math.h>

enum { TURNS_IN_GAME = 60, TURNS_TO_CALM_DOWN = 3, ONE_STEP_IN = 5, RUNS_TO_A_FALSE_PASS = 10000 };

/* The chances of a response after a miss and after a hit, for foes of several tempers. */
static const double models[REACTION_MODELS][2] = {
    {0.02, 0.5}, {0.1, 0.3}, {0.3, 0.7}, {0.5, 0.67}, {0.75, 0.92}};

Request reactions_next(Reactions *reactions)
{
    const ReactionGame *game = &reactions->game;
    Rng *rng = &reactions->rng;
    if (!game->on) {
        return (Request){.kind = REQUEST_NEW, .size = SUBHUNT_MIN_SIZE, .win = SUBHUNT_MAX_WIN};
    }
    if (game->turn >= TURNS_IN_GAME) {
        return (Request){.kind = REQUEST_SURRENDER};
    }
    const Steps steps = steps_from(game->at, game->rules.size);
    return (Request){.kind = REQUEST_PLAY,
                     .action = rng_chance(rng, 1, ONE_STEP_IN)
                                   ? action_move(steps_pick(&steps, rng))
                                   : action_fire(cell_random(game->rules.size, rng))};
}

static void add_response(ReactionTally *tally, Stimulus shot, bool responded)
{
    tally->shots[shot.hit]++;
    tally->responses[shot.hit] += responded;
    for (int i = 0; i < REACTION_MODELS; i++) {
        const double if_missed = responded ? models[i][0] : 1 - models[i][0];
        const double if_hit = responded ? models[i][1] : 1 - models[i][1];
        const double overall = shot.chance * if_hit + (1 - shot.chance) * if_missed;
        tally->log_ratios[i] += log((shot.hit ? if_hit : if_missed) / overall);
    }
}

/* A shot tells little while an earlier hit still works, and nothing if it may end the game. */
static void note_shot(ReactionGame *game, ReactionKind kind, Stimulus shot)
{
    if (game->turn >= game->calm_from[kind] && game->scores[kind] < game->rules.win - 1) {
        game->pending[kind][0] = shot;
    }
    if (shot.hit) {
        game->scores[kind]++;
        game->calm_from[kind] = game->turn + TURNS_TO_CALM_DOWN;
    }
}

static void note_response(Reactions *reactions, ReactionKind kind, Event foe)
{
    Stimulus *pending = reactions->game.pending[kind];
    for (int delay = REACTION_DELAYS - 1; delay >= 0; delay--) {
        const Stimulus shot = pending[delay];
        if (shot.chance > 0 && shot.chance < 1) {
            add_response(&reactions->tallies[kind][delay], shot,
                         kind == REACTION_FLIGHT
                             ? foe.kind == EVENT_MOVED
                             : event_is_shot(foe) && cell_distance(foe.target, shot.target) <= 1);
        }
        pending[delay] = delay > 0 ? pending[delay - 1] : (Stimulus){0};
    }
}

static void note_turn(Reactions *reactions, Action action, const Reply *reply)
{
    ReactionGame *game = &reactions->game;
    const int size = game->rules.size;
    if (action.kind == ACTION_FIRE) {
        note_shot(game, REACTION_FLIGHT,
                  (Stimulus){1.0 / (size * size), reply->you == EVENT_HIT, action.target});
    } else {
        game->at = cell_step(game->at, action.direction);
        whereabouts_note_step(&game->player);
    }
    const Event foe = reply->foe;
    note_response(reactions, REACTION_FLIGHT, foe);
    note_response(reactions, REACTION_FOLLOW_UP, foe);
    if (event_is_shot(foe) && cell_on_board(foe.target, size)) {
        const bool hit = cell_equal(foe.target, game->at);
        note_shot(game, REACTION_FOLLOW_UP,
                  (Stimulus){whereabouts_chance(&game->player, foe.target), hit, foe.target});
        whereabouts_note_shot(&game->player, foe.target, hit);
    }
    game->turn = cell_equal(reply->at, game->at) ? game->turn + 1 : TURNS_IN_GAME;
}

void reactions_note(Reactions *reactions, const Request *request, const Reply *reply)
{
    ReactionGame *game = &reactions->game;
    reactions->requests++;
    if (reply->kind == REPLY_START) {
        *game = (ReactionGame){.rules = {.size = reply->size, .win = reply->win},
                               .at = reply->at,
                               .turn = cell_on_board(reply->at, reply->size) ? 0 : TURNS_IN_GAME};
        whereabouts_begin(&game->player, reply->size);
    } else if (reply->kind == REPLY_TURN) {
        note_turn(reactions, request->action, reply);
    }
    game->on = reply->kind != REPLY_OVER;
}

const ReactionTally *reactions_shown(const Reactions *reactions, ReactionKind kind)
{
    const double threshold =
        log((double)RUNS_TO_A_FALSE_PASS * REACTION_KINDS * REACTION_DELAYS * REACTION_MODELS);
    for (int delay = 0; delay < REACTION_DELAYS; delay++) {
        const ReactionTally *tally = &reactions->tallies[kind][delay];
        for (int i = 0; i < REACTION_MODELS; i++) {
            if (tally->log_ratios[i] >= threshold) {
                return tally;
            }
        }
    }
    return NULL;
}
