#include "apps/subhunt/menu.h"

#include "subhunt/roster.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Under the players come a blank row, two for the summary, and one for the keys. */
enum { SUMMARY_ROWS = 2, ROWS_UNDER = SUMMARY_ROWS + 2 };

static const char help[] = "Each opponent knows what you know: its own cell, the\n"
                           "score, every shot, and that you moved, but not where to.\n"
                           "They go from the easiest to the hardest. The levels are\n"
                           "ace with less and less of a handicap.\n"
                           "\n"
                           "  Up Down Enter  choose, and start; or type a name first\n"
                           "  1 to 9         start that level; a click starts anyone\n"
                           "  Esc or q       go back\n";

static Pen corner(void)
{
    return (Pen){MAX((paint_rows() - (int)roster_count() - ROWS_UNDER) / 2, 2),
                 (paint_columns() - SCREEN_LEAST_COLUMNS) / 2 + 1};
}

static void draw(const void *context)
{
    const int selected = *(const int *)context;
    paint_title("Submarine Hunter: choose an opponent", "? for help");
    Pen pen = corner();
    for (int i = 0; i < (int)roster_count(); i++, pen.row++) {
        const Player *player = roster_rung((size_t)i);
        Pen line = pen;
        pen_print(&line, i == selected ? STYLE_BAR : STYLE_STRONG, "%c %-8s",
                  i == selected ? '>' : ' ', player->name);
        pen_print(&line, STYLE_PLAIN, "  %s", player->difficulty);
    }
    const Player *player = roster_rung((size_t)selected);
    pen_print_wrapped(&(Pen){pen.row + 1, pen.column}, paint_rows(), STYLE_PLAIN, player->summary);
    pen_print_keys(&(Pen){pen.row + 1 + SUMMARY_ROWS, pen.column},
                   "(Up) (Down) choose  (Enter) play  (Esc) go back");
}

/* The first row whose name starts so, or -1. */
static int row_starting_with(const char *start)
{
    for (size_t i = 0; i < roster_count(); i++) {
        if (strncasecmp(roster_rung(i)->name, start, strlen(start)) == 0) {
            return (int)i;
        }
    }
    return -1;
}

/* The row of a click, or of the level that a digit names. It may lie outside the ladder. */
static int picked_by(Input input)
{
    if (input.kind == INPUT_CLICK) {
        return input.place.row - corner().row;
    }
    return isdigit(input.character) ? row_starting_with(short_text("level%c", input.character).text)
                                    : -1;
}

/* A letter that goes on with no name starts another. */
static void follow_name(ShortText *typed, char letter, int *selected)
{
    text_append(typed->text, sizeof typed->text, "%c", letter);
    if (row_starting_with(typed->text) < 0) {
        *typed = short_text("%c", letter);
    }
    const int row = row_starting_with(typed->text);
    *selected = row >= 0 ? row : *selected;
}

InputKind menu_choose_opponent(const char **name, Spelling *spelling)
{
    const int count = (int)roster_count();
    int selected = *name ? MAX(row_starting_with(*name), 0) : 0;
    const Scene scene = {draw, &selected, help, {SCREEN_LEAST_COLUMNS, SCREEN_LEAST_ROWS}};
    for (ShortText typed = {""};;) {
        const Input input = keys_ask(spelling, COMMON_WORDS, &scene, NO_DEADLINE, -1);
        const int picked = input.kind == INPUT_ENTER ? selected : picked_by(input);
        if (picked >= 0 && picked < count) {
            *name = roster_rung((size_t)picked)->name;
            return INPUT_ENTER;
        }
        if (input.kind == INPUT_CLOSED) {
            return INPUT_CLOSED;
        }
        if (input.kind == INPUT_ESCAPE || input.character == 'q') {
            return INPUT_ESCAPE;
        }
        if (isalpha(input.character)) {
            follow_name(&typed, input.character, &selected);
        } else if (input.character != ' ') {
            typed.text[0] = '\0';
        }
        selected += (input.kind == INPUT_DOWN) - (input.kind == INPUT_UP);
        selected = MAX(MIN(selected, count - 1), 0);
    }
}
