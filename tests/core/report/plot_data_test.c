#include "report/plot_data.h"

#include <criterion/criterion.h>
#include <math.h>

static const char *const names[] = {"ace", "a,b"};

Test(plot_data, a_chart_gives_each_point_with_its_category_and_its_range)
{
    Chart chart = {.x = {.label = "player", .categories = names, .category_count = 2},
                   .y = {.label = "Elo"}};
    chart_add_series(&chart, "rating", SERIES_POINTS);
    chart_add_range(&chart, 1, 20.5, 10, 31);
    chart_add_series(&chart, "bound", SERIES_GUIDE);
    chart_add_point(&chart, -0.5, 7);
    chart_mark_at_least(&chart);
    Buffer csv = {0};
    plot_data_of_chart(&chart, &csv);
    cr_expect_str_eq(buffer_string(&csv), "series,player,Elo,low,high,at_least\n"
                                          "rating,\"a,b\",20.5,10,31,0\n"
                                          "bound,-0.5,7,,,1\n");
    buffer_free(&csv);
    chart_free(&chart);
}

Test(plot_data, a_heat_map_gives_each_cell_that_is_not_blank)
{
    const double values[] = {1, (double)NAN, 3, 4};
    const HeatMap map = {
        .columns = 2, .rows = 1, .values = values, .panel_titles = names, .panel_count = 2};
    Buffer csv = {0};
    plot_data_of_heatmap(&map, &csv);
    cr_expect_str_eq(buffer_string(&csv),
                     "panel,x,y,value\nace,0,0,1\n\"a,b\",0,0,3\n\"a,b\",1,0,4\n");
    buffer_free(&csv);
}
