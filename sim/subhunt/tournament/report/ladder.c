#include "sim/subhunt/tournament/report/ladder.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

/* About half a rung of the ladder. */
static const double beyond_the_ladder_elo = 100;

/* Where rungs are missing, only so near a level does it play like that level. */
static const double like_a_level_elo = 50;

static bool is_level(const Entrant *entrant)
{
    return !entrant_is_bot(entrant) && fnmatch("level[1-9]", entrant->given_name, 0) == 0;
}

static int rung_of(const EntrantRecord *level)
{
    return level->entrant->given_name[strlen("level")] - '0';
}

/* Either bound may be NULL. */
static void describe(EntrantRecord *record, const EntrantRecord *below, const EntrantRecord *above)
{
    const double lead = below ? record->rating.elo - below->rating.elo : INFINITY;
    const double deficit = above ? above->rating.elo - record->rating.elo : INFINITY;
    const EntrantRecord *nearer = lead < deficit ? below : above;
    if (!nearer) {
        return;
    }
    char *text = record->plays_like;
    const double distance = fmin(lead, deficit);
    if (below && above && rung_of(above) - rung_of(below) > 1 && distance > like_a_level_elo) {
        text_append(text, BOT_NAME_SIZE, "between level%d and level%d", rung_of(below),
                    rung_of(above));
    } else {
        const char *side = below ? "above " : "below ";
        const bool beyond = !(below && above) && distance > beyond_the_ladder_elo;
        text_append(text, BOT_NAME_SIZE, "%slevel%d", beyond ? side : "", rung_of(nearer));
    }
}

/* Levels that all beat it, or all lose to it, are rated in any order. So its bounds go by rungs:
 * the highest level that is rated below it, and the lowest that is not. */
static void compare_with_ladder(const Ranking *ranking, EntrantRecord *record)
{
    const EntrantRecord *below = NULL;
    const EntrantRecord *above = NULL;
    bool has_met_one = false;
    for (int place = 0; place < ranking->count; place++) {
        const EntrantRecord *level = ranking->places[place];
        if (!is_level(level->entrant)) {
            continue;
        }
        has_met_one |=
            results_games(standings_between(ranking->standings, record->number, level->number)) > 0;
        if (level->rating.elo < record->rating.elo) {
            below = !below || rung_of(level) > rung_of(below) ? level : below;
        } else {
            above = !above || rung_of(level) < rung_of(above) ? level : above;
        }
    }
    if (has_met_one) {
        describe(record, below, above);
    }
}

void ladder_compare(Ranking *ranking)
{
    int levels = 0;
    for (int place = 0; place < ranking->count; place++) {
        EntrantRecord *record = ranking->places[place];
        if (is_level(record->entrant)) {
            levels++;
        } else if (isfinite(record->rating.elo)) {
            compare_with_ladder(ranking, record);
        }
    }
    ranking->has_ladder = levels > 0 && levels < ranking->count;
}
