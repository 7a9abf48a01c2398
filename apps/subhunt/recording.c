#include "apps/subhunt/recording.h"

#include "apps/subhunt/logged_bot.h"
#include "os/interrupt.h"

/* Far more turns than the longest game takes, but a recording must end. A bot gets the limit of a
 * tournament. */
enum { WATCHED_TURN_LIMIT = 200000 };

static bool add_frames(Recording *recording, const Match *ended, const Buffer *moves, Error *error)
{
    recording->rules = ended->views[SEAT_FIRST].rules;
    Match start;
    match_start(&start, recording->rules, ended->seed);
    Replay replay;
    replay_start(&replay, &start, buffer_span(moves));
    do {
        if (moves->failed || !ARRAY_PUSH(&recording->frames, replay.frame)) {
            return error_out_of_memory(error);
        }
    } while (replay_next(&replay));
    return true;
}

static void describe_ending(Recording *recording, const Match *match, const Forfeit *forfeit)
{
    const View *winner = &match->views[match->winner];
    const char *loser = recording->names[seat_other(match->winner)];
    if (match->end == END_FORFEIT) {
        error_set(&recording->concession, "%s forfeits: it %s", loser, forfeit->detail);
    } else if (match->end == END_SURRENDER) {
        error_set(&recording->concession, "%s surrenders.", loser);
    }
    recording->ending =
        match->end == END_LIMIT
            ? short_text("A draw, after %d turns.", winner->turns)
            : short_text("%s (%s) wins %d to %d.", recording->names[match->winner],
                         recording->labels[match->winner], winner->own_score, winner->foe_score);
}

bool recording_of_players(Recording *recording, const SeatHolder seats[SEAT_COUNT],
                          SubhuntRules rules, uint64_t seed, Error *error)
{
    *recording = (Recording){.labels = {"A", "B"}};
    Bot *bot = NULL;
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        recording->names[seat] = seats[seat].player ? seats[seat].player->name : "bot";
        bot = seats[seat].player ? bot : seats[seat].bot;
    }
    recording->title = short_text("%s (A) against %s (B)", recording->names[SEAT_FIRST],
                                  recording->names[SEAT_SECOND]);
    Match match;
    Buffer moves = {0};
    Forfeit forfeit;
    rules.turn_limit = bot ? SUBHUNT_TOURNAMENT_TURN_LIMIT : WATCHED_TURN_LIMIT;
    match_start(&match, rules, seed);
    bot_match_play(&match, seats, &moves, &forfeit);
    if (bot) {
        logged_bot_end_game(bot);
    }
    describe_ending(recording, &match, &forfeit);
    const bool whole = add_frames(recording, &match, &moves, error);
    buffer_free(&moves);
    if (bot && interrupt_seen()) {
        return error_set(error, "interrupted while the bot was playing");
    }
    return whole && (!bot || bot_check_resources(bot, error));
}

bool recording_of_game(Recording *recording, const ClientGame *game, Error *error)
{
    const RefereeConnection *connection = game->connection;
    *recording = (Recording){
        .own = connection->seat,
        .title = short_text("replay against %s", client_game_opponent(game)),
        .ending = short_text("%s", client_game_ending(game)),
        .concession = connection->concession,
    };
    for (Seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        recording->names[seat] = seat == recording->own ? "Player" : client_game_foe_name(game);
        recording->labels[seat] = recording->names[seat];
    }
    return add_frames(recording, connection->runner->match, connection->runner->moves, error);
}

int recording_last_frame(const Recording *recording)
{
    return (int)recording->frames.count - 1;
}

ShortText recording_narrate(const Recording *recording, const ReplayFrame *frame)
{
    const char *const *labels = recording->labels;
    if (frame->number == 0) {
        const Cell a = frame->subs[SEAT_FIRST].at;
        const Cell b = frame->subs[SEAT_SECOND].at;
        return short_text("%s starts at (%d,%d). %s starts at (%d,%d).", labels[SEAT_FIRST], a.x,
                          a.y, labels[SEAT_SECOND], b.x, b.y);
    }
    ShortText narration = {""};
    narration_add_turn(&narration, labels[frame->mover], seen_turn_of(frame->action, frame->event));
    return narration;
}
