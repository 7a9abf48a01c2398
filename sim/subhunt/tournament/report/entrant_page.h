/* sim/subhunt/tournament/report/entrant_page.h: a page of its own for each entrant of a league or a
 * large pool, and the form of it that goes back to a student. */
#pragma once

#include "report/handback.h"
#include "sim/subhunt/tournament/report/ranking.h"

/* By number, as its log is, since a name need not be fit for a file. */
#define ENTRANT_PAGE_NAME "entrant%d"

void entrant_page_write(Report *report, const Ranking *ranking, const EntrantRecord *record);

/* The same without links, and without the name of anybody else's bot. */
void entrant_page_feedback(Feedback *feedback, const Report *report, const Ranking *ranking,
                           const EntrantRecord *record);
