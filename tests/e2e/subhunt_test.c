#include "tests/support/expect.h"
#include "tests/support/secrets.h"
#include "tests/support/server.h"
#include "tests/support/tournament.h"

#include <signal.h>
#include <unistd.h>

static const char *repeated(const char *text, int times)
{
    Buffer all = {0};
    for (int i = 0; i < times; i++) {
        buffer_print(&all, "%s", text);
    }
    scratch_defer(free, all.data);
    return all.data;
}

Test(subhunt, the_screen_is_the_assignments)
{
    char expected[] = "+ + + + + + +    SCORES\n"
                      "+ + + + + + +    Player  Computer\n"
                      "+ + + + + + +    0       0\n"
                      "+ + + + + + +\n"
                      "+ + + + + + +    P = Player's Position\n"
                      "+ + + + + + +    p = Player's Torpedo\n"
                      "+ + + + + + +    c = Computer's Torpedo\n"
                      "\n"
                      "(f)ire (l)eft (r)ight (u)p (d)own (s)urrender\n"
                      "Enter your move = \n"
                      "You surrendered.\n"
                      "Game Over\n";
    const Cell at = start_cell_of(SEAT_FIRST, 5, 7);
    char *row = expected;
    for (int y = 0; y < at.y; y++) {
        row += strcspn(row, "\n") + 1;
    }
    row[at.x + at.x] = 'P';
    const char *const endings[] = {"s\n", "", "Q\n"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const Outcome outcome = run(ARGV("subhunt", "--seed", "5"), endings[i]);
        cr_expect_eq(outcome.status, 0);
        cr_expect_str_eq(outcome.out, expected);
    }
}

Test(subhunt, either_side_can_win)
{
    const Cell foe = start_cell_of(SEAT_SECOND, 5, 16);
    const Outcome won = run(ARGV("subhunt", "--seed", "5", "--size", "16", "--win", "1"),
                            scratch_text("f %d %d\n", foe.x, foe.y));
    expect_contains(won.out, scratch_text("You fired at (%d,%d) and HIT!\n", foe.x, foe.y));
    expect_contains(won.out, "    1       0\n");
    expect_contains(won.out, "\nYou Win!\nGame Over\n");

    const Outcome lost = run(ARGV("subhunt", "--seed", "5", "--size", "3", "--opponent", "RANDOM"),
                             repeated("l\nr\n", 500));
    expect_contains(lost.out, "    0       5\n");
    expect_contains(lost.out, "\n         P = Player's Position\n");
    expect_contains(lost.out, "\nI Win!\nGame Over\n");
}

Test(subhunt, a_refusal_costs_no_turn_and_every_spelling_is_the_same_shot)
{
    const int x = start_cell_of(SEAT_FIRST, 5, 7).x;
    const Outcome outcome =
        run(ARGV("subhunt", "--seed", "5", "--win", "99"),
            scratch_text("%s\nsideways\n%1000000s\nf\n7 0\n0 -1\n9\nx y\n\nf\n3\n\n"
                         "3 4\n\033Os \033Ot\033OMhelp\nf\n?\n3\nHELP\n4\n"
                         "f 3 4\nFIRE\n3,4\nf\n3, 4\r\nf\n(3,4)\nf\n3\n4\nf 3\n4",
                         repeated("Left\n", x + 30), "?"));
    cr_expect_eq(outcome.status, 0);
    cr_expect_eq(occurrences(outcome.out, "You cannot move left"), 30);
    cr_expect_eq(occurrences(outcome.out, "Unknown move"), 1);
    cr_expect_eq(occurrences(outcome.out, "too long"), 1);
    cr_expect_eq(occurrences(outcome.out, "x and y run from 0 to 6"), 3);
    cr_expect_eq(occurrences(outcome.out, "A target is two numbers"), 1);
    cr_expect_eq(occurrences(outcome.out, "cancelled"), 2);
    cr_expect_eq(occurrences(outcome.out, "You fired at (3,4)"), 9);
    cr_expect_eq(occurrences(outcome.out, "q or quit"), 3);
    cr_expect_eq(occurrences(outcome.out, "The computer "), x + 9);
}

Test(subhunt, a_bot_can_be_played_and_watched_and_its_failures_are_explained)
{
    const char *bot = example_command("subhunt_bot");
    const Outcome lost =
        run(ARGV("subhunt", "--bot", bot, PATIENT, "--size", "3"), repeated("l\nr\n", 500));
    expect_contains(lost.out, "    0       5\n");
    expect_contains(lost.out, "\nYour bot wins!\nGame Over\n");

    const char *crasher = "echo NEW; read a; read b; echo 'no idea' >&2; exit 3";
    const Outcome watched =
        run(ARGV("subhunt", "--bot", crasher, PATIENT, "--watch", "ace,bot", "--seed", "1"), "");
    cr_expect_eq(watched.status, 0);
    expect_contains(watched.out, "ace (A) against bot (B)");
    expect_contains(watched.out, "\nbot forfeits: it exited with status 3");
    expect_contains(watched.err, "bot: no idea\n");

    const Outcome absent = run(ARGV("subhunt", "--bot", "./absent"), "");
    cr_expect_eq(absent.status, 1);
    expect_contains(absent.err, "did not start: it could not be run: ./absent");
}

Test(subhunt, a_bots_stderr_is_shown_under_its_game_with_spaces_for_tabs)
{
    const char *bot = "read l; echo NEW; read l; printf 'the\\tcause\\n' >&2";
    const Outcome outcome =
        run(ARGV("subhunt", "--bot", bot, "--move-time", "100000"), "fire 0 0\n");
    expect_contains(outcome.err, "[game 1]\nbot: the    cause\n");
}

Test(subhunt, input_that_cannot_be_read_is_a_failure)
{
    const Outcome outcome = run(ARGV("sh", "-c", "\"$0\" <.", built_path("subhunt")), NULL);
    cr_expect_eq(outcome.status, 1);
    cr_expect_str_eq(outcome.err, "subhunt: cannot read the input: Is a directory\n");
}

Test(subhunt, wrong_usage_names_the_value)
{
    const char *const cases[][5] = {
        {"--opponent", "nemo", "--plain", "--plain", "'nemo': unknown player; choose random"},
        {"--opponent", "a\nQUIT", "--connect", "localhost", "'a?QUIT': unknown player"},
        {"--watch", "ace", "--plain", "--plain", "'ace': expected two players"},
        {"--watch", "ace,ace", "--opponent", "ace", "--watch does not go with"},
        {"--watch", "ace,ace", "--bot", "true", "with --bot, name it once"},
        {"--host", "example.org:1", "--plain", "--plain", "expected an IPv4 or IPv6 address"},
        {"--host", "0", "--bot", "true", "--host does not go with"},
        {"--seed", "1", "--connect", "localhost", "--seed does not go with --connect"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *words = cases[i];
        const Outcome outcome = run(ARGV("subhunt", words[0], words[1], words[2], words[3]), "");
        cr_expect_eq(outcome.status, 2);
        expect_contains(outcome.err, words[4]);
    }
}

Test(subhunt, a_game_on_a_server_looks_the_same_until_the_server_goes)
{
    const TestServer server = server_start(NULL);
    const char *address = scratch_text("localhost:%d", server.endpoint.port);
    const Outcome lost = run(ARGV("subhunt", "--connect", address, "--size", "3", "--win", "2"),
                             repeated("l\nr\n", 500));
    cr_expect_eq(lost.status, 0);
    cr_expect_str_eq(lost.err, "");
    expect_contains(lost.out, "    0       2\n");
    expect_contains(lost.out, "\nI Win!\nGame Over\n");

    const Outcome refused = run(ARGV("subhunt", "--connect", address, "--opponent", "nemo"), "");
    cr_expect_eq(refused.status, 1);
    expect_contains(refused.err, "'nemo': the server refused: opponent: unknown player");

    Child *player = child_start(ARGV("subhunt", "--connect", server.address));
    child_await(player, "Enter your move");
    child_finish(server.child, SIGTERM);
    child_send(player, "f 0 0\n");
    const Outcome dropped = child_finish(player, 0);
    cr_expect_eq(dropped.status, 1);
    cr_expect_eq(occurrences(dropped.err, "\n"), 1);
    expect_contains(dropped.err, "subhunt: the server ");
}

Test(subhunt, trouble_with_a_server_is_one_line_with_the_cause)
{
    const char *const cases[][2] = {
        {"ERROR code=busy no room\n", "the server is busy: no room"},
        {"SSH-2.0\n", "does not speak our protocol"},
        {"HELLO subhunt 1\n", "closed the connection"},
        {"HELLO subhunt 1\nSTART size=7 win=5 seed=1 at=9,9 score=0,0 foe=none\n", "the rules"},
        {NULL, "Connection refused"},
    };
    Address address;
    Error error;
    cr_assert(address_parse("127.0.0.1", 0, &address, &error));
    const int listener = address_listen(&address, &error);
    cr_assert_geq(listener, 0, "%s", error.text);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *lines = cases[i][0];
        if (!lines) {
            close(listener);
        }
        Child *player = child_start(ARGV("subhunt", "--connect", address_format(&address).text));
        const int peer = lines ? accept4(listener, NULL, NULL, SOCK_CLOEXEC) : -1;
        if (lines) {
            cr_assert_gt(write(peer, lines, strlen(lines)), 0);
            shutdown(peer, SHUT_WR);
        }
        const Outcome outcome = child_finish(player, 0);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, cases[i][1]);
        if (lines) {
            close(peer);
        }
    }
}
