#include "sim/subhunt/tournament/report/ranking.h"

#include "sim/subhunt/tournament/play/schedule.h"
#include "sim/subhunt/tournament/report/ladder.h"

#include <inttypes.h>
#include <math.h>

enum { QUOTED_BUILD_ERRORS = 3 };

static void explain_setting_aside(const Standings *standings, EntrantRecord *record)
{
    text_copy_printable(record->set_aside_reason, REASON_SIZE, record->entrant->set_aside_reason);
    Excerpt first_errors = record->entrant->hand_in.build_errors;
    first_errors.count = MIN(first_errors.count, QUOTED_BUILD_ERRORS);
    excerpt_append(record->set_aside_reason, REASON_SIZE, ": ", &first_errors);
    if (!record->set_aside_reason[0] && standings_set_aside(standings, record->number)) {
        const ForfeitExample *first = &record->counts->streak_start;
        text_append(record->set_aside_reason, REASON_SIZE,
                    "it forfeited %d games in a row, from game %" PRId64 " (%s), in which it %s",
                    FORFEITS_IN_A_ROW_LIMIT, first->number, forfeit_cause_name(first->cause),
                    first->detail);
    }
}

static bool has_met_any(const Standings *standings, int entrant, const bool *among)
{
    for (int foe = 0; foe < standings->settings->entrant_count; foe++) {
        if (among[foe] && results_games(standings_between(standings, entrant, foe)) > 0) {
            return true;
        }
    }
    return false;
}

/* Those that still play, and those that a chain of games links to them: no rating could be fitted
 * with any other. If all have retired, it is all of them. */
static void find_ranked(const Standings *standings, bool ranked[MAX_ENTRANTS])
{
    const Settings *settings = standings->settings;
    bool present[MAX_ENTRANTS];
    for (int i = 0; i < settings->entrant_count; i++) {
        present[i] = !standings_set_aside(standings, i);
    }
    const bool in_rounds = schedule_is_in_rounds(standings);
    bool any_plays = false;
    for (int i = 0; i < settings->entrant_count; i++) {
        ranked[i] =
            in_rounds || (standings_can_play(standings, i) && has_met_any(standings, i, present));
        any_plays |= ranked[i];
    }
    for (bool grown = true; grown;) {
        grown = false;
        for (int i = 0; i < settings->entrant_count; i++) {
            if (!ranked[i] && present[i] &&
                has_met_any(standings, i, any_plays ? ranked : present)) {
                ranked[i] = grown = true;
            }
        }
    }
}

static void count_games(const Standings *standings, const bool *ranked, EntrantRecord *record)
{
    const int entrant = record->number;
    const BotThinking thinking = record->counts->thinking;
    const double unit = thinking.moves > 0 ? (double)MILLISECOND : NAN;
    record->think_mean_ms = (double)thinking.total / unit / (double)thinking.moves;
    record->think_max_ms = (double)thinking.longest / unit;

    for (int foe = 0; foe < standings->settings->entrant_count; foe++) {
        if (foe == entrant || (ranked[entrant] && !ranked[foe])) {
            continue;
        }
        record->results = results_sum(record->results, standings_between(standings, entrant, foe));
        for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
            record->forfeits[cause] += standings_forfeits(standings, entrant, foe)[cause];
        }
    }
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        const ForfeitExample *example = &record->counts->first_forfeits[cause];
        record->forfeit_total += record->forfeits[cause];
        if (record->forfeits[cause] > 0 &&
            (!record->first_forfeit || example->number < record->first_forfeit->number)) {
            record->first_forfeit = example;
        }
    }
}

/* Until the ratings are fitted, the places are in the order of entry, and a pairing holds places.
 */
static bool list_pairings(Ranking *ranking)
{
    const bool in_rounds = schedule_is_in_rounds(ranking->standings);
    for (int i = 0; i < ranking->count; i++) {
        for (int k = i + 1; k < ranking->count; k++) {
            const int a = ranking->places[i]->number;
            const int b = ranking->places[k]->number;
            const PairCounts *counts = &ranking->standings->pairs[pair_number(a, b)];
            const Pairing pairing = {i, k, counts->as_first, counts->as_second};
            const bool listed = in_rounds ? settings_pair_meets(ranking->settings, a, b)
                                          : results_games(pairing_results(&pairing)) > 0;
            if (listed && !ARRAY_PUSH(&ranking->pairings, pairing)) {
                return false;
            }
        }
    }
    return true;
}

/* Those that have retired keep their ratings, but take no place from the others. */
static void assign_ranks(Ranking *ranking, const Ratings *ratings)
{
    for (int i = 0; i < ranking->count; i++) {
        EntrantRecord *record = ranking->places[i];
        const bool retired = record->entrant->retired;
        record->rating = ratings->players[i];
        record->rank = 1;
        for (int k = 0; k < ranking->count; k++) {
            const bool stronger = ratings->ranks[k] < ratings->ranks[i];
            record->rank += ranking->places[k]->entrant->retired == retired ? stronger : retired;
        }
        ranking->active += !retired;
    }
}

static bool rate(Ranking *ranking)
{
    Ratings ratings;
    if (!list_pairings(ranking) || !ratings_fit(&ratings, ranking->count, ranking->pairings.items,
                                                (int)ranking->pairings.count)) {
        return false;
    }
    ranking->tempered = ratings.tempered;
    assign_ranks(ranking, &ratings);
    for (size_t i = 0; i < ranking->pairings.count; i++) {
        Pairing *pairing = &ranking->pairings.items[i];
        pairing->a = ranking->places[pairing->a]->number;
        pairing->b = ranking->places[pairing->b]->number;
    }
    return true;
}

/* Equal ranks keep the order of entry. */
static int compare_ranks(const void *left, const void *right)
{
    const EntrantRecord *a = *(EntrantRecord *const *)left;
    const EntrantRecord *b = *(EntrantRecord *const *)right;
    return a->rank != b->rank ? a->rank - b->rank : a->number - b->number;
}

/* Of those that still play, the one against which it scored least, and of equals the stronger. */
static const EntrantRecord *find_worst_foe(const Ranking *ranking, int entrant)
{
    const EntrantRecord *worst = NULL;
    double lowest = INFINITY;
    int met = 0;
    for (int place = 0; place < ranking->active; place++) {
        const EntrantRecord *foe = ranking->places[place];
        const Results results = standings_between(ranking->standings, entrant, foe->number);
        met += results_games(results) > 0;
        if (results_games(results) > 0 && results_score(results) < lowest) {
            lowest = results_score(results);
            worst = foe;
        }
    }
    return met > 1 && lowest < 1.0 ? worst : NULL;
}

const char *record_status(const EntrantRecord *record)
{
    if (record->set_aside_reason[0]) {
        return "absent";
    }
    return record->entrant->retired ? "retired" : "active";
}

Ranking *ranking_make(const Standings *standings, bool complete)
{
    Ranking *ranking = calloc(1, sizeof *ranking);
    if (!ranking) {
        return NULL;
    }
    const Settings *settings = standings->settings;
    ranking->standings = standings;
    ranking->settings = settings;
    ranking->complete = complete;
    bool ranked[MAX_ENTRANTS] = {0};
    find_ranked(standings, ranked);
    for (int i = 0; i < settings->entrant_count; i++) {
        EntrantRecord *record = &ranking->records[i];
        *record = (EntrantRecord){i, &settings->entrants[i], settings_name(settings, i),
                                  &standings->entrants[i], .rating = {NAN, NAN}};
        const Entrant *original = settings_same_as(settings, i);
        record->same_as = original ? original->spec.name : "";
        count_games(standings, ranked, record);
        explain_setting_aside(standings, record);
        if (ranked[i]) {
            ranking->places[ranking->count++] = record;
        }
    }
    if (!rate(ranking)) {
        ranking_free(ranking);
        return NULL;
    }
    qsort(ranking->places, (size_t)ranking->count, sizeof(EntrantRecord *), compare_ranks);
    ranking->listed = ranking->count;
    for (int i = 0; i < settings->entrant_count; i++) {
        EntrantRecord *record = &ranking->records[i];
        if (record->rank == 0 && !(record->entrant->untried && record->entrant->retired)) {
            ranking->places[ranking->listed++] = record;
        }
    }
    for (int place = 0; place < ranking->count; place++) {
        ranking->names[place] = ranking->places[place]->name;
        ranking->places[place]->worst_foe = find_worst_foe(ranking, ranking->places[place]->number);
    }
    ladder_compare(ranking);
    return ranking;
}

void ranking_free(Ranking *ranking)
{
    for (int i = 0; i < ranking->settings->entrant_count; i++) {
        for (int kind = 0; kind < EXAMPLE_KINDS; kind++) {
            buffer_free(&ranking->records[i].examples[kind].moves);
            buffer_free(&ranking->records[i].examples[kind].detail);
        }
    }
    free(ranking->pairings.items);
    free(ranking);
}
