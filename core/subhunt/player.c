#include "subhunt/player.h"

#include <string.h>

void agent_start(Agent *agent, const Player *player, const Match *match, Seat seat)
{
    agent->player = player;
    agent->dice = rng_from_seed(match_seat_seed(match, seat));
    memset(agent->memory, 0, player->memory_size);
    if (player->start) {
        player->start(agent->memory, &match->views[seat], player->settings);
    }
}

void players_play_out(Match *match, const Player *first, const Player *second)
{
    Agent agents[SEAT_COUNT];
    agent_start(&agents[SEAT_FIRST], first, match, SEAT_FIRST);
    agent_start(&agents[SEAT_SECOND], second, match, SEAT_SECOND);
    while (match->end == END_NONE) {
        agent_play(&agents[SEAT_FIRST], match);
        if (match->end == END_NONE) {
            agent_play(&agents[SEAT_SECOND], match);
        }
    }
}
