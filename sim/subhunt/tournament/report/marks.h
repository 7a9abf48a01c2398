/* sim/subhunt/tournament/report/marks.h: a league's marks and feedback pages. Each student is
 * represented by their latest version. */
#pragma once

#include "report/report.h"
#include "sim/subhunt/tournament/report/ranking.h"

/* It does nothing for a tournament without entries. */
void league_marks_write(Report *report, const Ranking *ranking);
