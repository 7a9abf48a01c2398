/* sim/subhunt/tournament/report/entrant_report.h: the parts of a report that have a row or a
 * sentence for each entrant. */
#pragma once

#include "report/report.h"
#include "sim/subhunt/tournament/report/ranking.h"
#include "sim/subhunt/tournament/store/reader.h"

/* Gives each entrant's record its log, its page and the games for that. With --out it comes before
 * those below. */
void entrant_report_link(const Report *report, Ranking *ranking, const RunFiles *files);

/* Each returns a new JSON list: `ratings`, `absent` and `forfeits`. The first also writes the
 * entrants' CSV and pages. */
json_t *entrant_report_ratings(Report *report, const Ranking *ranking);
json_t *entrant_report_absent(Report *report, const Ranking *ranking);
json_t *entrant_report_forfeits(Report *report, const Ranking *ranking);
