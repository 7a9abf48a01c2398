#include "sim/subhunt/tournament/report/entrant_page.h"

#include "bots/bot.h"
#include "bots/diagnosis.h"
#include "report/finding.h"
#include "report/html.h"
#include "sim/subhunt/tournament/dialogue.h"
#include "sim/subhunt/tournament/report/viewer.h"

#include <inttypes.h>
#include <math.h>

extern const char web_entrant_css[];

typedef struct {
    Buffer *html;
    const Report *report;
    const Ranking *ranking;
    const EntrantRecord *record;
    bool for_student;
} EntrantPage;

/* The page takes every name but those in its own log from here. */
static ShortText name_of(const EntrantPage *page, const EntrantRecord *other)
{
    if (!page->for_student || other == page->record || !entrant_is_bot(other->entrant) ||
        entrant_same_student(other->entrant, page->record->entrant)) {
        return short_text("%s", other->name);
    }
    return other->rank > 0 ? short_text("bot in place %d", other->rank) : short_text("another bot");
}

static void add_place(const EntrantPage *page)
{
    const EntrantRecord *record = page->record;
    const int64_t games = results_games(record->results);
    buffer_print(page->html, "<p%s>Place %d of %d%s", page->for_student ? "" : " class=\"finding\"",
                 record->rank, page->ranking->active,
                 page->for_student ? " among all players" : "");
    if (games > 0) {
        buffer_print(page->html, ", with %.1f%% of the points in %" PRId64 " game%s",
                     100.0 * results_score(record->results), games, text_plural(games));
    }
    buffer_print(page->html, ".</p>\n");
}

static void add_worst_foe(const EntrantPage *page)
{
    const EntrantRecord *foe = page->record->worst_foe;
    const Results results =
        standings_between(page->ranking->standings, page->record->number, foe->number);
    const int64_t games = results_games(results);
    html_add(page->html, "<p>Its worst foe: <b>", name_of(page, foe).text, "</b>,");
    buffer_print(page->html,
                 "against which it took %.1f%% of the points in %" PRId64 " game%s.</p>\n",
                 100.0 * results_score(results), games, text_plural(games));
}

static void add_standing(const EntrantPage *page)
{
    Buffer *html = page->html;
    const EntrantRecord *record = page->record;
    if (!page->ranking->complete) {
        buffer_print(html, "<p class=\"failure\">The tournament is unfinished. "
                           "This is how things stand so far.</p>\n");
    }
    if (record->set_aside_reason[0]) {
        /* The record's own reason quotes the build's errors, which have their place below. */
        const bool built = record->entrant->hand_in.build_errors.count == 0;
        Error reason;
        Excerpt last_words = {0};
        error_set(&reason, "%s",
                  built ? record->set_aside_reason : record->entrant->set_aside_reason);
        bot_unfold_last_words(&reason, &last_words);
        html_add(html, "<p class=\"failure\">Set aside: ", reason.text, "</p>");
        excerpt_to_section(&last_words, "Its last words on stderr", html);
    } else if (isfinite(record->rating.elo) && record->rank <= page->ranking->active) {
        add_place(page);
    }
    if (isfinite(record->rating.elo)) {
        buffer_print(html, "<p>Its rating is %+.0f ± %.0f Elo against the mean of the pool.</p>\n",
                     record->rating.elo, ceil(record->rating.error));
    }
    if (record->worst_foe) {
        add_worst_foe(page);
    }
    if (record->plays_like[0]) {
        html_add(html, "<p>Its strength on the ladder of built-in players: ", record->plays_like,
                 ".</p>");
    }
    if (record->entrant->retired) {
        buffer_print(html, "<p>It has retired, and plays no more.</p>\n");
    }
    if (isfinite(record->think_mean_ms)) {
        buffer_print(
            html, "<p>It took %.3f ms a move, and %.3f at most, of the %d allowed.%s</p>\n",
            record->think_mean_ms, record->think_max_ms, page->ranking->settings->times.move_ms,
            record->forfeits[FORFEIT_TIMEOUT] > 0
                ? " A move that timed out counts only up to that limit."
                : "");
    }
}

static void add_hand_in(const EntrantPage *page)
{
    const HandIn *hand_in = &page->record->entrant->hand_in;
    if (hand_in->late) {
        buffer_print(page->html, "<p>It was handed in late.</p>\n");
    }
    if (page->record->same_as[0] && !page->for_student) {
        html_add(page->html, "<p>It has the same contents as ", page->record->same_as, ".</p>");
    }
    excerpt_to_section(&hand_in->build_errors, "The first errors of its build", page->html);
}

static void add_forfeit(const EntrantPage *page, ForfeitCause cause, const ExampleGame *example)
{
    const Game *game = &example->game;
    const int64_t games = page->record->forfeits[cause];
    Finding finding = {.grade = GRADE_FAIL,
                       .dialogue = dialogue_end(game, page->ranking->settings, example->seat)};
    text_append(finding.name, sizeof finding.name, "%s", forfeit_cause_name(cause));
    error_set(&finding.detail, "It lost %" PRId64 " game%s this way. In game %" PRId64 " it %s",
              games, text_plural(games), game->index + 1, buffer_string(&example->detail));
    bot_unfold_last_words(&finding.detail, &finding.log);
    error_set(&finding.advice, "%s", diagnosis_forfeit_advice(cause));
    findings_to_html(&finding, 1, page->html);
    if (!page->for_student) {
        const RunOptions *options = page->report->options;
        Buffer command =
            dialogue_command(options->out, options->label, game->index + 1, page->record->name);
        html_add(page->html, "<p>This prints all that it was sent, to pipe into the bot:</p><pre>",
                 buffer_string(&command), "</pre>");
        buffer_free(&command);
    }
}

static void add_forfeits(const EntrantPage *page)
{
    if (page->record->forfeit_total > 0) {
        buffer_print(page->html, "<h2>Games that it forfeited</h2>\n");
    }
    for (ForfeitCause cause = FORFEIT_START; (int)cause < FORFEIT_CAUSE_COUNT; cause++) {
        const ExampleGame *example = &page->record->examples[EXAMPLE_LOSS + cause];
        if (example->merit > 0) {
            add_forfeit(page, cause, example);
        }
    }
}

/* The log of an entry that does not build has only the errors that the page has shown. */
static void add_end_of_log(const EntrantPage *page)
{
    const EntrantRecord *record = page->record;
    Path path;
    Error ignored;
    Buffer log = {0};
    Excerpt end = {0};
    if (record->log.text[0] && record->entrant->hand_in.build_errors.count == 0 &&
        path_format(&path, &ignored, "%s/%s", page->report->options->out, record->log.text) &&
        file_read(path.text, &log, &ignored)) {
        excerpt_add_text(&end, buffer_span(&log));
    }
    excerpt_to_section(&end, "The end of its log", page->html);
    buffer_free(&log);
}

/* A table of shaded cells, since running gnuplot twice for each entrant would take minutes. */
static void add_heat_map(Buffer *html, const int64_t *counts, int size, const char *caption)
{
    int64_t total = 0;
    int64_t most = 0;
    for (int cell = 0; cell < size * size; cell++) {
        total += counts[cell];
        most = MAX(most, counts[cell]);
    }
    if (total == 0) {
        return;
    }
    /* An even spread is in the middle of the scale, unless some cell has more than twice that. */
    const double full = fmax((double)most, 2.0 * (double)total / (size * size));
    buffer_print(html, "<figure><table class=\"heat\"><caption>%s</caption>\n<tr><td>", caption);
    for (int x = 0; x < size; x++) {
        buffer_print(html, "<th>%d", x);
    }
    for (int cell = 0; cell < size * size; cell++) {
        if (cell % size == 0) {
            buffer_print(html, "\n<tr><th>%d", cell / size);
        }
        buffer_print(html, "<td style=\"--heat:%.2f\">%.1f", (double)counts[cell] / full,
                     100.0 * (double)counts[cell] / (double)total);
    }
    buffer_print(html, "\n</table></figure>\n");
}

/* The viewer gets a tournament of just these two, so it cannot show any other name. */
static void add_example(const EntrantPage *page, Game game)
{
    Entrant seated[SEAT_COUNT] = {0};
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        const EntrantRecord *player = &page->ranking->records[game.fixture.seated[seat]];
        text_copy_printable(seated[seat].spec.name, BOT_NAME_SIZE, name_of(page, player).text);
        game.fixture.seated[seat] = seat;
    }
    Settings settings = *page->ranking->settings;
    settings.entrants = seated;
    settings.entrant_count = SEAT_COUNT;
    viewer_add_game(page->html, &game, &settings);
}

static void add_examples(const EntrantPage *page)
{
    int shown = 0;
    for (int kind = 0; kind < EXAMPLE_KINDS; kind++) {
        const ExampleGame *example = &page->record->examples[kind];
        if (example->merit > 0 && shown++ == 0) {
            buffer_print(page->html, "<h2>Some of its games</h2>\n");
            viewer_begin(page->html);
        }
        if (example->merit > 0) {
            add_example(page, example->game);
        }
    }
    if (shown > 0) {
        viewer_end(page->html);
    }
}

static void add_foes(const EntrantPage *page)
{
    static const Column columns[] = {
        {.title = "#"},      {.title = "Foe"},   {.title = "Score %"},      {.title = "Wins"},
        {.title = "Losses"}, {.title = "Draws"}, {.title = "Its forfeits"}, {.title = "The foe's"}};
    const Standings *standings = page->ranking->standings;
    const int entrant = page->record->number;
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (int place = 0; place < page->ranking->count; place++) {
        const EntrantRecord *foe = page->ranking->places[place];
        const Results results = standings_between(standings, entrant, foe->number);
        if (results_games(results) > 0) {
            table_add_int(&table, foe->rank);
            table_add_link(&table, name_of(page, foe).text,
                           page->for_student ? "" : foe->page.text);
            table_add_double(&table, 100.0 * results_score(results), 1);
            table_add_int(&table, results.wins);
            table_add_int(&table, results.losses);
            table_add_int(&table, results.draws);
            table_add_int(&table, standings_forfeit_total(standings, entrant, foe->number));
            table_add_int(&table, standings_forfeit_total(standings, foe->number, entrant));
        }
    }
    buffer_print(page->html, "<h2>Results by foe</h2>\n");
    table_to_html(&table, page->html);
    table_free(&table);
}

static void add_play(const EntrantPage *page)
{
    if (results_games(page->record->results) == 0) {
        return;
    }
    Buffer *html = page->html;
    const CellCounts *cells = &page->record->counts->cells;
    const int size = page->ranking->settings->rules.size;
    add_examples(page);
    buffer_print(html, "<style>\n%s</style>\n<h2>How it plays</h2>\n<div class=\"maps\">\n",
                 web_entrant_css);
    add_heat_map(html, cells->shots, size, "Where it shoots (% of its shots)");
    add_heat_map(html, cells->stays, size, "Where it hides (% of its turns)");
    buffer_print(html, "</div>\n");
    add_foes(page);
}

void entrant_page_write(Report *report, const Ranking *ranking, const EntrantRecord *record)
{
    Buffer html = {0};
    const EntrantPage page = {&html, report, ranking, record, .for_student = false};
    html_begin(&html, record->name);
    buffer_print(&html, "<p><a href=\"index.html#%s\">", report->part);
    html_add(&html, "", report->subject, "</a></p>");
    add_standing(&page);
    if (record->log.text[0]) {
        buffer_print(&html,
                     "<p>What it wrote to stderr, and why it was stopped, is in <a "
                     "href=\"%s\">%s</a>.</p>\n",
                     record->log.text, record->log.text);
    }
    add_hand_in(&page);
    add_forfeits(&page);
    add_play(&page);
    buffer_print(&html, "</html>\n");
    report_page(report, short_text(ENTRANT_PAGE_NAME, record->number + 1).text, html, NULL);
}

void entrant_page_feedback(Feedback *feedback, const Report *report, const Ranking *ranking,
                           const EntrantRecord *record)
{
    const EntrantPage page = {&feedback->html, report, ranking, record, .for_student = true};
    feedback_add_rank(feedback);
    add_standing(&page);
    add_hand_in(&page);
    add_forfeits(&page);
    add_end_of_log(&page);
    if (record->set_aside_reason[0] || record->forfeit_total > 0) {
        const Settings *settings = ranking->settings;
        buffer_print(page.html,
                     "<h2>Check it at home</h2>\n<pre>hunch-sim check-bot --sandbox --size %d "
                     "--win %d --move-time %d --games %d mine.zip</pre>\n",
                     settings->rules.size, settings->rules.win, settings->times.move_ms,
                     diagnosis_games_at_home((double)results_games(record->results)));
    }
    add_play(&page);
}
