/* What the keys do on the full screen. */
#include "apps/subhunt/board_layout.h"
#include "apps/subhunt/game_screen.h"
#include "apps/subhunt/menu.h"
#include "apps/subhunt/modes.h"
#include "apps/subhunt/replay_screen.h"

#include <ctype.h>
#include <limits.h>

/* Those on the screen, each from its key on: that of "sonar" is the n. */
static const char words[] =
    COMMON_WORDS "fire\nleft\nright\nup\ndown\nsurrender\nnar\nopponent\nagain\n";

static bool direction_of(Input input, Direction *direction)
{
    static const InputKind arrows[DIRECTION_COUNT] = {INPUT_LEFT, INPUT_RIGHT, INPUT_UP,
                                                      INPUT_DOWN};
    for (*direction = DIRECTION_LEFT; *direction <= DIRECTION_DOWN; ++*direction) {
        if (input.kind == arrows[*direction] || input.character == *direction_name(*direction)) {
            return true;
        }
    }
    return false;
}

static void set_mode(GameScreen *screen, GameScreenMode mode)
{
    screen->mode = mode;
    screen->target = (Field){0};
}

static void centre_aim(GameScreen *screen)
{
    const int middle = screen->game->view.rules.size / 2;
    screen->aim = (Cell){middle, middle};
}

/* Of the sonar's likeliest cells, takes the one that is nearest to the last shot. */
static void aim_by_sonar(GameScreen *screen)
{
    Grid likeliest;
    belief_likeliest(&screen->game->sonar, &likeliest);
    const Cell from = screen->aim;
    int nearest = INT_MAX;
    for (int i = 0; i < likeliest.size * likeliest.size; i++) {
        const Cell cell = cell_at_index(i, likeliest.size);
        if (grid_at(&likeliest, cell) > 0 && cell_distance(cell, from) < nearest) {
            nearest = cell_distance(cell, from);
            screen->aim = cell;
        }
    }
}

static void start_aiming(GameScreen *screen)
{
    set_mode(screen, MODE_AIMING);
    if (screen->sonar) {
        aim_by_sonar(screen);
    }
}

static void act(GameScreen *screen, Action action)
{
    if (!client_game_allows(screen->game, action, &screen->message)) {
        screen->target = (Field){0};
        return;
    }
    set_mode(screen, MODE_STEERING);
    screen->aim = action.kind == ACTION_FIRE ? action.target : screen->aim;
    client_game_play(screen->game, action);
}

/* At the typed target, or else at the cursor. */
static void fire(GameScreen *screen)
{
    const Span typed = field_content(&screen->target);
    Cell target = screen->aim;
    const TargetForm form = typed.length > 0 ? target_parse(typed, &target) : TARGET_COMPLETE;
    const bool off_board = !cell_on_board(target, screen->game->view.rules.size);
    if (form == TARGET_COMPLETE || (form == TARGET_COLUMN_ONLY && off_board)) {
        act(screen, action_fire(target));
    } else if (form == TARGET_COLUMN_ONLY) {
        text_append(screen->target.text, sizeof screen->target.text, " ");
        error_set(&screen->message, "That is the column. Now type the row.");
    } else {
        screen->target = (Field){0};
        error_set(&screen->message, TARGET_REFUSAL);
    }
}

static void move_aim(GameScreen *screen, Cell wanted)
{
    screen->aim = cell_on_board(wanted, screen->game->view.rules.size) ? wanted : screen->aim;
}

static void take_aim(GameScreen *screen, Input input)
{
    Direction direction;
    if (input.kind == INPUT_ENTER || input.character == 'f') {
        fire(screen);
    } else if (input.kind == INPUT_ESCAPE) {
        set_mode(screen, MODE_STEERING);
    } else if (direction_of(input, &direction)) {
        screen->target = (Field){0};
        move_aim(screen, cell_step(screen->aim, direction));
    } else if (field_edit(&screen->target, input)) {
        Cell typed;
        const TargetForm form = target_parse(field_content(&screen->target), &typed);
        move_aim(screen, (Cell){form == TARGET_MALFORMED ? screen->aim.x : typed.x,
                                form == TARGET_COMPLETE ? typed.y : screen->aim.y});
    }
}

/* A game that is given up before its first turn is not counted. */
static void restart(GameScreen *screen)
{
    ClientGame *game = screen->game;
    if (!client_game_is_over(game)) {
        client_game_surrender(game);
    }
    if (!game->failed && !game->connection->departure) {
        client_game_start(game);
        centre_aim(screen);
    }
}

static void change_opponent(GameScreen *screen)
{
    ClientGame *game = screen->game;
    if (game->connection->foe != FOE_COMPUTER) {
        error_set(&screen->message, "Here you play against %s.", client_game_opponent(game));
        return;
    }
    if (!client_game_is_over(game) && game->view.turns > 0) {
        error_set(&screen->message, "Finish this game first, or surrender it.");
        return;
    }
    const InputKind outcome = menu_choose_opponent(&game->terms.opponent, &screen->spelling);
    screen->leaving = outcome == INPUT_CLOSED;
    if (outcome == INPUT_ENTER) {
        restart(screen);
    }
}

static void steer(GameScreen *screen, Input input)
{
    Direction direction;
    if (direction_of(input, &direction)) {
        act(screen, action_move(direction));
    } else if (isdigit(input.character) || input.character == '(' || input.character == '-') {
        start_aiming(screen);
        take_aim(screen, input);
    } else if (input.character == 'o') {
        change_opponent(screen);
    } else if (input.character == 'f') {
        start_aiming(screen);
    } else if (input.kind == INPUT_CHARACTER && input.character != ' ') {
        error_set(&screen->message, "That key does nothing here. ? lists the keys.");
    }
}

/* Surrender is asked twice because its key lies beside those for down and fire. */
static void confirm(GameScreen *screen, Input input)
{
    const char key = input.character;
    if (screen->mode == MODE_CONFIRMING_QUIT && (key == 'y' || key == 'q')) {
        screen->leaving = true;
    } else if (key == 'y') {
        set_mode(screen, MODE_STEERING);
        client_game_surrender(screen->game);
    } else if (key == 'n') {
        set_mode(screen, MODE_STEERING);
        screen->spelling = (Spelling){"no\n", {"n"}};
    } else if (input.kind != INPUT_ENTER) {
        set_mode(screen, key == 'q' ? MODE_CONFIRMING_QUIT : MODE_STEERING);
    }
}

static void during_game(GameScreen *screen, Input input)
{
    const BoardLayout layout = board_layout_for(screen->game->view.rules.size);
    Cell clicked;
    if (screen->mode != MODE_STEERING && screen->mode != MODE_AIMING) {
        confirm(screen, input);
    } else if (input.kind == INPUT_CLICK && board_layout_cell_at(&layout, input.place, &clicked)) {
        act(screen, action_fire(clicked));
    } else if (input.character == 'n') {
        screen->sonar = !screen->sonar;
        screen->sonar_found = true;
    } else if (input.character == 's' && screen->game->state == GAME_OWN_TURN) {
        set_mode(screen, MODE_CONFIRMING_SURRENDER);
    } else if (input.character == 's') {
        error_set(&screen->message, "Wait for your turn to surrender, or leave with q.");
    } else if (input.character == 'q') {
        set_mode(screen, MODE_CONFIRMING_QUIT);
    } else if (screen->mode == MODE_AIMING) {
        take_aim(screen, input);
    } else {
        steer(screen, input);
    }
}

static void show_replay(GameScreen *screen)
{
    if (!screen->game->connection->runner) {
        error_set(&screen->message, "There is no replay: the other side keeps its secrets.");
        return;
    }
    Recording recording;
    const bool whole = recording_of_game(&recording, screen->game, &screen->message);
    const ReplayExit outcome =
        whole ? replay_screen_show(&recording, &screen->spelling) : WATCHING_DONE;
    free(recording.frames.items);
    screen->leaving = outcome == WATCHING_CLOSED;
    if (outcome == WATCHING_AGAIN) {
        restart(screen);
    }
}

/* None of these keys plays a turn, so one that was typed too late cannot clear the result away. */
static void after_game(GameScreen *screen, Input input)
{
    if (input.character == 'a') {
        restart(screen);
    } else if (input.character == 'v') {
        show_replay(screen);
    } else if (input.character == 'o') {
        change_opponent(screen);
    } else if (input.character == 'q') {
        screen->leaving = true;
    }
}

static void take_input(GameScreen *screen, Input input)
{
    if (input.kind == INPUT_CLOSED) {
        screen->leaving = true;
    } else if (input.kind == INPUT_FLOOD) {
        error_set(&screen->message, FLOOD_REFUSAL);
    } else if (input.character == 'h') {
        error_set(&screen->message, "For help, press ? or type help and Enter.");
    } else if (screen->game->state == GAME_STARTING) {
        screen->leaving = input.character == 'q';
    } else if (client_game_is_over(screen->game)) {
        after_game(screen, input);
    } else {
        during_game(screen, input);
    }
}

static void count_game(GameScreen *screen)
{
    const ClientGame *game = screen->game;
    if (client_game_is_over(game) && screen->last_counted != game->number) {
        screen->last_counted = game->number;
        screen->games_ended++;
        screen->games_won += game->state == GAME_WON;
        set_mode(screen, MODE_STEERING);
    }
}

void fullscreen_play(ClientGame *game)
{
    GameScreen screen = {.game = game};
    centre_aim(&screen);
    screen_use_mouse();
    while (!screen.leaving && !game->failed && game->state != GAME_ABANDONED) {
        count_game(&screen);
        const Scene scene = {game_screen_draw, &screen, game_screen_help,
                             board_layout_least_window(game->view.rules.size)};
        const Input input =
            keys_ask(&screen.spelling, words, &scene, NO_DEADLINE, game->connection->descriptor);
        screen.message.text[0] = '\0';
        if (input.kind == INPUT_READY) {
            client_game_serve(game);
        } else if (input.kind != INPUT_HELP) {
            take_input(&screen, input);
        }
    }
    client_game_leave(game);
}
