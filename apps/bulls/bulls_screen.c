#include "apps/bulls/bulls_screen.h"

#include "apps/bulls/guess_list.h"

#include <string.h>

enum {
    PAGE_WIDTH = 80, /* a wider window has the page in its middle */
    PANEL_GAP = 4,
    PANEL_WIDTH = 19,
    TITLE_AND_HELP_WIDTH = 35,
    FIXED_ROWS = 3, /* the title, the headings and the last line */
    LEAST_LIST_ROWS = 4,
    USUAL_LIST_ROWS = 10,
};

#define SCORING                                                                                    \
    "Each guess is answered with\n"                                                                \
    "  bulls   right symbols in the right place\n"                                                 \
    "  cows    right symbols in the wrong place\n"
#define GUESS_KEYS "  hint or Tab   fill in the solver's guess\n"
#define ANSWER_KEYS                                                                                \
    "  1 2 or 1b2c   answer with bulls, then cows\n"                                               \
    "  undo, undo 2  take back the last answer, or the second\n"                                   \
    "  list          some of the secrets that still fit\n"
#define COMMON_KEYS                                                                                \
    "  Esc, Up Down  erase the line, scroll a long list\n"                                         \
    "  Ctrl-C        leave at once (Ctrl-Z suspends)\n"
#define LETTERS_KEY "  guess X       play letters that read like a command\n"
#define QUIT_KEY "  quit or q     give up a game, or else leave\n"
#define LEAVE_KEY "  quit or q     leave\n"
#define ATTEMPT_KEY "  a guess       costs an attempt, unless it is malformed\n"
#define OWN_GUESS_KEY "  4567, 4567 0 2   a guess of your own, and its answer\n"
#define REVIEW_HELP "\nAfter a game comes its review.\n" REVIEW_KEY REVIEW_ESTIMATE_KEY

/* The line that follows SCORING. */
static ShortText example_or_alphabet(BullsRules rules)
{
    return hand_has_default_alphabet(rules)
               ? short_text("Against 1294, the guess 4239 gets one bull and two cows.")
               : short_text("The symbols are %s.", bulls_alphabet(rules).text);
}

void bulls_screen_help(const BullsSession *session, char help[BUFSIZ])
{
    static const char *const aims[] = {
        [KIND_SOLO] = "Find the secret. ",
        [KIND_ASSIST] = "I find your secret. ",
        [KIND_RACE] = ("We each hide a secret, and guess in turn. The first to\n"
                       "find the other's wins, and equal turns are a draw.\n"),
    };
    static const char *const keys[] = {
        [KIND_SOLO] = ATTEMPT_KEY LETTERS_KEY GUESS_KEYS QUIT_KEY COMMON_KEYS REVIEW_HELP,
        [KIND_ASSIST] = ANSWER_KEYS OWN_GUESS_KEY LETTERS_KEY LEAVE_KEY COMMON_KEYS,
        [KIND_RACE] = GUESS_KEYS ANSWER_KEYS QUIT_KEY COMMON_KEYS REVIEW_KEY,
    };
    snprintf(help, BUFSIZ, "%s" SCORING "%s\n\n%s", aims[session->kind],
             example_or_alphabet(session->rules).text, keys[session->kind]);
}

static int page_left(void)
{
    return MAX(paint_columns() - PAGE_WIDTH, 0) / 2;
}

static int page_width(void)
{
    return MIN(paint_columns(), PAGE_WIDTH);
}

static Pen pen_at_row(int row)
{
    return (Pen){row, page_left() + 1};
}

static int rows_of(const char *lines)
{
    return pen_rows_wrapped(pen_at_row(0), lines);
}

static ShortText summary_of(const Review *review)
{
    if (!review_is_complete(review)) {
        return short_text("Working out the best guesses...");
    }
    return review->rows > 0 ? review_summary(review) : (ShortText){""};
}

/* The list stands between its headings and the last two parts: the message, and keys or a question.
 * Blank rows set them apart if the window has room. Twenty attempts just fit in 24 rows. */
typedef struct {
    int heading_row;
    int first; /* the first item that shows, from 0 */
    int shown;
    int hidden;
    Pen message;
    int message_end;
    Pen last_line;
} BullsLayout;

static int most_message_rows(void)
{
    return paint_rows() - FIXED_ROWS - LEAST_LIST_ROWS;
}

static BullsLayout lay_out(const BullsScreen *screen)
{
    const BullsSession *session = screen->session;
    const bool over = session->phase == PHASE_GAME_OVER;
    const int used = session->kind == KIND_ASSIST
                         ? clues_count(&session->guesser.advisor.clues) + 1
                         : session->game.hand.attempt_count + (session->phase == PHASE_GUESSING);
    const int items = over                         ? used
                      : session->kind == KIND_SOLO ? session->game.max_attempts
                                                   : MAX(used, USUAL_LIST_ROWS);
    const int verdict_rows =
        over ? rows_of(session->result.text) + rows_of(summary_of(&screen->review).text) : 0;
    const int wanted_rows = MAX(verdict_rows + rows_of(buffer_string(&session->response.text)), 1);
    const int message_rows = MIN(wanted_rows, most_message_rows());
    const int room = paint_rows() - FIXED_ROWS - message_rows;
    const int height = MIN(MAX(items, over ? 0 : USUAL_LIST_ROWS), room);

    BullsLayout layout = {.heading_row = 1 + (room - height >= 3), .shown = MIN(items, room)};
    layout.hidden = MAX(used - layout.shown, 0);
    layout.first = MAX(layout.hidden - screen->scrolled_back, 0);
    layout.message = pen_at_row(layout.heading_row + 1 + height + (room - height >= 1));
    layout.message_end = layout.message.row + message_rows;
    layout.last_line = pen_at_row(layout.message_end + (room - height >= 2));
    return layout;
}

int bulls_screen_hidden_rows(const BullsScreen *screen)
{
    return lay_out(screen).hidden;
}

int bulls_screen_list_room(const BullsScreen *screen)
{
    const int per_row = (page_width() - 1) / (screen->session->rules.digits + 1);
    return MAX(per_row * MIN(most_message_rows() - 2, USUAL_LIST_ROWS), 1);
}

static void draw_question(const BullsScreen *screen, Pen pen)
{
    pen_print(&pen, STYLE_PLAIN, "%s", session_question(screen->session).text);
    field_draw(&screen->field, &pen, paint_columns() - pen.column - 1);
}

static void draw_figure(Pen *pen, const char *label, const char *value)
{
    pen_print(&(Pen){pen->row, pen->column}, STYLE_FAINT, "%s", label);
    pen_print(&(Pen){pen->row + 1, pen->column}, STYLE_STRONG, "%s", value);
    pen->row += 3;
}

/* Beside a list, as far as there is room above the row `end`. */
static void draw_panel(const BullsSession *session, const Clues *clues, Pen pen, int end)
{
    if (pen.column + PANEL_WIDTH > page_left() + page_width() || pen.row + USUAL_LIST_ROWS > end) {
        return;
    }
    if (session->kind == KIND_SOLO) {
        draw_figure(&pen, "Attempts left",
                    short_text("%d", bulls_game_attempts_left(&session->game)).text);
    }
    draw_figure(&pen, "Secrets that fit", message_for_count(clues->fitting).text);
    Pen bull = pen;
    Pen cow = {pen.row + 1, pen.column};
    guess_list_draw_pegs(&bull, (BullsScore){.bulls = 1}, 1);
    pen_print(&bull, STYLE_PLAIN, " bull: right place");
    guess_list_draw_pegs(&cow, (BullsScore){.cows = 1}, 1);
    pen_print(&cow, STYLE_PLAIN, " cow: wrong place");
}

static void draw_lists(const BullsScreen *screen, const BullsLayout *layout)
{
    const BullsSession *session = screen->session;
    const Guesser *guesser = &session->guesser;
    const bool racing = session->kind == KIND_RACE;
    const bool asking = session->phase == PHASE_ANSWERING && !guesser_is_contradicted(guesser);
    GuessList lists[] = {
        {.clues = &session->hints.advisor.clues,
         .heading = racing ? "You" : "Guess",
         .field = session->phase == PHASE_GUESSING ? &screen->field : NULL},
        {.clues = &guesser->advisor.clues,
         .heading = racing ? "Me" : "Guess",
         .unanswered = asking ? &guesser->guess : NULL},
    };
    const int count = racing ? 2 : 1;
    const int room = page_width() / count;
    for (int i = 0; i < count; i++) {
        GuessList *list = &lists[session->kind == KIND_ASSIST ? 1 : i];
        list->widths = guess_list_widths(list->clues, room - 1);
        list->first = layout->first;
        list->shown = layout->shown;
        const Pen pen = {layout->heading_row, page_left() + i * room + racing};
        guess_list_draw(list, pen);
        if (!racing) {
            draw_panel(session, list->clues,
                       (Pen){pen.row, pen.column + list->widths.total + PANEL_GAP},
                       layout->message.row);
        }
    }
}

static void print_message(BullsLayout *layout, Style style, const char *lines)
{
    pen_print_wrapped(&layout->message, layout->message_end, style, lines);
}

static void draw_playing(const BullsScreen *screen)
{
    const BullsSession *session = screen->session;
    BullsLayout layout = lay_out(screen);
    draw_lists(screen, &layout);
    print_message(&layout, STYLE_NOTICE, buffer_string(&session->response.text));
    if (session->phase == PHASE_ANSWERING) {
        draw_question(screen, layout.last_line);
    } else {
        pen_print_keys(&layout.last_line,
                       "Type a guess and (Enter)   (Tab) or hint   quit   (?) help");
    }
}

static void draw_reviewing(const BullsScreen *screen)
{
    const BullsSession *session = screen->session;
    const Review *review = &screen->review;
    const Hand *hand = &session->game.hand;
    BullsLayout layout = lay_out(screen);
    Pen pen = pen_at_row(layout.heading_row);
    Span rest = buffer_span(&review->text);
    for (int item = -1; rest.length > 0 && item < layout.first + layout.shown; item++) {
        Span line;
        span_cut(rest, '\n', &line, &rest);
        if (item < 0 || item >= layout.first) {
            /* A narrow window loses the word for the luck, and keeps its figure. */
            pen_print_lines(&pen, item < 0 ? STYLE_FAINT : STYLE_PLAIN,
                            pen_take_row(&line, paint_columns() - pen.column));
        }
    }
    const Style mood = hand->result               ? STYLE_OWN
                       : hand->race == RACE_DRAWN ? STYLE_STRONG
                                                  : STYLE_FOE;
    print_message(&layout, mood, session->result.text);
    print_message(&layout, STYLE_PLAIN, summary_of(review).text);
    print_message(&layout, STYLE_NOTICE, buffer_string(&session->response.text));
    const ShortText key = review_key(review);
    pen = pen_at_row(layout.last_line.row + 2);
    if (review->rows > 0 && pen.row + rows_of(key.text) <= paint_rows()) {
        pen_print_lines(&pen, STYLE_FAINT, span_of(key.text));
    }
    draw_question(screen, layout.last_line);
}

/* Before a game: the digit count, or the player's secret. */
static void draw_preparing(const BullsScreen *screen)
{
    const BullsSession *session = screen->session;
    const int end = paint_rows();
    Pen pen = pen_at_row(2);
    pen_print_wrapped(&pen, end, STYLE_STRONG,
                      session->kind == KIND_RACE
                          ? "We each hide a secret, and guess in turn. You go first."
                          : "Find my secret.");
    if (session->phase == PHASE_HIDING) {
        pen_print_wrapped(
            &pen, end, STYLE_PLAIN,
            short_text("A secret has %s.", message_for_secret(session->rules).text).text);
    }
    pen.row++;
    pen_print_lines(&pen, STYLE_PLAIN, span_of(SCORING));
    pen_print_lines(&pen, STYLE_PLAIN, span_of(example_or_alphabet(session->rules).text));
    pen.row++;
    pen_print_wrapped(&(Pen){pen.row + 2, pen.column}, end, STYLE_NOTICE,
                      buffer_string(&session->response.text));
    draw_question(screen, pen);
}

void bulls_screen_draw(const void *context)
{
    static const char *const titles[] = {[KIND_SOLO] = "Bulls and Cows",
                                         [KIND_ASSIST] = "Bulls and Cows: assist",
                                         [KIND_RACE] = "Bulls and Cows: race"};
    const BullsScreen *screen = context;
    const BullsSession *session = screen->session;
    ShortText status = {""};
    if (!hand_has_default_alphabet(session->rules)) {
        status = short_text("%s   ", bulls_alphabet(session->rules).text);
    }
    if (session->hidden.text[0] != '\0' && session->phase == PHASE_GUESSING) {
        text_append(status.text, sizeof status.text, "you hide %s   ",
                    bulls_code_text(session->rules, &session->hidden).text);
    } else if (session->games_ended > 0) {
        text_append(status.text, sizeof status.text, "won %d of %d   ", session->games_won,
                    session->games_ended);
    }
    if ((int)strlen(status.text) + TITLE_AND_HELP_WIDTH <= paint_columns()) {
        text_append(status.text, sizeof status.text, "? for help");
    }
    paint_title(session->phase == PHASE_GAME_OVER ? "Bulls and Cows: review"
                                                  : titles[session->kind],
                status.text);
    if (session->phase == PHASE_CHOOSING_DIGITS || session->phase == PHASE_HIDING) {
        draw_preparing(screen);
    } else if (session->phase == PHASE_GAME_OVER) {
        draw_reviewing(screen);
    } else {
        draw_playing(screen);
    }
}
