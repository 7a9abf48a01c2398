#include "subhunt/match.h"
#include "tests/support/expect.h"
#include "tests/support/secrets.h"
#include "tests/support/server.h"
#include "tests/support/terminal.h"

#include <signal.h>

/* Goes by the numbers above the board, and takes rows to be spread out if columns are. */
static VTermPos place_of(Terminal *terminal, Cell cell)
{
    const bool spread = strstr(terminal_await(terminal, "SCORES"), " 0   1   2 ") != NULL;
    const VTermPos zero = terminal_find(terminal, spread ? "0   1   2 " : "0  1  2 ");
    return (VTermPos){zero.row + 1 + cell.y * (1 + spread), zero.col + cell.x * (3 + spread)};
}

static void expect_at(Terminal *terminal, const char *tile, Cell cell)
{
    const VTermPos found = terminal_find(terminal, tile);
    const VTermPos place = place_of(terminal, cell);
    cr_expect(found.row == place.row && found.col + 1 == place.col, "%s is not on %d,%d:\n%s", tile,
              cell.x, cell.y, terminal_await(terminal, tile));
}

Test(subhunt_screen, keys_steer_and_the_cursor_numbers_or_mouse_aim)
{
    cr_assert(cell_equal(start_cell_of(SEAT_FIRST, 3, 7), (Cell){2, 1}));
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3"), NULL);
    terminal_await(terminal, "(f)ire (l)eft (r)ight (u)p (d)own (s)urrender");
    terminal_press(terminal, VTERM_KEY_UP);
    terminal_await(terminal, "You moved up.");
    terminal_type(terminal, "u");
    terminal_await(terminal, "You cannot move up");
    terminal_type(terminal, "R");
    terminal_await(terminal, "2 right");
    terminal_await(terminal, "  0  +   +   +   P");

    terminal_type(terminal, "f");
    terminal_press(terminal, VTERM_KEY_LEFT);
    terminal_type(terminal, "d\033[1;5B");
    terminal_await(terminal, "Target (2,4)");
    expect_at(terminal, "[+]", (Cell){2, 4});
    terminal_type(terminal, "\r");
    terminal_await(terminal, "3 miss 2,4");
    terminal_type(terminal, "f 9 9\r");
    terminal_await(terminal, "x and y run from 0 to 6");
    terminal_type(terminal, "5\r6\r(4, 5)\r");
    terminal_await(terminal, "4 miss 5,6");
    terminal_await(terminal, "5 miss 4,5");
    terminal_click(terminal, (VTermPos){0, 0});
    terminal_click(terminal, place_of(terminal, (Cell){6, 2}));
    terminal_await(terminal, "6 miss 6,2");
    expect_at(terminal, " x  ", (Cell){2, 4});
    expect_at(terminal, " X  ", (Cell){4, 5});

    terminal_type(terminal, "sn");
    terminal_type(terminal, "d");
    terminal_await(terminal, "7 down");
    terminal_type(terminal, "qy");
    cr_expect_eq(terminal_finish(terminal), 0);
    terminal_await(terminal, "You surrendered.\nGame Over\n");
}

Test(subhunt_screen, a_word_that_is_typed_out_does_what_its_first_letter_does)
{
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3"), NULL);
    terminal_await(terminal, "(f)ire (l)eft (r)ight (u)p (d)own (s)urrender");
    terminal_type(terminal, "help\r");
    terminal_await(terminal, "any key goes back");
    terminal_type(terminal, " surrender\rno\rLeft\rdown\rFIRE 3 4\rfire\r5 6\rsurrender\ry");
    terminal_await(terminal, "Game Over");
    terminal_await(terminal, "1 left");
    terminal_await(terminal, "2 down");
    terminal_await(terminal, "3 miss 3,4");
    terminal_await(terminal, "4 miss 5,6");
    terminal_type(terminal, "q");
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, help_and_quit_can_be_typed_out_in_the_menu_and_the_replay)
{
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3"), NULL);
    terminal_await(terminal, "(o)pponent");
    terminal_type(terminal, "ohelp\r");
    terminal_await(terminal, "Each opponent knows what you know");
    /* The u of quit would move the sub up. */
    terminal_type(terminal, " quit\rl");
    terminal_await(terminal, "1 left");
    terminal_type(terminal, "syvhelp\r");
    terminal_await(terminal, "Nothing is hidden here");
    terminal_type(terminal, " quit\r");
    terminal_await(terminal, "(v)iew the replay");
    terminal_type(terminal, "q");
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, names_and_the_other_words_on_the_screen_can_be_typed_out_and_cost_no_turn)
{
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3"), NULL);
    terminal_await(terminal, "(o)pponent");
    const char *const names[] = {"ace", "random", "tracker", "classic"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        terminal_type(terminal, scratch_text("opponent\r%s\r", names[i]));
        terminal_await(terminal, scratch_text("against %s", names[i]));
    }
    terminal_type(terminal, "oLevel 7\r");
    terminal_await(terminal, "against level7");
    terminal_type(terminal, "sonar\r-1 2\r");
    terminal_await(terminal, "That target is off the board");
    terminal_await(terminal, "Sonar odds");
    terminal_type(terminal, "3 4\r");
    terminal_await(terminal, "1 miss 3,4");
    terminal_type(terminal, "syagain\rl");
    expect_contains(terminal_await(terminal, "1 left"), "Sonar odds");
    terminal_type(terminal, "syvpause\r");
    terminal_await(terminal, "replay against level7");
    terminal_type(terminal, "another\r34\r");
    terminal_await(terminal, "That target is off the board");
    expect_contains(terminal_await(terminal, "against level7, first"), "Sonar odds");
    terminal_type(terminal, CTRL_C);
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, the_menu_is_one_ladder_with_admiral_at_its_end)
{
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3"), NULL);
    terminal_await(terminal, "(o)pponent");
    terminal_type(terminal, "o");
    const char *rest = terminal_await(terminal, "(Enter) play");
    const char *const names[] = {"random",  "level2", "classic", "level5",
                                 "tracker", "level8", "ace",     "admiral"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        rest = strstr(rest, names[i]);
        cr_assert_not_null(rest, "%s", names[i]);
    }
    terminal_type(terminal, "ad\r");
    terminal_await(terminal, "against admiral");
    terminal_type(terminal, "o4");
    terminal_await(terminal, "against level4");
    terminal_type(terminal, CTRL_C);
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, with_the_sonar_on_aiming_opens_on_a_likeliest_cell)
{
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3", "--size", "16"), NULL);
    terminal_await(terminal, "(o)pponent");
    terminal_type(terminal, "3 4\r");
    terminal_await(terminal, "1 miss 3,4");
    terminal_type(terminal, "f");
    terminal_await(terminal, "Target (3,4)");
    terminal_type(terminal, "fnf");
    expect_contains(terminal_await(terminal, "chance 0.4%"), "Target (3,3)");
    terminal_type(terminal, CTRL_C);
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, a_hit_shows_on_the_sonar_and_the_replay_shows_the_foe)
{
    const Cell foe = start_cell_of(SEAT_SECOND, 3, 16);
    Terminal *terminal = terminal_start(ARGV("subhunt", "--seed", "3", "--size", "16"), NULL);
    terminal_await(terminal, "(o)pponent");
    terminal_type(terminal, "nf");
    terminal_await(terminal, "chance 0.4%");
    terminal_click(terminal, place_of(terminal, foe));
    terminal_await(terminal, "DIRECT HIT!");
    expect_at(terminal, "*p*", foe);
    terminal_type(terminal, scratch_text("%d %d\r", foe.x, foe.y));
    /* Now the foe has run, and so is on one of the four neighbours. */
    const char *screen = terminal_await(terminal, "The computer moved.");
    expect_contains(screen, "▓▓▓*p*▓▓▓");
    cr_expect_eq(occurrences(screen, "▓▓▓"), 4, "%s", screen);
    expect_lacks(screen, "░░");

    terminal_type(terminal, "o");
    terminal_await(terminal, "Finish this game first");
    terminal_type(terminal, "sy");
    terminal_await(terminal, "Game Over");
    terminal_type(terminal, "v ");
    terminal_press(terminal, VTERM_KEY_HOME);
    terminal_await(terminal, scratch_text("Computer starts at (%d,%d)", foe.x, foe.y));
    expect_at(terminal, "<C>", foe);
    terminal_type(terminal, "n");
    expect_at(terminal, "*C*", foe);

    terminal_type(terminal, "qo");
    terminal_await(terminal, "> classic");
    terminal_press(terminal, VTERM_KEY_DOWN);
    terminal_type(terminal, "\r");
    terminal_await(terminal, "against level4");
    terminal_await(terminal, "won 0 of 1");
    terminal_type(terminal, "ol7");
    terminal_await(terminal, "against level7");
    terminal_type(terminal, CTRL_C);
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, it_fits_a_small_window_and_stands_in_the_middle_of_a_large_one)
{
    const char *bot = "echo NEW; echo 'FIRE 0 0'; echo 'JUMP up'; cat >/dev/null";
    Terminal *terminal =
        terminal_start(ARGV("subhunt", "--bot", bot, "--seed", "3", "--move-time", "100000"), NULL);
    terminal_await(terminal, "Tip: press n");
    terminal_resize(terminal, 200, 50);
    terminal_await(terminal, scratch_text("%74s0   1", ""));
    cr_expect_eq(place_of(terminal, (Cell){0, 0}).row, 16);

    terminal_resize(terminal, 60, 20);
    terminal_type(terminal, "n6 6\r");
    terminal_await(terminal, "(0,0) and\n missed.\n");
    terminal_await(terminal, "a click fires.  so(n)ar  (q)uit\n");
    terminal_await_gone(terminal, "Tip:");
    terminal_type(terminal, "6 5\r");
    terminal_await(terminal, "Your bot forfeits: it said");
    terminal_await(terminal, "You Win!");
    terminal_type(terminal, "q");
    cr_expect_eq(terminal_finish(terminal), 0);
}

Test(subhunt_screen, a_server_gives_rematches_but_no_replay_and_may_go_away)
{
    const TestServer server = server_start(NULL);
    Terminal *terminal = terminal_start(ARGV("subhunt", "--connect", server.address), NULL);
    terminal_await(terminal, "against the server");
    terminal_type(terminal, "syv");
    terminal_await(terminal, "There is no replay");
    terminal_type(terminal, "a1 2\r");
    terminal_await(terminal, "You fired at (1,2)");
    child_finish(server.child, SIGTERM);
    terminal_type(terminal, "ff");
    cr_expect_eq(terminal_finish(terminal), 1);
    terminal_await(terminal, "subhunt: the server ");
}

Test(subhunt_screen, watching_can_be_paused_and_hurried_and_ends_as_in_plain_mode)
{
    const char *const *argv = ARGV("subhunt", "--watch", "tracker,classic", "--seed", "4");
    const Outcome plain = run(argv, NULL);
    const char *verdict = strstr(plain.out, " wins 5 to ");
    cr_assert_not_null(verdict, "%s", plain.out);
    cr_expect_eq(occurrences(plain.out, "HIT!"), 5 + verdict[strlen(" wins 5 to ")] - '0');

    Terminal *terminal = terminal_start(argv, NULL);
    terminal_await(terminal, "tracker (A) against classic (B)");
    terminal_await(terminal, " miss ");
    terminal_type(terminal, " -");
    terminal_press(terminal, VTERM_KEY_HOME);
    terminal_await(terminal, "Paused at 4 turns a second");
    terminal_await(terminal, "A starts at");
    terminal_press(terminal, VTERM_KEY_RIGHT);
    terminal_await(terminal, "A fired at");
    terminal_type(terminal, "++++++++ ");
    terminal_await(terminal, scratch_text("%.13s Game Over", verdict));
    terminal_type(terminal, "a");
    terminal_await(terminal, "Playing at 8");
    terminal_type(terminal, "q");
    cr_expect_eq(terminal_finish(terminal), 0);
}
