#include "sim/subhunt/tournament/dialogue.h"

#include "report/escape.h"
#include "wire/referee.h"

#include <inttypes.h>

typedef struct {
    Seat seat;
    bool both_sides;
    Buffer text;
} Transcript;

static void add_line(Transcript *transcript, const char *line)
{
    buffer_print(&transcript->text, "%s%s", transcript->both_sides ? "< " : "", line);
}

static void add_reply(Transcript *transcript, const Match *match)
{
    WireLine line;
    referee_tell(match, transcript->seat, &line);
    add_line(transcript, line.text);
}

static void add_request(Transcript *transcript, Request request)
{
    if (transcript->both_sides) {
        WireLine line;
        request_format(&request, &line);
        buffer_print(&transcript->text, "> %s", line.text);
    }
}

/* It follows bots/bot_match.c, which tells no more to a bot that has forfeited, and nothing to one
 * whose foe gave up before its first turn. */
static void add_ending(Transcript *transcript, Match *match, const Scorecard *card)
{
    const Seat seat = transcript->seat;
    if (match->end == END_NONE && match->to_move == seat) {
        if (card->forfeit != FORFEIT_START) {
            add_reply(transcript, match);
        }
        if (card->end == END_FORFEIT) {
            return;
        }
        add_request(transcript, (Request){.kind = REQUEST_SURRENDER});
    }
    if (match->end == END_NONE) {
        match_concede(match, match->to_move, card->end);
    }
    if (match->views[seat].turns > 0 || match->winner != seat) {
        add_reply(transcript, match);
    }
}

static void add_game(Transcript *transcript, const Game *game, const Settings *settings)
{
    add_line(transcript, short_text("HELLO subhunt %d\n", WIRE_VERSION).text);
    if (game->card.forfeit != FORFEIT_START) {
        add_request(transcript, (Request){.kind = REQUEST_NEW});
    }
    Replay replay;
    game_replay(game, settings, &replay);
    for (Match before = replay.match; replay_next(&replay); before = replay.match) {
        if (replay.frame.mover == transcript->seat) {
            add_reply(transcript, &before);
            add_request(transcript, (Request){.kind = REQUEST_PLAY, .action = replay.frame.action});
        }
    }
    add_ending(transcript, &replay.match, &game->card);
}

Buffer dialogue_sent(const Game *game, const Settings *settings, Seat seat)
{
    Transcript transcript = {.seat = seat};
    add_game(&transcript, game, settings);
    add_line(&transcript, "BYE\n");
    return transcript.text;
}

Excerpt dialogue_end(const Game *game, const Settings *settings, Seat seat)
{
    Transcript transcript = {.seat = seat, .both_sides = true};
    add_game(&transcript, game, settings);
    Excerpt end = {0};
    excerpt_add_text(&end, buffer_span(&transcript.text));
    buffer_free(&transcript.text);
    return end;
}

Buffer dialogue_command(const char *folder, const char *label, int64_t number, const char *name)
{
    Buffer command = {0};
    buffer_print(&command, "hunch-sim replay %s", folder[0] == '-' ? "./" : "");
    escape_shell(&command, folder);
    buffer_print(&command, " %" PRId64 "%s%s --dialogue ", number, label ? " --label " : "",
                 label ? label : "");
    escape_shell(&command, name);
    return command;
}
