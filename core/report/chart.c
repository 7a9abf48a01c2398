#include "report/chart.h"

#include "report/label.h"

#include <math.h>
#include <stdlib.h>

enum {
    KEY_COLUMNS = 40,
    MOST_UPRIGHT_CATEGORIES = 7,
    FRAME_HEIGHT = 130,
    ROW_HEIGHT = 22,
    MOST_LEVEL_VALUES = 14,
    MOST_ROOMY_BARS = 30,
    MOST_UPRIGHT_VALUES = 64, /* more bars than this are too narrow for their values */
    MOST_SIGNS_ABREAST = 5,
};

static const char *const colours[] = {"#0072B2", "#E69F00", "#009E73", "#D55E00",
                                      "#CC79A7", "#56B4E9", "#000000", "#999999"};
static const int marks[] = {7, 5, 9, 11, 13, 6, 4, 8, 10};
static const int hatchings[] = {2, 6, 7, 1}; /* for bars, once the colours have run out */
static const int guide_dashes[] = {2, 3, 4};

void chart_add_series(Chart *chart, const char *name, SeriesStyle style)
{
    ChartSeries series = {.style = style, .first = chart->points.count};
    text_copy_printable(series.name, sizeof series.name, name);
    chart->failed |= !ARRAY_PUSH(&chart->series, series);
}

static bool fits(const Axis *axis, double value)
{
    return isfinite(value) && (!axis->logarithmic || value > 0);
}

void chart_add_range(Chart *chart, double x, double y, double low, double high)
{
    if (chart->series.count == 0) {
        return;
    }
    ChartSeries *series = &chart->series.items[chart->series.count - 1];
    const ChartPoint point = {x, y, fits(&chart->y, low) ? low : y,
                              fits(&chart->y, high) ? high : y,
                              .after_gap = series->in_gap && series->count > 0};
    series->in_gap = !fits(&chart->x, x) || !fits(&chart->y, y);
    if (!series->in_gap) {
        chart->failed |= !ARRAY_PUSH(&chart->points, point);
        series->count += !chart->failed;
        series->has_ranges |= point.low < point.high;
    }
}

void chart_mark_at_least(Chart *chart)
{
    if (chart->points.count > 0 && !chart->series.items[chart->series.count - 1].in_gap) {
        chart->points.items[chart->points.count - 1].at_least = true;
        chart->series.items[chart->series.count - 1].has_at_least = true;
    }
}

void chart_add_point(Chart *chart, double x, double y)
{
    chart_add_range(chart, x, y, y, y);
}

bool chart_is_empty(const Chart *chart)
{
    return chart->points.count == 0;
}

/* The bars at one x share the room up to the next. */
typedef struct {
    bool sideways;
    bool crowded; /* then the bars get the room of the key, and most of that between them */
    int bar_series;
    size_t bars;
    double bar_width;
    int at_least_series;
} ChartLayout;

static ChartLayout lay_out(const Chart *chart)
{
    ChartLayout layout = {.sideways = chart->x.category_count > MOST_UPRIGHT_CATEGORIES};
    double spacing = INFINITY;
    for (size_t i = 0; i < chart->series.count; i++) {
        const ChartSeries *series = &chart->series.items[i];
        const bool bars = series->style == SERIES_BARS;
        layout.bar_series += bars;
        layout.at_least_series += series->has_at_least;
        for (size_t k = 0; k < series->count; k++) {
            const ChartPoint *point = &chart->points.items[series->first + k];
            layout.bars += bars;
            spacing = bars && k > 0 ? fmin(spacing, fabs(point->x - point[-1].x)) : spacing;
        }
    }
    const bool unit_spacing = isinf(spacing) || chart->x.category_count > 0;
    layout.crowded = !layout.sideways && layout.bars > MOST_ROOMY_BARS;
    const double group_width = layout.crowded ? 0.92 : 0.8;
    layout.bar_width = group_width * (unit_spacing ? 1.0 : spacing) / MAX(layout.bar_series, 1);
    return layout;
}

/* The columns are x, y, the range of y, and the text that stands beyond the point. */
static void write_data(const Chart *chart, ChartLayout layout, Buffer *out)
{
    int bar = 0;
    for (size_t i = 0; i < chart->series.count; i++) {
        const ChartSeries *series = &chart->series.items[i];
        const bool bars = series->style == SERIES_BARS;
        const double shift =
            bars ? (bar++ - (layout.bar_series - 1) / 2.0) * layout.bar_width : 0.0;
        buffer_print(out, "$series%zu << END\n", i);
        for (size_t k = 0; k < series->count; k++) {
            const ChartPoint point = chart->points.items[series->first + k];
            buffer_print(out, "%s%.9g %.9g %.9g %.9g \"%s", point.after_gap ? "\n" : "",
                         point.x + shift, point.y, point.low, point.high,
                         point.at_least ? "≥" : "");
            if (bars && point.y != 0 && (layout.sideways || layout.bars <= MOST_UPRIGHT_VALUES)) {
                buffer_print(out, fabs(point.y) < 1000 ? "%.4g" : "%.0f",
                             fabs(point.y) < 1 ? round(point.y * 1000) / 1000 : point.y);
            }
            buffer_print(out, "\"\n");
        }
        buffer_print(out, "END\n");
    }
}

/* `rank` counts the guides, or else the other series, that come before this one. */
static void write_series(const ChartSeries *series, const char *title, size_t rank,
                         ChartLayout layout, Script *script)
{
    static const char *const styles[] = {"lines", "linespoints", "points", "boxes", "lines"};
    Buffer *out = &script->text;
    const bool guide = series->style == SERIES_GUIDE;
    const bool bars = series->style == SERIES_BARS;
    const char *colour = guide ? "#444444" : colours[rank % COUNT_OF(colours)];
    const char *place = layout.sideways ? "2:1" : "1:2";
    if (bars && layout.sideways) {
        buffer_print(out, "using 2:1:(0):2:($1-%g):($1+%g) with boxxyerror", layout.bar_width / 2,
                     layout.bar_width / 2);
    } else {
        buffer_print(out, "using %s with %s", place, styles[series->style]);
    }
    buffer_print(out, " linecolor '%s' linewidth 2", colour);
    const size_t lap = rank / COUNT_OF(colours);
    if (lap > 0 && bars) {
        buffer_print(out, " fillstyle pattern %d border",
                     hatchings[(lap - 1) % COUNT_OF(hatchings)]);
    }
    if (guide) {
        buffer_print(out, " dashtype %d", guide_dashes[rank % COUNT_OF(guide_dashes)]);
    } else if (series->style == SERIES_LINE_POINTS || series->style == SERIES_POINTS) {
        buffer_print(out, " pointtype %d", marks[rank % COUNT_OF(marks)]);
    }
    buffer_print(out, " title ");
    gnuplot_quote(script, title);
    if (series->has_ranges) {
        buffer_print(
            out, ", \\\n    '' using %s:3:4 with %cerrorbars linecolor '%s' pointtype -1 notitle",
            place, layout.sideways ? 'x' : 'y', bars ? "#222222" : colour);
    }
    if (bars) {
        const char *upright = layout.bars > MOST_LEVEL_VALUES
                                  ? "1:4:5 with labels left rotate by 90 offset 0,0.3 font ',8'"
                                  : "1:4:5 with labels offset 0,0.8";
        buffer_print(out, ", \\\n    '' using %s notitle",
                     layout.sideways ? "4:1:5 with labels left offset 0.7,0" : upright);
    }
}

/* Waits that were cut short end at one height, so the signs of several series stand abreast, each
 * in its colour. `turn` counts the series with signs that come before this one. */
static void write_at_least_signs(size_t rank, int turn, ChartLayout layout, Buffer *out)
{
    const int abreast = MIN(layout.at_least_series, MOST_SIGNS_ABREAST);
    /* In a sideways chart a sign above its point would stand between two rows. */
    const double first = layout.sideways ? 1.5 : -1.3 * (abreast - 1) / 2;
    buffer_print(out, ", \\\n    '' using %s:5 with labels offset %g,%g textcolor '%s' notitle",
                 layout.sideways ? "4:1" : "1:4", first + 1.3 * (turn % abreast),
                 layout.sideways ? 0 : 0.8, colours[rank % COUNT_OF(colours)]);
}

static void write_plot(const Chart *chart, ChartLayout layout, Script *script)
{
    const size_t count = chart->series.count;
    const char **names = calloc(count, sizeof *names);
    if (!names) {
        script->text.failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        names[i] = chart->series.items[i].name;
    }
    const char *joint = "plot ";
    size_t guides = 0;
    int signed_series = 0;
    for (size_t i = 0; i < count; i++) {
        const ChartSeries *series = &chart->series.items[i];
        const bool guide = series->style == SERIES_GUIDE;
        const size_t rank = guide ? guides++ : i - guides;
        if (series->count > 0) {
            const Label label = label_of(names, count, i, KEY_COLUMNS, script->format);
            buffer_print(&script->text, "%s$series%zu ", joint, i);
            write_series(series, guide ? series->name : label.text, rank, layout, script);
            if (series->has_at_least && series->style != SERIES_BARS) {
                write_at_least_signs(rank, signed_series++, layout, &script->text);
            }
            joint = ", \\\n    ";
        }
    }
    buffer_print(&script->text, "%s\n",
                 layout.at_least_series > 0
                     ? ", \\\n    keyentry with points pointtype -1 title '≥ at least: cut short'"
                     : "");
    free(names);
}

void chart_to_script(const Chart *chart, Script *script)
{
    const ChartLayout layout = lay_out(chart);
    const int rows = (int)chart->x.category_count * MAX(layout.bar_series, 1);
    gnuplot_begin(script, layout.sideways ? FRAME_HEIGHT + rows * ROW_HEIGHT : PLOT_HEIGHT);
    buffer_print(&script->text, "set title ");
    gnuplot_quote_title(script, chart->title);
    buffer_print(&script->text, "\n");
    gnuplot_set_axis(script, layout.sideways ? 'y' : 'x', &chart->x);
    gnuplot_set_axis(script, layout.sideways ? 'x' : 'y', &chart->y);
    buffer_print(&script->text,
                 "set border 3 linecolor '#666666'\n"
                 "set grid %s linetype 1 linecolor '#E2E2E2'\n"
                 "set key outside %s Left reverse samplen 2\n"
                 "set style fill solid noborder\n"
                 /* An error bar blanks a disc of this size. 0 stands for the default, and a size
                  * that rounds to 0 makes an SVG file that librsvg refuses. */
                 "set pointintervalbox 0.01\n"
                 "set boxwidth %.9g\n"
                 "set pointsize 0.7\n",
                 layout.sideways ? "xtics ytics" : "ytics",
                 layout.crowded ? "bottom center horizontal height 1" : "right top",
                 layout.bar_width);
    if (layout.bars > 0 && !chart->y.logarithmic) {
        /* This leaves room for the values. */
        buffer_print(&script->text, layout.sideways ? "set offsets 0, graph 0.08, 0, 0\n"
                                                    : "set offsets 0, 0, graph 0.08, 0\n");
    }
    write_data(chart, layout, &script->text);
    write_plot(chart, layout, script);
    script->text.failed |= chart->failed;
}

void chart_free(Chart *chart)
{
    free(chart->series.items);
    free(chart->points.items);
}
