#include "apps/common/paint.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COLOUR = -1, TEXT_SIZE = 1024 };

/* The two sides are cyan and red, which colour-blind players can tell apart. The background stays
 * the terminal's own. */
static const struct {
    attr_t attributes;
    short colour;
} style_attributes[] = {
    [STYLE_PLAIN] = {A_NORMAL, DEFAULT_COLOUR},
    [STYLE_FAINT] = {A_DIM, DEFAULT_COLOUR},
    [STYLE_STRONG] = {A_BOLD, DEFAULT_COLOUR},
    [STYLE_BAR] = {A_REVERSE, DEFAULT_COLOUR},
    [STYLE_WATER] = {A_NORMAL, COLOR_BLUE},
    [STYLE_SONAR] = {A_NORMAL, COLOR_GREEN},
    [STYLE_OWN] = {A_BOLD, COLOR_CYAN},
    [STYLE_FOE] = {A_BOLD, COLOR_RED},
    [STYLE_NOTICE] = {A_BOLD, COLOR_MAGENTA},
    [STYLE_GOOD_NEWS] = {A_BOLD | A_REVERSE, COLOR_CYAN},
    [STYLE_BAD_NEWS] = {A_BOLD | A_REVERSE, COLOR_RED},
};

void paint_choose_colours(void)
{
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && *refusal != '\0') || !has_colors()) {
        return;
    }
    start_color();
    const short background = use_default_colors() == OK ? DEFAULT_COLOUR : COLOR_BLACK;
    for (size_t style = 0; style < COUNT_OF(style_attributes); style++) {
        if (style_attributes[style].colour != DEFAULT_COLOUR) {
            init_pair((short)style, style_attributes[style].colour, background);
        }
    }
}

int paint_rows(void)
{
    return LINES;
}

int paint_columns(void)
{
    return COLS;
}

const char *paint_glyph(const char *fancy, const char *plain)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? fancy : plain;
}

void pen_print(Pen *pen, Style style, const char *format, ...)
{
    char whole[TEXT_SIZE];
    FORWARD_FORMAT(format, vsnprintf, whole, sizeof whole);
    char text[TEXT_SIZE];
    size_t size = strlen(whole) + 1;
    do {
        text_copy_printable(text, size--, whole);
    } while (size > 0 && pen->column + (int)text_width(text) > COLS);
    const bool coloured = COLORS > 0 && style_attributes[style].colour != DEFAULT_COLOUR;
    wattr_set(stdscr, style_attributes[style].attributes, (short)(coloured ? style : 0), NULL);
    /* The cursor stays where pen_place_cursor put it. */
    const Pen cursor = {getcury(stdscr), getcurx(stdscr)};
    mvaddstr(pen->row, pen->column, text);
    move(cursor.row, cursor.column);
    pen->column += (int)text_width(text);
}

void paint_title(const char *left, const char *right)
{
    pen_print(&(Pen){0, 0}, STYLE_BAR, "%*s ", COLS - 1, right);
    pen_print(&(Pen){0, 1}, STYLE_BAR, "%s", left);
}

static void print_line(Pen *pen, Style style, Span line)
{
    pen_print(&(Pen){pen->row++, pen->column}, style, "%.*s", (int)line.length, line.data);
}

void pen_print_lines(Pen *pen, Style style, Span lines)
{
    for (Span line; lines.length > 0;) {
        span_cut(lines, '\n', &line, &lines);
        print_line(pen, style, line);
    }
}

Span pen_take_row(Span *rest, int width)
{
    size_t length = MIN(rest->length, (size_t)MAX(width, 1));
    const char *gap = length < rest->length ? memrchr(rest->data, ' ', length + 1) : NULL;
    length = gap ? (size_t)(gap - rest->data) : length;
    const Span row = {rest->data, length};
    *rest = span_trim(span_after(*rest, length));
    return row;
}

void pen_print_wrapped(Pen *pen, int end, Style style, const char *lines)
{
    for (Span rest = span_of(lines), line; pen->row < end && span_next_word(&rest, "\n", &line);) {
        while (line.length > 0) {
            print_line(pen, style, pen_take_row(&line, COLS - pen->column));
        }
    }
}

int pen_rows_wrapped(Pen pen, const char *lines)
{
    int rows = 0;
    for (Span rest = span_of(lines), line; span_next_word(&rest, "\n", &line);) {
        for (; line.length > 0; rows++) {
            pen_take_row(&line, COLS - pen.column);
        }
    }
    return rows;
}

void pen_print_keys(Pen *pen, const char *menu)
{
    for (bool inside = false; *menu != '\0'; menu++) {
        inside &= *menu != ')';
        pen_print(pen, inside ? STYLE_STRONG : STYLE_PLAIN, "%c", *menu);
        inside |= *menu == '(';
    }
}

void pen_place_cursor(Pen pen)
{
    leaveok(stdscr, FALSE);
    move(pen.row, pen.column);
}

void paint_release(void)
{
    endwin();
    /* Leaving the alternate screen makes some terminals bring back a cursor that was hidden. */
    const char *show_cursor = tigetstr("cnorm");
    if (show_cursor) {
        putp(show_cursor);
        fflush(stdout);
    }
}
