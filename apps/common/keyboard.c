#include "apps/common/keyboard.h"

#include "os/interrupt.h"
#include "os/net/channel.h"

#include <ctype.h>
#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    ESCAPE = 0x1B,
    DELETE = 0x7F,
    UTF8_FIRST_LEAD = 0xC2,
    UTF8_LAST_LEAD = 0xF4,
    INTERRUPT_CHECK_MS = 200,
    PASTE_BYTES = 1024,
    PASTE_PAUSE_MS = 300,
};

static const struct {
    int key;
    InputKind kind;
} key_bindings[] = {
    {'\n', INPUT_ENTER},
    {'\r', INPUT_ENTER},
    {KEY_ENTER, INPUT_ENTER},
    {'\t', INPUT_TAB},
    {'\b', INPUT_BACKSPACE},
    {KEY_BACKSPACE, INPUT_BACKSPACE},
    {DELETE, INPUT_BACKSPACE},
    {KEY_DC, INPUT_BACKSPACE},
    {CTRL('U'), INPUT_ERASE_LINE},
    {CTRL('W'), INPUT_ERASE_LINE},
    {KEY_LEFT, INPUT_LEFT},
    {KEY_RIGHT, INPUT_RIGHT},
    {KEY_UP, INPUT_UP},
    {KEY_DOWN, INPUT_DOWN},
    {KEY_HOME, INPUT_HOME},
    {KEY_END, INPUT_END},
    {ESCAPE, INPUT_ESCAPE},
    {CTRL('D'), INPUT_CLOSED},
    {'?', INPUT_HELP},
    {KEY_F(1), INPUT_HELP},
    {KEY_RESIZE, INPUT_REDRAW},
    {CTRL('L'), INPUT_REDRAW},
};

static volatile sig_atomic_t stop_requested;

static void request_stop(int number)
{
    (void)number;
    stop_requested = 1;
}

void keyboard_catch_signals(void)
{
    /* ncurses has a handler for Ctrl-Z, but ignores the key whenever it is drawing. */
    struct sigaction action;
    if (sigaction(SIGTSTP, NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = request_stop}, NULL);
    }
    /* Ctrl-\ would leave the terminal as it is, so it now does what Ctrl-C does. */
    sigaction(SIGINT, NULL, &action);
    sigaction(SIGQUIT, &action, NULL);
}

void keyboard_use_keypad(void)
{
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    /* That has the number pad send ESC O and the character 64 places above its own. Terminfo lists
     * a few of those as keys such as "upper left", and the rest not at all. */
    for (const char *key = "0123456789*+,-./\r"; *key != '\0'; key++) {
        define_key((const char[]){ESCAPE, 'O', (char)(*key + '@'), '\0'}, *key);
    }
}

static void suspend(void)
{
    stop_requested = 0;
    paint_release();
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}

int keyboard_pending_bytes(void)
{
    int count = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 ? count : 0;
}

static bool has_hung_up(void)
{
    struct pollfd watch = {.fd = STDIN_FILENO};
    return poll(&watch, 1, 0) > 0;
}

/* Taken key by key, a paste would make moves, surrender and start new games. */
static void discard_paste(void)
{
    char bytes[BUFSIZ];
    while (channel_await(STDIN_FILENO, POLLIN, clock_now() + PASTE_PAUSE_MS * MILLISECOND) ==
               CHANNEL_OK &&
           read(STDIN_FILENO, bytes, sizeof bytes) > 0) {
    }
    flushinp();
}

/* The rest of an escape sequence that terminfo does not list must not be taken for letters. Returns
 * the arrow that it stands for, ERR for any other sequence, or ESCAPE if none follows. */
static int finish_escape(void)
{
    static const int arrows[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};
    int key = getch();
    if (key != '[' && key != 'O') {
        if (key != ERR) {
            ungetch(key);
        }
        return ESCAPE;
    }
    do {
        key = getch();
    } while (key >= ' ' && key < '@');
    return key >= 'A' && key <= 'D' ? arrows[key - 'A'] : ERR;
}

static bool interpret(int key, Input *input)
{
    for (size_t i = 0; i < COUNT_OF(key_bindings); i++) {
        if (key_bindings[i].key == key) {
            *input = (Input){.kind = key_bindings[i].kind};
            return true;
        }
    }
    MEVENT click;
    if (key == KEY_MOUSE && getmouse(&click) == OK && (click.bstate & BUTTON1_PRESSED)) {
        *input = (Input){.kind = INPUT_CLICK, .place = {click.y, click.x}};
        return true;
    }
    const bool ascii = key >= ' ' && key < DELETE;
    *input = (Input){.kind = INPUT_CHARACTER, .character = (char)(ascii ? tolower(key) : '?')};
    return ascii || (key >= UTF8_FIRST_LEAD && key <= UTF8_LAST_LEAD);
}

/* Waits for a key, a signal or the deadline, but not for long. True if `watched` can be read. */
static bool await_key_or(int watched, Nanoseconds deadline)
{
    struct pollfd watches[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = watched, .events = POLLIN}};
    const int left = clock_poll_timeout(deadline);
    poll(watches, COUNT_OF(watches), left < 0 ? INTERRUPT_CHECK_MS : MIN(left, INTERRUPT_CHECK_MS));
    return watches[1].revents != 0;
}

Input keyboard_read(Nanoseconds deadline, int watched)
{
    while (!interrupt_seen() && !has_hung_up()) {
        if (stop_requested) {
            /* A job that was killed while it was stopped must not ask for the terminal again. */
            suspend();
            return (Input){.kind = interrupt_seen() ? INPUT_CLOSED : INPUT_REDRAW};
        }
        int key = getch();
        if (keyboard_pending_bytes() >= PASTE_BYTES) {
            discard_paste();
            return (Input){.kind = INPUT_FLOOD};
        }
        key = key == ESCAPE ? finish_escape() : key;
        if (key == CTRL('L')) {
            clearok(curscr, TRUE);
        }
        Input input;
        if (interpret(key, &input)) {
            return input;
        }
        if (clock_now() >= deadline) {
            return (Input){.kind = INPUT_TIMEOUT};
        }
        /* The picture may have been put off for the sake of this key. */
        if (key != ERR) {
            return (Input){.kind = INPUT_REDRAW};
        }
        if (await_key_or(watched, deadline)) {
            return (Input){.kind = INPUT_READY};
        }
    }
    return (Input){.kind = INPUT_CLOSED};
}
