#include "sim/subhunt/tournament/report/plots.h"

#include <math.h>

enum {
    MOST_FIGURED_PLAYERS = 16, /* beyond that, figures do not fit the cross table's cells */
    MOST_RATED_PLAYERS = 48,
    MOST_CROSSED_PLAYERS = 24,
    MOST_MAPPED_PLAYERS = 9, /* of a large pool, as is the next */
    MOST_MAPPED_CELLS = 512, /* each takes 600 bytes of the page */
    MOST_PAIR_LINES = 8,
    LENGTH_BINS = 50,
    HEAT_TICKS = 8,
};

static ShortText title_for(const char *title, int shown, const Ranking *ranking)
{
    return shown < ranking->count
               ? short_text("%s (the best %d of %d)", title, shown, ranking->count)
               : short_text("%s", title);
}

static void draw_ratings(Report *report, const Ranking *ranking)
{
    const int count = MIN(ranking->count, MOST_RATED_PLAYERS);
    const ShortText title = title_for("Ratings, with 95% intervals", count, ranking);
    Chart chart = {.title = title.text,
                   .x = {.categories = ranking->names, .category_count = (size_t)count},
                   .y = {.label = "Elo above the pool's mean"}};
    chart_add_series(&chart, "", SERIES_POINTS);
    for (int place = 0; place < count; place++) {
        const Rating rating = ranking->places[place]->rating;
        chart_add_range(&chart, place, rating.elo, rating.elo - rating.error,
                        rating.elo + rating.error);
    }
    report_chart(report, "ratings", &chart);
}

static void draw_cross_table(Report *report, const Ranking *ranking)
{
    const size_t count = (size_t)MIN(ranking->count, MOST_CROSSED_PLAYERS);
    double scores[MOST_CROSSED_PLAYERS * MOST_CROSSED_PLAYERS];
    for (size_t i = 0; i < count * count; i++) {
        const int player = ranking->places[i / count]->number;
        const int foe = ranking->places[i % count]->number;
        scores[i] = 100.0 * results_score(standings_between(ranking->standings, player, foe));
    }
    const ShortText title =
        title_for("Cross table: each player's score against each foe", (int)count, ranking);
    const HeatMap map = {
        .title = title.text,
        .x = {.label = "foe", .categories = ranking->names, .category_count = count},
        .y = {.label = "player", .categories = ranking->names, .category_count = count},
        .columns = count,
        .rows = count,
        .values = scores,
        .scale_label = "score (%)",
        .scale_max = 100.0,
        .diverging = true,
        .show_values = count <= MOST_FIGURED_PLAYERS,
    };
    report_heatmap(report, "cross", &map);
}

static const LengthCounts *lengths_of(const Ranking *ranking, const Pairing *pairing)
{
    return &ranking->standings->lengths[pair_number(pairing->a, pairing->b)];
}

static int64_t count_games(const LengthCounts *lengths)
{
    int64_t games = 0;
    for (int turns = 0; turns <= MAX_TURNS; turns++) {
        games += lengths->games[turns];
    }
    return games;
}

/* An even width, since a match tends to end on its winner's turn, that shows 99% of the games. */
static int bin_width(const LengthCounts *lengths)
{
    const int64_t games = count_games(lengths);
    int turns = MAX_TURNS;
    for (double beyond = 0; turns > 0; turns--) {
        beyond += (double)lengths->games[turns];
        if (100.0 * beyond > (double)games) {
            break;
        }
    }
    return 2 * (turns / (2 * LENGTH_BINS) + 1);
}

static void add_lengths(Chart *chart, Table *table, const char *name, const LengthCounts *lengths,
                        int width)
{
    const int64_t games = count_games(lengths);
    int64_t bins[MAX_TURNS / 2 + 1] = {0};
    for (int turns = 0; turns <= MAX_TURNS; turns++) {
        bins[turns / width] += lengths->games[turns];
    }
    chart_add_series(chart, name, SERIES_LINE_POINTS);
    int64_t shown = 0;
    for (int bin = 0; bin <= MAX_TURNS / width; bin++) {
        if (bin < LENGTH_BINS && shown < games) {
            chart_add_point(chart, (bin + 0.5) * width - 0.5,
                            100.0 * (double)bins[bin] / (double)games);
        }
        if (bins[bin] > 0) {
            table_add_text(table, name);
            table_add_int(table, (int64_t)bin * width);
            table_add_int(table, (int64_t)(bin + 1) * width - 1);
            table_add_int(table, bins[bin]);
        }
        shown += bins[bin];
    }
}

/* A line for each of a few pairs, or else for each entrant. */
static void add_small_pool(Chart *chart, Table *table, const Ranking *ranking, int width)
{
    const Pairing *pairings = ranking->pairings.items;
    const size_t pairs = ranking->pairings.count;
    for (size_t i = 0; pairs <= MOST_PAIR_LINES && i < pairs; i++) {
        const ShortText name = short_text("%s v %s", ranking->records[pairings[i].a].name,
                                          ranking->records[pairings[i].b].name);
        add_lengths(chart, table, name.text, lengths_of(ranking, &pairings[i]), width);
    }
    for (int place = 0; pairs > MOST_PAIR_LINES && place < ranking->count; place++) {
        const int entrant = ranking->places[place]->number;
        LengthCounts sum = {0};
        for (size_t i = 0; i < pairs; i++) {
            const bool own = pairings[i].a == entrant || pairings[i].b == entrant;
            for (int turns = 0; own && turns <= MAX_TURNS; turns++) {
                sum.games[turns] += lengths_of(ranking, &pairings[i])->games[turns];
            }
        }
        add_lengths(chart, table, ranking->names[place], &sum, width);
    }
}

static void draw_lengths(Report *report, const Ranking *ranking)
{
    static const Column columns[] = {
        {"matches", "Matches"}, {"from_turns", "From"}, {"to_turns", "To"}, {"games", "Games"}};
    const bool small = standings_are_small(ranking->standings);
    int width = small ? 2 : bin_width(ranking->standings->lengths);
    for (size_t i = 0; small && i < ranking->pairings.count; i++) {
        const int needed = bin_width(lengths_of(ranking, &ranking->pairings.items[i]));
        width = MAX(width, needed);
    }
    const ShortText unit = short_text("matches (%% in each band of %d turns)", width);
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    Chart chart = {.title = "Match lengths",
                   .x = {.label = "turns of both sides", .from_zero = true},
                   .y = {.label = unit.text, .from_zero = true}};
    if (small) {
        add_small_pool(&chart, &table, ranking, width);
    } else {
        add_lengths(&chart, &table, "all", ranking->standings->lengths, width);
    }
    report_data(report, "lengths", &table);
    report_chart(report, "lengths", &chart);
}

static void add_bound(Chart *chart, const char *name, double llr, int64_t games)
{
    chart_add_series(chart, name, SERIES_GUIDE);
    chart_add_point(chart, 0, llr);
    chart_add_point(chart, (double)games, llr);
}

static void draw_sprt(Report *report, const Standings *standings)
{
    static const Column columns[] = {{"games", "Games"}, {"llr", "LLR"}};
    const SprtPath *path = &standings->sprt;
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    Chart chart = {.title = "The path of the SPRT",
                   .x = {.label = "games", .from_zero = true},
                   .y = {.label = "log-likelihood ratio"}};
    chart_add_series(&chart, "so far", SERIES_LINE);
    for (int64_t i = 0, games = -1; games < standings->games; i++) {
        games = MIN(i * path->stride, standings->games);
        double llr = path->llr;
        if (games < standings->games) {
            llr = i == 0 ? 0 : path->points[i - 1];
        }
        chart_add_point(&chart, (double)games, llr);
        table_add_int(&table, games);
        table_add_double(&table, llr, 4);
    }
    const Sprt sprt = standings->settings->sprt;
    add_bound(&chart, short_text("H1: %g Elo", sprt.elo1).text, SPRT_BOUND, standings->games);
    add_bound(&chart, short_text("H0: %g Elo", sprt.elo0).text, -SPRT_BOUND, standings->games);
    report_data(report, "sprt", &table);
    report_chart(report, "sprt", &chart);
}

typedef enum { HEAT_SHOTS, HEAT_HIDES } HeatKind;

static void draw_heat(Report *report, const Ranking *ranking, HeatKind kind)
{
    static const Column columns[] = {
        {"name", "Player"}, {"x", "x"}, {"y", "y"}, {"turns", "Turns"}};
    const int size = ranking->settings->rules.size;
    const bool shots = kind == HEAT_SHOTS;
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    const int fitting = MIN(MOST_MAPPED_PLAYERS, MOST_MAPPED_CELLS / (size * size));
    const int panels =
        standings_are_small(ranking->standings) ? ranking->count : MIN(ranking->count, fitting);
    double shares[SMALL_POOL * SUBHUNT_MAX_CELLS];
    double *share = shares;
    /* An even spread is in the middle of the scale, unless some cell has more than twice that. */
    double highest = 2 * 100.0 / (size * size);
    for (int place = 0; place < ranking->count; place++) {
        const CellCounts *cells = &ranking->places[place]->counts->cells;
        const int64_t *counts = shots ? cells->shots : cells->stays;
        int64_t total = 0;
        for (int cell = 0; cell < size * size; cell++) {
            total += counts[cell];
        }
        for (int cell = 0; cell < size * size; cell++) {
            if (place < panels) {
                *share = 100.0 * (double)counts[cell] / (double)total;
                highest = fmax(highest, *share++);
            }
            table_add_text(&table, ranking->names[place]);
            table_add_int(&table, cell_at_index(cell, size).x);
            table_add_int(&table, cell_at_index(cell, size).y);
            table_add_int(&table, counts[cell]);
        }
    }
    const double tick_step = size > HEAT_TICKS ? 3 : 1;
    const ShortText title =
        title_for(shots ? "Where each player shoots" : "Where each player hides", panels, ranking);
    const HeatMap map = {
        .title = title.text,
        .x = {.label = "x", .tick_step = tick_step},
        .y = {.label = "y", .tick_step = tick_step},
        .columns = (size_t)size,
        .rows = (size_t)size,
        .values = shares,
        .panel_titles = ranking->names,
        .panel_count = (size_t)panels,
        .scale_label = shots ? "share of its shots (%)" : "share of its turns (%)",
        .scale_max = highest,
    };
    report_data(report, shots ? "shots" : "hides", &table);
    report_heatmap(report, shots ? "shots" : "hides", &map);
}

void plots_draw(Report *report, const Ranking *ranking)
{
    if (!report->options->out || ranking->count == 0) {
        return;
    }
    if (ranking->settings->has_sprt) {
        draw_sprt(report, ranking->standings);
    }
    draw_ratings(report, ranking);
    draw_cross_table(report, ranking);
    draw_lengths(report, ranking);
    draw_heat(report, ranking, HEAT_SHOTS);
    draw_heat(report, ranking, HEAT_HIDES);
}
