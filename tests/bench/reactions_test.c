/* Which foes show a reaction to hits, in simulated games. */
#include "bench/check/reactions.h"

#include "subhunt/players/simple.h"
#include "subhunt/roster.h"
#include "tests/support/run.h"

#include <criterion/criterion.h>

/* The chances are in sixths. */
typedef struct {
    const char *name;
    const Player *player; /* in place of the rest */
    int flees;
    int follows_up;
    int wanders;
    bool sweeps; /* so that each shot is beside the last, whatever that did */
    bool is_late;
} Temper;

typedef struct {
    const Temper *temper;
    Rng rng;
    Match match;
    Agent agent;
    Classic memory;
} SimulatedFoe;

static Action choose(SimulatedFoe *foe, const View *view)
{
    const Temper *temper = foe->temper;
    if (temper->player) {
        return agent_choose(&foe->agent, view);
    }
    const Classic before = foe->memory;
    classic_observe(&foe->memory, view);
    const Classic *known = temper->is_late ? &before : &foe->memory;
    const int size = view->rules.size;
    const Steps steps = steps_from(view->at, size);
    if (known->flight.turns_left > 0 && rng_chance(&foe->rng, temper->flees, 6)) {
        return action_move(steps_pick(&steps, &foe->rng));
    }
    if (known->chase_turns_left > 0 && rng_chance(&foe->rng, temper->follows_up, 6)) {
        return action_fire(classic_chase_target(known->scored_at, size, &foe->rng));
    }
    if (rng_chance(&foe->rng, temper->wanders, 6)) {
        return action_move(steps_pick(&steps, &foe->rng));
    }
    return action_fire(temper->sweeps ? cell_at_index(view->turns % (size * size), size)
                                      : cell_random(size, &foe->rng));
}

static void answer(SimulatedFoe *foe, const Request *request, Reply *reply)
{
    Match *match = &foe->match;
    if (request->kind == REQUEST_NEW) {
        match_start(match, subhunt_rules_or_default(request->size, request->win),
                    rng_next(&foe->rng));
        foe->memory = (Classic){0};
        if (foe->temper->player) {
            agent_start(&foe->agent, foe->temper->player, match, SEAT_SECOND);
        }
    } else if (request->kind == REQUEST_PLAY) {
        match_play(match, request->action);
        match_play(match, choose(foe, &match->views[SEAT_SECOND]));
    } else {
        match_concede(match, SEAT_FIRST, END_SURRENDER);
    }
    reply_for_seat(match, SEAT_FIRST, reply);
}

/* It is above REACTIONS_REQUESTS if none is shown. */
static int requests_to_show_a_reaction(const Temper *temper, uint64_t run)
{
    static SimulatedFoe foe;
    foe.temper = temper;
    foe.rng = rng_stream(run, 0);
    Reactions reactions = {.rng = rng_stream(run, 1)};
    while (reactions.requests <= REACTIONS_REQUESTS &&
           !reactions_shown(&reactions, REACTION_FLIGHT) &&
           !reactions_shown(&reactions, REACTION_FOLLOW_UP)) {
        const Request request = reactions_next(&reactions);
        Reply reply;
        answer(&foe, &request, &reply);
        reactions_note(&reactions, &request, &reply);
    }
    return reactions.requests;
}

static void expect_requests(const Temper *tempers, size_t count, int runs, int least, int most)
{
    for (const Temper *temper = tempers; temper < tempers + count; temper++) {
        for (int run = 0; run < (is_instrumented() ? 1 : runs); run++) {
            const int requests = requests_to_show_a_reaction(temper, (uint64_t)run);
            cr_expect(requests >= least && requests <= most, "%s, run %d: %d", temper->name, run,
                      requests);
        }
    }
}

Test(reactions, even_a_slow_server_has_the_time_to_show_half_of_one_reaction_of_classic)
{
    static const Temper tempers[] = {
        {"classic", .player = &player_classic},
        {"tracker", .player = &player_tracker},
        {"ace", .player = &player_ace},
        {"flees half as much", .flees = 2},
        {"follows up half as much", .follows_up = 3},
        {"flees a turn late", .flees = 4, .is_late = true},
    };
    expect_requests(tempers, COUNT_OF(tempers), 50, 0, REACTIONS_FEWEST_REQUESTS);
}

Test(reactions, a_weak_reaction_shows_beside_random_steps)
{
    static const Temper tempers[] = {
        {"flees", .flees = 2, .wanders = 3},
        {"follows up", .follows_up = 3, .wanders = 3},
    };
    expect_requests(tempers, COUNT_OF(tempers), 20, 0, REACTIONS_REQUESTS);
}

Test(reactions, no_habit_passes_for_a_reaction)
{
    static const Temper tempers[] = {
        {"random", .player = &player_random},
        {"never steps", .wanders = 0},
        {"always steps", .wanders = 6},
        {"sweeps", .sweeps = true},
        {"sweeps and steps", .sweeps = true, .wanders = 2},
    };
    expect_requests(tempers, COUNT_OF(tempers), 5, REACTIONS_REQUESTS + 1, REACTIONS_REQUESTS + 1);
}
