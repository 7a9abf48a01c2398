/* sim/bulls/solve/comparison_plots.h: the plots of comparisons, drawn from lists of rows. */
#pragma once

#include "report/report.h"
#include "sim/bulls/solve/comparison.h"

/* `optimum` is a mean, or NAN. */
void plot_solver_means(Report *report, const json_t *ranked, double optimum);

/* It writes the table of all histograms too. `rows` are as they were entered. */
void plot_solver_histograms(Report *report, const json_t *rows, const json_t *ranked);

void plot_solver_growth(Report *report, const SolverComparison *comparisons, int count);
