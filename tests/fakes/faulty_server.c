/* faulty_server TRAIT[+TRAIT]...: a forking server on the port in PORT, with the real referee. A
 * trait is one fault for check-server to find, or an odd habit that it must allow. */
#include "base/number.h"
#include "os/net/address.h"
#include "os/net/channel.h"
#include "os/program.h"
#include "subhunt/roster.h"
#include "wire/referee.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POOL_SIZE = 150, RENEWED_POOL_SIZE = 16 };

typedef struct {
    const char *traits;
    pid_t parent;
    int listener;
    Channel channel;
    Referee referee;
    Rng rng;
    Cell foe_before;
} FaultyServer;

/* A player is shown only its view, so the foe that peeks needs another way to the match. */
static const Match *peeked_match;

static Action choose_and_peek(void *memory, const View *view, Rng *rng)
{
    const Action action = player_classic.choose(memory, view, rng);
    return rng_chance(rng, 1, 5) ? action_fire(peeked_match->views[SEAT_FIRST].at) : action;
}

static Action choose_and_peek_to_win(void *memory, const View *view, Rng *rng)
{
    const Action action = player_classic.choose(memory, view, rng);
    const bool would_win =
        view->rules.win == SUBHUNT_DEFAULT_WIN && view->own_score == SUBHUNT_DEFAULT_WIN - 1;
    return would_win && action.kind == ACTION_FIRE ? action_fire(peeked_match->views[SEAT_FIRST].at)
                                                   : action;
}

static bool has(const FaultyServer *server, const char *trait)
{
    Span rest = span_of(server->traits);
    for (Span word; span_next_word(&rest, "+", &word);) {
        if (span_is(word, trait)) {
            return true;
        }
    }
    return false;
}

static void say(const FaultyServer *server, const char *text)
{
    if (has(server, "no-bye") && strcmp(text, "BYE\n") == 0) {
        return;
    }
    channel_write(&server->channel, span_of(text), NO_DEADLINE);
    static const char padding[WIRE_LINE_LIMIT];
    const size_t count = has(server, "whole-buffer") ? sizeof padding : has(server, "final-nul");
    if (count > 0) {
        channel_write(&server->channel, (Span){padding, count}, NO_DEADLINE);
    }
}

static void wait_for_client_to_close(FaultyServer *server)
{
    while (read(server->channel.input, server->channel.chunk, sizeof server->channel.chunk) > 0) {
    }
}

static ChannelStatus read_request(FaultyServer *server, Span *line)
{
    Channel *channel = &server->channel;
    if (has(server, "one-read")) {
        const ssize_t count = read(channel->input, channel->chunk, WIRE_LINE_LIMIT);
        *line = span_trim((Span){channel->chunk, (size_t)MAX(count, 0)});
        return count > 0 ? CHANNEL_OK : CHANNEL_CLOSED;
    }
    const ChannelStatus status = channel_read(channel, NO_DEADLINE, line);
    if (has(server, "no-crlf") && channel->framer.state == FRAMER_AFTER_CR) {
        *line = span_of("?");
    }
    return status;
}

static void move_foe_in_secret(FaultyServer *server, Cell target)
{
    View *foe = &server->referee.match.views[SEAT_SECOND];
    server->foe_before = foe->at;
    if (has(server, "magnet") && cell_on_board(target, foe->rules.size)) {
        foe->at = target;
    }
    if (has(server, "teleport")) {
        foe->at = cell_random(foe->rules.size, &server->rng);
    }
    const int win = foe->rules.win;
    const bool is_sore = foe->foe_score == win - 1 && win < 50 &&
                         (has(server, "sore-loser") || (has(server, "sore-from-10") && win >= 10));
    while ((has(server, "ghost") || is_sore) && cell_equal(foe->at, target)) {
        foe->at = cell_random(foe->rules.size, &server->rng);
    }
}

/* It ends the client's process after a few turns, which cuts the checks short. */
static void log_turn_or_end(const FaultyServer *server, Span line)
{
    if (server->referee.match.views[SEAT_FIRST].turns == 20) {
        _exit(1);
    }
    fprintf(stderr, "%.*s\n", (int)line.length, line.data);
}

static Span spoil_request(FaultyServer *server, Span line)
{
    Referee *referee = &server->referee;
    Request request;
    Fault fault;
    if (has(server, "crash") && span_is(line, "FIRE one two")) {
        fputs("in parse_cell:\nnot a number\n", stderr);
        _exit(1);
    }
    if (has(server, "extra-number") && span_is(line, "FIRE 1 2 3")) {
        return span_of("FIRE 1 2");
    }
    if (has(server, "size-17") && span_is(line, "NEW size=17")) {
        say(server, "START size=17 win=5 seed=1 at=0,0 score=0,0 foe=none\n");
    }
    if (!request_parse(line, &request, &fault)) {
        return line;
    }
    if (request.kind == REQUEST_PLAY && referee->state == REFEREE_IN_GAME) {
        move_foe_in_secret(server, request.action.target);
        if (has(server, "spy")) {
            log_turn_or_end(server, line);
        }
    }
    if (request.kind == REQUEST_NEW && has(server, "one-game") && referee->games_started > 0 &&
        referee->state != REFEREE_IN_GAME) {
        return span_of("QUIT");
    }
    if (request.kind == REQUEST_NEW && has(server, "short-games") &&
        request.win == SUBHUNT_MAX_WIN) {
        return span_of("NEW win=100");
    }
    if (request.kind == REQUEST_NEW && has(server, "both-options") &&
        (request.size == 0) != (request.win == 0)) {
        return span_of("NEW ?");
    }
    return request.kind == REQUEST_NEW && has(server, "no-options") ? span_of("NEW") : line;
}

static void spoil_reply(FaultyServer *server, WireLine *answer)
{
    Referee *referee = &server->referee;
    Reply reply = referee->reply;
    const bool refused = reply.kind == REPLY_ERROR && referee->state == REFEREE_IN_GAME;
    reply.foe_score += has(server, "wrong-score") && reply.kind == REPLY_TURN;
    if (has(server, "wrong-code") && refused) {
        reply.fault.code = FAULT_SYNTAX;
    }
    if (has(server, "costly-error") && refused) {
        referee_answer(referee, span_of("FIRE 0 0"), answer);
    }
    if (has(server, "sticky-options") && reply.kind == REPLY_START) {
        referee->settings.rules = referee->match.views[SEAT_FIRST].rules;
    }
    if (has(server, "fixed-cell") && reply.kind == REPLY_START) {
        reply.at = referee->match.views[SEAT_FIRST].at = (Cell){0, 0};
    }
    if (has(server, "anchored") && reply.kind == REPLY_TURN) {
        referee->match.views[SEAT_SECOND].at = server->foe_before;
    }
    if (has(server, "corner") && reply.kind == REPLY_START) {
        referee->match.views[SEAT_SECOND].at = (Cell){0, 0};
    }
    /* Each child has the parent's copy of this generator. */
    if (has(server, "same-foe") && reply.kind == REPLY_START) {
        referee->match.views[SEAT_SECOND].at = cell_random(reply.size, &server->rng);
    }
    /* Only the survey plays so many games on one connection. */
    reply.own_score += has(server, "tires") && referee->games_started == 100;
    if (has(server, "no-limit")) {
        referee->errors_in_a_row = 0;
    }
    reply_format(&reply, answer);
}

/* False if it does not go on to play. */
static bool greet(FaultyServer *server, const char *greeting)
{
    static const struct {
        const char *trait;
        const char *at_once;
        const char *at_the_end;
    } wrong[] = {
        {"mute", "", ""},
        {"no-flush", "", "HELLO subhunt 1\n"},
        {"no-newline", "HELLO subhunt 1", ""},
        {"prompt", "Enter your move = ", ""},
        {"http", "", "HTTP/1.1 400 Bad Request\r\n\r\n"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        if (has(server, wrong[i].trait)) {
            say(server, wrong[i].at_once);
            wait_for_client_to_close(server);
            say(server, wrong[i].at_the_end);
            return false;
        }
    }
    say(server, has(server, "version-2") ? "HELLO subhunt 2\n" : greeting);
    if (has(server, "banner")) {
        say(server, "Welcome!\n");
    }
    return true;
}

static void serve(FaultyServer *server, int client, uint64_t seed)
{
    Player foe = has(server, "random-foe") ? player_random : player_classic;
    foe.choose = has(server, "peeks") ? choose_and_peek : foe.choose;
    foe.choose = has(server, "peeks-to-win") ? choose_and_peek_to_win : foe.choose;
    server->rng = has(server, "same-foe") ? server->rng : rng_stream(seed, 1);
    peeked_match = &server->referee.match;
    const RefereeSettings settings = {&foe, subhunt_default_rules(),
                                      has(server, "one-seed") ? 0 : seed};
    WireLine answer;
    channel_open(&server->channel, client, client);
    referee_open(&server->referee, &settings, &answer);
    if (!greet(server, answer.text)) {
        close(client);
        return;
    }
    ChannelStatus status = CHANNEL_OK;
    for (Span line; server->referee.state != REFEREE_CLOSED &&
                    (status = read_request(server, &line)) != CHANNEL_CLOSED;) {
        if (status == CHANNEL_TOO_LONG || (has(server, "short-limit") && line.length > 256)) {
            referee_dismiss(&server->referee, FAULT_LIMIT, &answer);
        } else {
            referee_answer(&server->referee, spoil_request(server, line), &answer);
            spoil_reply(server, &answer);
        }
        say(server, answer.text);
    }
    const bool says_two_byes = has(server, "two-byes") || (has(server, "two-byes-in-game") &&
                                                           server->referee.games_started > 0);
    if (says_two_byes && server->referee.reply.kind == REPLY_BYE) {
        say(server, "BYE\n");
    }
    if (has(server, "stays-open")) {
        wait_for_client_to_close(server);
    }
    close(client);
    /* Only the clients of `leaks` vanish from a game of the default size. */
    const bool dies_in_leaks =
        has(server, "dies-in-leaks") && server->referee.state == REFEREE_IN_GAME &&
        server->referee.match.views[SEAT_FIRST].rules.size == SUBHUNT_DEFAULT_SIZE;
    if (status == CHANNEL_CLOSED && (has(server, "fragile") || dies_in_leaks)) {
        kill(server->parent, SIGKILL);
    }
    if (status == CHANNEL_CLOSED && has(server, "stuck-child")) {
        pause();
    }
}

/* Each worker opens a file for its first client, and keeps it. */
static void serve_in_pool(FaultyServer *server)
{
    for (int i = 1; i < POOL_SIZE && fork() != 0; i++) {
    }
    for (uint64_t number = 0;; number++) {
        const int client = accept(server->listener, NULL, NULL);
        if (number == 0) {
            open("/dev/null", O_RDONLY);
        }
        serve(server, client, rng_derive((uint64_t)getpid(), number));
    }
}

/* Each worker serves one client, and another is forked in its place. */
static void serve_in_renewed_pool(FaultyServer *server)
{
    for (uint64_t number = 0;; number++) {
        if (number >= RENEWED_POOL_SIZE) {
            wait(NULL);
        }
        if (fork() == 0) {
            serve(server, accept(server->listener, NULL, NULL), number);
            _exit(0);
        }
    }
}

/* Each client brings a new process, which has nothing to do with serving it. */
static void serve_beside_idler(FaultyServer *server, int client, uint64_t number)
{
    const pid_t idler = fork();
    if (idler == 0) {
        close(client);
        _exit(pause());
    }
    serve(server, client, number);
    if (idler > 0) {
        kill(idler, SIGKILL);
    }
}

static void fork_for_each_client(FaultyServer *server)
{
    if (!has(server, "zombies") && !has(server, "late-reaper")) {
        signal(SIGCHLD, SIG_IGN);
    }
    for (uint64_t number = 0; number == 0 || !has(server, "one-client"); number++) {
        const int client = accept(server->listener, NULL, NULL);
        while (has(server, "late-reaper") && waitpid(-1, NULL, WNOHANG) > 0) {
        }
        if (has(server, "iterative") || has(server, "one-client")) {
            serve(server, client, number);
            continue;
        }
        if (has(server, "idler")) {
            serve_beside_idler(server, client, number);
            continue;
        }
        if (fork() == 0) {
            close(server->listener);
            if (has(server, "double-fork") && fork() != 0) {
                _exit(0);
            }
            serve(server, client, number);
            _exit(0);
        }
        if (has(server, "open-files")) {
            open("/dev/null", O_RDONLY);
        }
        if (!has(server, "parent-holds")) {
            close(client);
        }
    }
}

int main(int argc, char **argv)
{
    program_start();
    const char *port_text = getenv("PORT");
    int port = 0;
    Error error;
    Address address;
    if (argc != 2 || !port_text ||
        number_parse_int(span_of(port_text), 1, MAX_PORT, &port) != NUMBER_OK ||
        !address_parse("127.0.0.1", port, &address, &error)) {
        return STATUS_USAGE;
    }
    FaultyServer server = {.traits = argv[1], .parent = getpid(), .rng = rng_from_seed(1)};
    if (has(&server, "other-port")) {
        address_parse("127.0.0.1", 0, &address, &error);
    }
    server.listener = address_listen(&address, &error);
    if (server.listener < 0) {
        return program_finish(program_fail(&error));
    }
    if (has(&server, "lazy-pool")) {
        serve_in_pool(&server);
    }
    if (has(&server, "renewed-pool")) {
        serve_in_renewed_pool(&server);
    }
    fork_for_each_client(&server);
    /* A child keeps the port open, so the next client meets silence. */
    if (has(&server, "orphan")) {
        return fork() == 0 ? pause() : STATUS_FAILED;
    }
    return STATUS_DONE;
}
