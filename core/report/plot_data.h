/* report/plot_data.h: the figures that a plot shows, as CSV, for a plot that has no table. */
#pragma once

#include "report/chart.h"
#include "report/heatmap.h"

/* Each appends to `csv`: a row for each point, or for each cell that is not blank. */
void plot_data_of_chart(const Chart *chart, Buffer *csv);
void plot_data_of_heatmap(const HeatMap *map, Buffer *csv);
