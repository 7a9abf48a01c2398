#include "report/plot_data.h"

#include "report/escape.h"

#include <math.h>

/* A position at a category is given by its name. */
static void add_position(Buffer *csv, const Axis *axis, double position)
{
    buffer_print(csv, ",");
    if (position >= 0 && position < (double)axis->category_count && position == floor(position)) {
        escape_csv(csv, axis->categories[(size_t)position]);
    } else {
        buffer_print(csv, "%.10g", position);
    }
}

static void add_header(Buffer *csv, const char *first, const char *x, const char *y)
{
    buffer_print(csv, "%s,", first);
    escape_csv(csv, x && x[0] ? x : "x");
    buffer_print(csv, ",");
    escape_csv(csv, y && y[0] ? y : "y");
}

void plot_data_of_chart(const Chart *chart, Buffer *csv)
{
    add_header(csv, "series", chart->x.label, chart->y.label);
    buffer_print(csv, ",low,high,at_least\n");
    for (size_t i = 0; i < chart->series.count; i++) {
        const ChartSeries *series = &chart->series.items[i];
        for (size_t k = 0; k < series->count; k++) {
            const ChartPoint *point = &chart->points.items[series->first + k];
            escape_csv(csv, series->name);
            add_position(csv, &chart->x, point->x);
            add_position(csv, &chart->y, point->y);
            if (series->has_ranges) {
                buffer_print(csv, ",%.10g,%.10g,%d\n", point->low, point->high, point->at_least);
            } else {
                buffer_print(csv, ",,,%d\n", point->at_least);
            }
        }
    }
}

void plot_data_of_heatmap(const HeatMap *map, Buffer *csv)
{
    add_header(csv, "panel", map->x.label, map->y.label);
    buffer_print(csv, ",value\n");
    const double *value = map->values;
    for (size_t panel = 0; panel < (map->panel_titles ? map->panel_count : 1); panel++) {
        for (size_t cell = 0; cell < map->rows * map->columns; cell++, value++) {
            const size_t row = cell / map->columns;
            if (isfinite(*value)) {
                escape_csv(csv, map->panel_titles ? map->panel_titles[panel] : "");
                add_position(csv, &map->x, (double)(cell % map->columns));
                add_position(csv, &map->y, (double)row);
                buffer_print(csv, ",%.10g\n", *value);
            }
        }
    }
}
