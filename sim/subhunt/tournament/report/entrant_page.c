#include "sim/subhunt/tournament/report/entrant_page.h"

#include "report/escape.h"
#include "report/html.h"
#include "sim/subhunt/tournament/report/viewer.h"

#include <inttypes.h>
#include <math.h>

extern const char web_entrant_css[];

static void add_standing(Buffer *html, const Ranking *ranking, const EntrantRecord *record)
{
    if (!ranking->complete) {
        buffer_print(html, "<p class=\"failure\">The tournament is unfinished. "
                           "This is how things stand so far.</p>\n");
    }
    if (record->set_aside_reason[0]) {
        html_add(html, "<p class=\"failure\">Set aside: ", record->set_aside_reason, "</p>");
    } else if (isfinite(record->rating.elo) && record->rank <= ranking->active) {
        const int64_t games = results_games(record->results);
        buffer_print(html, "<p class=\"finding\">Place %d of %d", record->rank, ranking->active);
        if (games > 0) {
            buffer_print(html, ", with %.1f%% of the points in %" PRId64 " game%s",
                         100.0 * results_score(record->results), games, text_plural(games));
        }
        buffer_print(html, ".</p>\n");
    }
    if (isfinite(record->rating.elo)) {
        buffer_print(html, "<p>Its rating is %+.0f ± %.0f Elo against the mean of the pool.</p>\n",
                     record->rating.elo, ceil(record->rating.error));
    }
    if (record->plays_like[0]) {
        html_add(html, "<p>Its strength on the ladder of built-in players: ", record->plays_like,
                 ".</p>");
    }
    if (record->entrant->retired) {
        buffer_print(html, "<p>It has retired, and plays no more.</p>\n");
    }
    if (isfinite(record->think_mean_ms)) {
        buffer_print(html,
                     "<p>It took %.3f ms a move, and %.3f at most, of the %d allowed.%s</p>\n",
                     record->think_mean_ms, record->think_max_ms, ranking->settings->times.move_ms,
                     record->forfeits[FORFEIT_TIMEOUT] > 0
                         ? " A move that timed out counts only up to that limit."
                         : "");
    }
}

static void add_hand_in(Buffer *html, const EntrantRecord *record)
{
    const HandIn *hand_in = &record->entrant->hand_in;
    if (hand_in->late) {
        buffer_print(html, "<p>It was handed in late.</p>\n");
    }
    if (record->same_as[0]) {
        html_add(html, "<p>It has the same contents as ", record->same_as, ".</p>");
    }
    if (hand_in->build_errors.count > 0) {
        buffer_print(html, "<h2>The first errors of its build</h2>\n<pre>");
        for (int i = 0; i < hand_in->build_errors.count; i++) {
            escape_html(html, hand_in->build_errors.lines[i]);
            buffer_print(html, "\n");
        }
        buffer_print(html, "</pre>\n");
    }
}

static void add_forfeits(Buffer *html, const EntrantRecord *record)
{
    if (record->forfeit_total > 0) {
        buffer_print(html, "<h2>Forfeits</h2>\n");
    }
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        const ForfeitExample *first = &record->counts->first_forfeits[cause];
        const int64_t games = record->forfeits[cause];
        if (games > 0) {
            buffer_print(html, "<p>%" PRId64 " game%s (%s). In game %" PRId64 " it ", games,
                         text_plural(games), forfeit_cause_name(first->cause), first->number);
            html_add(html, "", first->detail, "</p>");
        }
    }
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

static void add_samples(Buffer *html, const Settings *settings, const SampleGame *samples)
{
    int shown = 0;
    for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
        const SampleGame *sample = &samples[kind];
        if (sample->text.data && shown++ == 0) {
            buffer_print(html, "<h2>Some of its games</h2>\n");
            viewer_begin(html);
        }
        if (sample->text.data) {
            viewer_add_game(html, &sample->game, settings);
        }
    }
    if (shown > 0) {
        viewer_end(html);
    }
}

static void add_foes(Buffer *html, const Ranking *ranking, int entrant)
{
    static const Column columns[] = {{.title = "#"},       {.title = "Foe"},   {.title = "Wins"},
                                     {.title = "Losses"},  {.title = "Draws"}, {.title = "Score %"},
                                     {.title = "Forfeits"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (int place = 0; place < ranking->count; place++) {
        const EntrantRecord *foe = ranking->places[place];
        const Results results = standings_between(ranking->standings, entrant, foe->number);
        if (results_games(results) > 0) {
            table_add_int(&table, foe->rank);
            table_add_link(&table, foe->name, foe->page.text);
            table_add_int(&table, results.wins);
            table_add_int(&table, results.losses);
            table_add_int(&table, results.draws);
            table_add_double(&table, 100.0 * results_score(results), 1);
            table_add_int(&table,
                          standings_forfeit_total(ranking->standings, entrant, foe->number));
        }
    }
    buffer_print(html, "<h2>Results by foe</h2>\n");
    table_to_html(&table, html);
    table_free(&table);
}

void entrant_page_write(Report *report, const Ranking *ranking, const EntrantRecord *record)
{
    const EntrantCounts *counts = record->counts;
    const int size = ranking->settings->rules.size;
    Buffer html = {0};
    html_begin(&html, record->name);
    buffer_print(&html, "<style>\n%s</style>\n<p><a href=\"index.html#%s\">", web_entrant_css,
                 report->part);
    html_add(&html, "", report->subject, "</a></p>");
    add_standing(&html, ranking, record);
    if (record->log.text[0]) {
        buffer_print(&html,
                     "<p>What it wrote to stderr, and why it was stopped, is in <a "
                     "href=\"%s\">%s</a>.</p>\n",
                     record->log.text, record->log.text);
    }
    add_hand_in(&html, record);
    add_forfeits(&html, record);
    if (results_games(record->results) > 0) {
        buffer_print(&html, "<h2>How it plays</h2>\n<div class=\"maps\">\n");
        add_heat_map(&html, counts->cells.shots, size, "Where it shoots (% of its shots)");
        add_heat_map(&html, counts->cells.stays, size, "Where it hides (% of its turns)");
        buffer_print(&html, "</div>\n");
        add_samples(&html, ranking->settings, counts->samples);
        add_foes(&html, ranking, record->number);
    }
    buffer_print(&html, "</html>\n");
    report_page(report, short_text(ENTRANT_PAGE_NAME, record->number + 1).text, html, NULL);
}
