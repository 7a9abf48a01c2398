#include "apps/common/screen.h"

#include <curses.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

/* How long a lone Esc waits for the rest of a key's sequence. */
enum { ESCAPE_DELAY_MS = 50 };

Screen *screen_open(void)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return NULL;
    }
    setlocale(LC_CTYPE, "");
    Screen *screen = newterm(NULL, stdout, stdin);
    if (screen && !tigetstr("cup")) {
        screen_close(screen);
        return NULL;
    }
    if (screen) {
        /* Ctrl-\ would leave the terminal as it is, so it now does what Ctrl-C does. */
        struct sigaction interrupt;
        sigaction(SIGINT, NULL, &interrupt);
        sigaction(SIGQUIT, &interrupt, NULL);
        cbreak();
        noecho();
        keypad(stdscr, TRUE);
        set_escdelay(ESCAPE_DELAY_MS);
        paint_choose_colours();
    }
    return screen;
}

void screen_close(Screen *screen)
{
    /* Keys that were meant for the game must not reach the shell. */
    if (tigetstr("cup")) {
        flushinp();
    }
    endwin();
    delscreen(screen);
}

void screen_use_mouse(void)
{
    mousemask(BUTTON1_PRESSED, NULL);
    mouseinterval(0);
}

static bool is_too_small(void)
{
    return COLS < SCREEN_LEAST_COLUMNS || LINES < SCREEN_LEAST_ROWS;
}

static void draw(const Scene *scene, bool helping)
{
    paint_begin();
    if (is_too_small()) {
        char message[BUFSIZ] = "";
        text_append(message, sizeof message,
                    "Window too small: it is %d by %d, and the game needs %d by %d. Make it "
                    "larger, or leave with Ctrl-C and add --plain.",
                    COLS, LINES, SCREEN_LEAST_COLUMNS, SCREEN_LEAST_ROWS);
        pen_print_wrapped(&(Pen){0, 0}, STYLE_PLAIN, message);
    } else if (helping) {
        paint_title("Help", "any key goes back");
        pen_print_lines(&(Pen){2, 2}, STYLE_PLAIN, span_of(scene->help));
    } else {
        scene->draw(scene->context);
    }
    paint_end();
}

Input screen_ask(const Scene *scene, Nanoseconds deadline)
{
    for (bool helping = false;;) {
        if (!keyboard_is_pending()) {
            draw(scene, helping);
        }
        const bool hidden = helping || is_too_small();
        const Input input = keyboard_read(hidden ? NO_DEADLINE : deadline);
        if (input.kind == INPUT_REDRAW) {
            continue;
        }
        if (input.kind == INPUT_CLOSED || (!hidden && input.kind != INPUT_HELP)) {
            return input;
        }
        helping = !hidden;
    }
}
