#include "apps/web/web_subhunt.h"

#include "apps/subhunt/local.h"
#include "apps/subhunt/typed_move.h"
#include "apps/web/json_writer.h"
#include "apps/web/web_address.h"
#include "subhunt/roster.h"
#include "wire/frames.h"

enum { TOLD_ROUNDS = 50, SHOWN_NAME = 32 };

bool web_subhunt_start(WebSubhunt *subhunt, Span settings, Error *error)
{
    ClientGame *game = &subhunt->game;
    GameTerms *terms = &game->terms;
    terms->opponent = player_classic.name;
    const Option rows[] = {
        option_text("opponent", "NAME", &terms->opponent, ""),
        option_int("size", "N", &terms->size, SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE, ""),
        option_int("win", "N", &terms->win, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN, ""),
        seed_option(&subhunt->seed),
        {0},
    };
    if (!web_address_parse(settings, rows, error)) {
        return false;
    }
    const Player *opponent = roster_find(span_of(terms->opponent), error);
    if (!opponent) {
        return error_set(error, "--opponent '%.*s': %s", SHOWN_NAME, terms->opponent, error->text);
    }
    terms->opponent = opponent->name;
    game->connection = connection_open_local(subhunt_rules_or_default(terms->size, terms->win),
                                             subhunt->seed.value, error);
    if (game->connection) {
        client_game_start(game);
    }
    return game->connection != NULL;
}

static void try_action(WebSubhunt *subhunt, Action action)
{
    if (client_game_allows(&subhunt->game, action, &subhunt->refusal)) {
        client_game_play(&subhunt->game, action);
    }
}

void web_subhunt_play(WebSubhunt *subhunt, Span line)
{
    const TypedMove typed = typed_move_parse(line);
    Cell target;
    subhunt->refusal.text[0] = '\0';
    if (client_game_is_over(&subhunt->game)) {
        return;
    }
    if (typed.kind == TYPED_MOVE) {
        try_action(subhunt, action_move(typed.direction));
    } else if (typed.kind == TYPED_SURRENDER) {
        client_game_surrender(&subhunt->game);
    } else if (typed.kind == TYPED_UNKNOWN) {
        error_set(&subhunt->refusal, MOVE_REFUSAL);
    } else if (target_parse(typed.target, &target) == TARGET_COMPLETE) {
        try_action(subhunt, action_fire(target));
    } else {
        error_set(&subhunt->refusal, TARGET_REFUSAL);
    }
}

static void add_cell(Buffer *json, const char *key, Cell cell)
{
    json_writer_open(json, key, '{');
    json_writer_number(json, "x", cell.x);
    json_writer_number(json, "y", cell.y);
    json_writer_close(json, '}');
}

static void add_turn(Buffer *json, Seat mover, SeenTurn turn)
{
    const bool stepped = turn.event.kind == EVENT_MOVED && turn.step;
    json_writer_open(json, NULL, '{');
    json_writer_number(json, "mover", mover);
    json_writer_text(json, "what", stepped ? turn.step : reply_event_name(turn.event.kind));
    if (event_is_shot(turn.event)) {
        add_cell(json, "target", turn.event.target);
    }
    json_writer_close(json, '}');
}

/* Adds what the player has seen: the latest turns of both sides, and the sonar row by row. */
static void add_knowledge(Buffer *json, const ClientGame *game)
{
    const int size = game->view.rules.size;
    json_writer_open(json, "latest", '[');
    for (int i = MAX(game->view.turns - TOLD_ROUNDS, 0) + 1; i <= game->view.turns; i++) {
        add_turn(json, SEAT_FIRST, game->rounds.items[i].own);
        add_turn(json, SEAT_SECOND, game->rounds.items[i].foe);
    }
    json_writer_close(json, ']');
    json_writer_open(json, "sonar", '[');
    for (int i = 0; i < size * size; i++) {
        json_writer_number(json, NULL,
                           (double)belief_odds(&game->sonar, (Cell){i % size, i / size}));
    }
    json_writer_close(json, ']');
}

static void add_players(Buffer *json)
{
    json_writer_open(json, "players", '[');
    for (size_t rung = 0; rung < roster_count(); rung++) {
        const Player *player = roster_rung(rung);
        json_writer_open(json, NULL, '{');
        json_writer_text(json, "name", player->name);
        json_writer_text(json, "difficulty", player->difficulty);
        json_writer_text(json, "summary", player->summary);
        json_writer_close(json, '}');
    }
    json_writer_close(json, ']');
}

/* The replay shows the foe, so it is told only when the game is over. */
static void add_ending(Buffer *json, const ClientGame *game)
{
    const Runner *runner = game->connection->runner;
    Match start;
    Replay replay;
    Buffer frames = {0};
    match_start(&start, game->view.rules, runner->match->seed);
    replay_start(&replay, &start, buffer_span(runner->moves));
    frames_format(&replay, &frames);
    json_writer_text(json, "frames", buffer_string(&frames));
    json_writer_text(json, "ending", client_game_ending(game));
    json_writer_flag(json, "won", game->state == GAME_WON);
    json->failed |= frames.failed || runner->moves->failed;
    buffer_free(&frames);
}

bool web_subhunt_describe(const WebSubhunt *subhunt, Buffer *json, Error *error)
{
    const ClientGame *game = &subhunt->game;
    const View *view = &game->view;
    if (game->failed) {
        *error = game->error;
        return false;
    }
    json_writer_text(json, "opponent", game->terms.opponent);
    json_writer_number(json, "size", view->rules.size);
    json_writer_number(json, "win", view->rules.win);
    json_writer_number(json, "turns", view->turns);
    json_writer_number(json, "ownScore", view->own_score);
    json_writer_number(json, "foeScore", view->foe_score);
    add_cell(json, "at", view->at);
    json_writer_text(json, "narration", client_game_narrate(game).text);
    json_writer_text(json, "refusal", subhunt->refusal.text);
    add_knowledge(json, game);
    add_players(json);
    if (client_game_is_over(game)) {
        add_ending(json, game);
    }
    return true;
}
