/* tests/support/terminal.h: one of our programs on a pseudo-terminal, with libvterm as the terminal
 * emulator. A test types and clicks as a person would, and reads what a person would see.
 *
 * A picture arrives in pieces, so wait for each thing that should be in it. */
#pragma once

#include "tests/support/run.h"

#include <termios.h>
#include <vterm.h>

#define CTRL_C "\x03"
#define CTRL_D "\x04"
#define CTRL_L "\x0C"
#define CTRL_Z "\x1A"
#define CTRL_BACKSLASH "\x1C"

typedef struct {
    Child *shell; /* tests/fakes/job_shell.c */
    int master;
    int slave;
    struct termios first_modes;
    VTerm *emulator;
    bool on_alternate_screen;
    bool cursor_hidden;
    bool reporting_mouse;
} Terminal;

/* 80 by 24. `setting` is NULL, or a NAME=VALUE for the environment, which otherwise describes an
 * xterm with colours and UTF-8. */
Terminal *terminal_start(const char *const *argv, const char *setting);

void terminal_type(Terminal *terminal, const char *text);
void terminal_press(Terminal *terminal, VTermKey key);
void terminal_click(Terminal *terminal, VTermPos place);
void terminal_resize(Terminal *terminal, int columns, int rows);

/* Both return the screen, with a newline after each row and no blanks before it. */
const char *terminal_await(Terminal *terminal, const char *text);
const char *terminal_await_gone(Terminal *terminal, const char *text);

/* Waits for `text`, and tells where it begins. */
VTermPos terminal_find(Terminal *terminal, const char *text);

bool terminal_shows_colour(const Terminal *terminal);

/* Whether the modes, the screen, the cursor and the mouse are all as they were at the start. */
bool terminal_is_restored(Terminal *terminal);

/* Waits for the program to end, expects the terminal to be restored, and returns the status. */
int terminal_finish(Terminal *terminal);

/* Closes the window, as it were. */
void terminal_hang_up(Terminal *terminal);
