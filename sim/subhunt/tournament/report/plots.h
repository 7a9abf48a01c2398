/* sim/subhunt/tournament/report/plots.h: a tournament's plots, and the data behind them as CSV. */
#pragma once

#include "report/report.h"
#include "sim/subhunt/tournament/report/ranking.h"

/* A plot of a large pool shows only its best. The data has everybody. */
void plots_draw(Report *report, const Ranking *ranking);
