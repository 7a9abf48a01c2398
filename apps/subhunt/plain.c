/* Submarine Hunter in plain lines. */
#include "apps/common/prompt.h"
#include "apps/subhunt/modes.h"
#include "apps/subhunt/typed_move.h"
#include "os/net/channel.h"

#include <stdio.h>
#include <unistd.h>

enum { PANEL_GAP = 3 };

static const char help[] =
    "Sink the other submarine, which you cannot see. In each turn do one of these:\n"
    "  l, r, u or d   move one cell left, right, up or down\n"
    "  f 3 4, or 3 4  fire at column 3, row 4; the top left cell is 0 0\n"
    "  s              surrender\n"
    "  q or quit      leave, which gives up a game that is going on\n"
    "An empty line cancels a shot.\n";

typedef struct {
    ClientGame *game;
    bool leaving;
    Prompt prompt;
} PlainScreen;

static void print_board(const ClientGame *game)
{
    const View *view = &game->view;
    const ShortText names = short_text("Player  %s", client_game_foe_name(game));
    const ShortText scores = short_text("%-8d%d", view->own_score, view->foe_score);
    const ShortText torpedo = short_text("c = %s's Torpedo", client_game_foe_name(game));
    const char *const panel[] = {
        "SCORES",
        names.text,
        scores.text,
        NULL,
        "P = Player's Position",
        "p = Player's Torpedo",
        torpedo.text,
    };
    const int size = view->rules.size;
    for (int y = 0; y < MAX(size, (int)COUNT_OF(panel)); y++) {
        int used = 0;
        for (int x = 0; y < size && x < size; x++) {
            used += printf("%s%c", x == 0 ? "" : " ", client_game_mark(game, (Cell){x, y}));
        }
        if (y < (int)COUNT_OF(panel) && panel[y]) {
            printf("%*s%s", 2 * size + PANEL_GAP - used, "", panel[y]);
        }
        putchar('\n');
    }
    putchar('\n');
}

static void print_turn(const ClientGame *game)
{
    const ShortText narration = client_game_narrate(game);
    if (narration.text[0] != '\0') {
        printf("%s\n\n", narration.text);
    }
    print_board(game);
}

/* A prompt's `wait`: it listens to a friend while the player thinks. */
static bool await_input(void *context)
{
    ClientGame *game = context;
    while (!game->failed && !game->connection->departure) {
        struct pollfd watches[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                                   {.fd = game->connection->descriptor, .events = POLLIN}};
        if (channel_await_any(watches, COUNT_OF(watches), NO_DEADLINE) != CHANNEL_OK ||
            watches[0].revents != 0) {
            return true;
        }
        client_game_serve(game);
    }
    return false;
}

/* Asks until the answer is no call for help. False if the player leaves, or the friend has. */
static bool ask(PlainScreen *screen, const char *question, Span *answer)
{
    while (prompt_ask(&screen->prompt, question, answer) && !answer_is(*answer, "quit")) {
        if (!span_is(*answer, "?") && !answer_is(*answer, "help")) {
            return true;
        }
        fputs(help, stdout);
    }
    screen->leaving = true;
    return false;
}

/* Plays the action, or else says why not. */
static bool try_action(ClientGame *game, Action action)
{
    Error refusal;
    if (!client_game_allows(game, action, &refusal)) {
        puts(refusal.text);
        return false;
    }
    client_game_play(game, action);
    return true;
}

/* Reads a target from `text`, and asks for what is missing or wrong. False if no shot is fired. */
static bool fire(PlainScreen *screen, Span text)
{
    for (;; text.length = 0) {
        if (text.length == 0 && !ask(screen, "Enter target coordinates (x y) = ", &text)) {
            return false;
        }
        Cell target;
        TargetForm form = target_parse(text, &target);
        if (form == TARGET_COLUMN_ONLY && cell_on_board(target, screen->game->view.rules.size)) {
            if (!ask(screen, "Enter target row (y) = ", &text)) {
                return false;
            }
            const int column = target.x;
            form = target_parse(text, &target);
            target = form == TARGET_COLUMN_ONLY ? (Cell){column, target.x} : target;
        }
        if (text.length == 0) {
            puts("The shot is cancelled.");
            return false;
        }
        if (form == TARGET_MALFORMED) {
            puts(TARGET_REFUSAL " An empty line cancels.");
        } else if (try_action(screen->game, action_fire(target))) {
            return true;
        }
    }
}

/* Asks until a turn has been played or the game given up, or the player leaves. */
static void take_turn(PlainScreen *screen)
{
    static const char menu[] = "(f)ire (l)eft (r)ight (u)p (d)own (s)urrender\nEnter your move = ";
    bool taken = false;
    for (Span line; !taken && !screen->leaving && ask(screen, menu, &line);) {
        const TypedMove typed = typed_move_parse(line);
        if (typed.kind == TYPED_FIRE) {
            taken = fire(screen, typed.target);
        } else if (typed.kind == TYPED_MOVE) {
            taken = try_action(screen->game, action_move(typed.direction));
        } else if (typed.kind == TYPED_SURRENDER) {
            client_game_surrender(screen->game);
            taken = true;
        } else if (line.length > 0) {
            puts(MOVE_REFUSAL);
        }
    }
}

static bool waits_for_friend(const ClientGame *game)
{
    return game->state == GAME_STARTING || game->state == GAME_FRIENDS_TURN;
}

/* What is typed meanwhile stays unread until the player's turn, so a script can play. */
static void await_friend(PlainScreen *screen)
{
    ClientGame *game = screen->game;
    puts("Waiting for your friend. Ctrl-C leaves.");
    fflush(stdout);
    while (!game->failed && waits_for_friend(game)) {
        if (channel_await(game->connection->descriptor, POLLIN, NO_DEADLINE) != CHANNEL_OK) {
            screen->leaving = true;
            return;
        }
        client_game_serve(game);
    }
}

static void play_game(PlainScreen *screen)
{
    ClientGame *game = screen->game;
    while (!screen->leaving && !game->failed && !client_game_is_over(game)) {
        if (waits_for_friend(game)) {
            await_friend(screen);
        } else {
            print_turn(game);
            take_turn(screen);
        }
    }
    if (!screen->leaving && !game->failed &&
        (game->state == GAME_WON || game->state == GAME_LOST)) {
        print_turn(game);
    }
    client_game_leave(game);
    if (!game->failed) {
        client_game_print_ending(game);
    }
}

static bool wants_rematch(PlainScreen *screen)
{
    const ClientGame *game = screen->game;
    const RefereeConnection *connection = game->connection;
    if (connection->foe != FOE_FRIEND || screen->leaving || game->failed ||
        game->state == GAME_ABANDONED) {
        return false;
    }
    Span answer;
    while (!connection->departure && ask(screen, "Play again (yes or no)? ", &answer)) {
        if (answer_is(answer, "yes") || answer_is(answer, "no")) {
            return answer_is(answer, "yes");
        }
        fputs(answer.length > 0 ? "Type yes or no.\n" : "", stdout);
    }
    if (connection->departure) {
        puts(connection->departure);
    }
    return false;
}

void plain_play(ClientGame *game)
{
    PlainScreen screen = {.game = game};
    prompt_open(&screen.prompt);
    screen.prompt.wait = await_input;
    screen.prompt.context = game;
    play_game(&screen);
    while (wants_rematch(&screen)) {
        client_game_start(game);
        play_game(&screen);
    }
    if (screen.prompt.failed) {
        game->failed = true;
        game->error = screen.prompt.error;
    }
}
