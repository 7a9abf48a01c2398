/* sim/subhunt/tournament/report/entrant_page.h: a page of its own for each entrant of a league or a
 * large pool, to be handed back. */
#pragma once

#include "report/report.h"
#include "sim/subhunt/tournament/report/ranking.h"

/* By number, as its log is, since a name need not be fit for a file. */
#define ENTRANT_PAGE_NAME "entrant%d"

void entrant_page_write(Report *report, const Ranking *ranking, const EntrantRecord *record);
