#include "sim/subhunt/tournament/report/summary.h"

#include "sim/subhunt/tournament/report/entrant_report.h"
#include "sim/subhunt/tournament/report/marks.h"
#include "sim/subhunt/tournament/report/plots.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_SHOWN_PAIRS = 45 };

/* As the first mover sees them. */
static Results first_movers(const Pairing *pairing)
{
    return results_sum(pairing->as_first, results_reversed(pairing->as_second));
}

static json_t *add_pair(Table *table, const Standings *standings, const Pairing *pairing)
{
    const PairCounts *counts = &standings->pairs[pair_number(pairing->a, pairing->b)];
    const char *a = settings_name(standings->settings, pairing->a);
    const char *b = settings_name(standings->settings, pairing->b);
    const Results results = pairing_results(pairing);
    const double score = results_score(results);
    const Interval interval = results_score_interval(results);
    const Rating rating = results_elo(results);
    const double turns = (double)counts->turns / (double)results_games(results);

    table_add_text(table, a);
    table_add_text(table, b);
    table_add_int(table, results.wins);
    table_add_int(table, results.losses);
    table_add_int(table, results.draws);
    table_add_double(table, 100.0 * score, 2);
    table_add_double(table, 100.0 * interval.low, 2);
    table_add_double(table, 100.0 * interval.high, 2);
    table_add_double(table, rating.elo, 1);
    table_add_double(table, margin_to_show(rating.error), 1);
    table_add_double(table, 100.0 * results_los(results), 1);
    table_add_double(table, turns, 0);
    return json_pack("{s:s, s:s, s:I, s:I, s:I, s:I, s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}",
                     "a", a, "b", b, "wins", (json_int_t)results.wins, "losses",
                     (json_int_t)results.losses, "draws", (json_int_t)results.draws, "forfeits_a",
                     (json_int_t)standings_forfeit_total(standings, pairing->a, pairing->b),
                     "forfeits_b",
                     (json_int_t)standings_forfeit_total(standings, pairing->b, pairing->a),
                     "score", json_measure(score), "score_low", json_measure(interval.low),
                     "score_high", json_measure(interval.high), "elo", json_measure(rating.elo),
                     "elo_error", json_measure(rating.error), "los",
                     json_measure(results_los(results)), "mean_turns", json_measure(turns),
                     "first_move_score", json_measure(results_score(first_movers(pairing))));
}

static json_t *report_pairs(Report *report, const Ranking *ranking)
{
    static const Column columns[] = {{"a", "Player"},
                                     {"b", "Foe"},
                                     {"wins", "Wins"},
                                     {"losses", "Losses"},
                                     {"draws", "Draws"},
                                     {"score_percent", "Score %"},
                                     {"score_low_percent", "from"},
                                     {"score_high_percent", "to"},
                                     {"elo", "Elo"},
                                     {"elo_error", "±"},
                                     {"los_percent", "LOS %"},
                                     {"mean_turns", "Turns"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    json_t *list = json_array();
    for (size_t i = 0; i < ranking->pairings.count; i++) {
        json_array_append_new(list,
                              add_pair(&table, ranking->standings, &ranking->pairings.items[i]));
    }
    if (ranking->pairings.count <= MOST_SHOWN_PAIRS) {
        report_say(report, "Each pair, as its first player sees it. Every interval is at 95%%.");
        report_table(report, "pairs", &table);
    } else {
        report_say(report, "Every interval is at 95%%. The %zu pairs are in %s.",
                   ranking->pairings.count,
                   report->options->out ? "the CSV and the JSON" : "the output of --json or --out");
        report_data(report, "pairs", &table);
    }
    return list;
}

static json_t *report_first_move(Report *report, const Ranking *ranking)
{
    Results results = {0};
    for (size_t i = 0; i < ranking->pairings.count; i++) {
        results = results_sum(results, first_movers(&ranking->pairings.items[i]));
    }
    const double score = results_score(results);
    const Interval interval = results_score_interval(results);
    const Rating rating = ratings_first_move(ranking->pairings.items, (int)ranking->pairings.count);
    ShortText worth = {""};
    if (isfinite(rating.elo) && isfinite(rating.error)) {
        worth = short_text(" Moving first is worth %+.1f ± %.1f Elo.", rating.elo,
                           margin_to_show(rating.error));
    }
    if (results_games(results) > 0) {
        report_say(report, "The first mover scored %.2f%% (%.2f to %.2f).%s", 100.0 * score,
                   100.0 * interval.low, 100.0 * interval.high, worth.text);
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "score", json_measure(score), "score_low",
                     json_measure(interval.low), "score_high", json_measure(interval.high), "elo",
                     json_measure(rating.elo), "error", json_measure(rating.error));
}

/* What an SPRT that has ended says of the lead. */
static ShortText describe_lead(const Settings *settings, SprtVerdict verdict)
{
    const bool passed = verdict == SPRT_H1;
    return short_text("%s over %s is %s than %g Elo", settings_name(settings, 0),
                      settings_name(settings, 1), passed ? "more" : "less",
                      passed ? settings->sprt.elo0 : settings->sprt.elo1);
}

static json_t *report_sprt(Report *report, const Standings *standings)
{
    const Sprt sprt = standings->settings->sprt;
    const double llr = standings->sprt.llr;
    const SprtVerdict verdict = sprt_verdict(llr);
    if (verdict == SPRT_UNDECIDED) {
        report_say(report, "SPRT: undecided between %g and %g Elo. The LLR is %+.2f, within ±%.2f.",
                   sprt.elo0, sprt.elo1, llr, SPRT_BOUND);
    } else {
        report_say(report, "SPRT: %s, with an LLR of %+.2f. The lead of %s.",
                   sprt_verdict_name(verdict), llr,
                   describe_lead(standings->settings, verdict).text);
    }
    return json_pack(
        "{s:s, s:s, s:f, s:f, s:o, s:f, s:s}", "player", settings_name(standings->settings, 0),
        "foe", settings_name(standings->settings, 1), "elo0", sprt.elo0, "elo1", sprt.elo1, "llr",
        json_measure(llr), "bound", SPRT_BOUND, "verdict", sprt_verdict_name(verdict));
}

static bool is_clearly_ahead(const Ranking *ranking, int place, int later_place)
{
    const Rating ahead = ranking->places[place]->rating;
    const Rating behind = ranking->places[later_place]->rating;
    return ahead.elo - behind.elo > ahead.error + behind.error;
}

/* From `place` on. It is `active` if there is none. */
static int next_entry(const Ranking *ranking, int place)
{
    while (place < ranking->active && ranking->places[place]->entrant->kind != ENTRANT_ENTRY) {
        place++;
    }
    return place;
}

/* A further sentence, if a built-in player leads a contest of entries. */
static ShortText name_leading_entry(const Ranking *ranking)
{
    const int place = next_entry(ranking, 0);
    if (place == 0 || place == ranking->active) {
        return short_text("%s", "");
    }
    const int next = next_entry(ranking, place + 1);
    const int rank = ranking->places[place]->rank;
    int sharing = 0;
    for (int i = place; i < ranking->active; i = next_entry(ranking, i + 1)) {
        sharing += ranking->places[i]->rank == rank;
    }
    if (sharing > 1) {
        return short_text(" The %d leading entries share place %d.", sharing, rank);
    }
    const bool clear = next == ranking->active || is_clearly_ahead(ranking, place, next);
    return short_text(" The leading entry is %s, in place %d%s%s.", ranking->names[place], rank,
                      clear ? "" : ", but its 95% interval overlaps that of ",
                      clear ? "" : ranking->names[next]);
}

/* It names a winner only as surely as the games allow. */
static void state_finding(Report *report, const Ranking *ranking)
{
    const SprtVerdict verdict = sprt_verdict(ranking->standings->sprt.llr);
    if (ranking->active < 2) {
        report_finding(report, "Too few players are left to name a winner.");
        return;
    }
    if (verdict != SPRT_UNDECIDED) {
        report_finding(report, "By the SPRT, the lead of %s.",
                       describe_lead(ranking->settings, verdict).text);
        return;
    }
    const EntrantRecord *first = ranking->places[0];
    const EntrantRecord *second = ranking->places[1];
    const double lead = first->rating.elo - second->rating.elo;
    const char *when = ranking->complete ? "" : " so far";
    const ShortText entry = name_leading_entry(ranking);
    if (isnan(lead)) {
        report_finding(report, "The games so far are too few to rank the %d players.",
                       ranking->count);
    } else if (second->rank == 1) {
        int sharing = 2;
        while (sharing < ranking->active && ranking->places[sharing]->rank == 1) {
            sharing++;
        }
        const ShortText others = short_text("%d others", sharing - 1);
        report_finding(report, "%s and %s share the first place of %d%s.%s", first->name,
                       sharing == 2 ? second->name : others.text, ranking->active, when,
                       entry.text);
    } else {
        const bool clear = is_clearly_ahead(ranking, 0, 1);
        report_finding(report, "%s is first of %d players%s, rated %.0f Elo above %s%s.%s",
                       first->name, ranking->active, when, lead, second->name,
                       clear ? "" : ", but their 95% intervals overlap", entry.text);
    }
}

static void name_the_unranked(Report *report, const Ranking *ranking)
{
    Buffer names = {0};
    for (int place = ranking->count; place < ranking->listed; place++) {
        const EntrantRecord *record = ranking->places[place];
        if (!record->set_aside_reason[0] && !record->entrant->retired) {
            buffer_print(&names, "%s%s", names.length > 0 ? ", " : "", record->name);
        }
    }
    if (names.length > 0) {
        report_say(report, "Not ranked, for lack of games: %s.", buffer_string(&names));
    }
    buffer_free(&names);
}

static void introduce(Report *report, const Standings *standings, RunProgress progress, double rate)
{
    const Settings *settings = standings->settings;
    const SubhuntRules rules = settings->rules;
    report_title(report, "Submarine Hunter %s: %" PRId64 " game%s on %d by %d, first to %d%s",
                 settings->gauntlet ? "gauntlet" : "tournament", standings->games,
                 text_plural(standings->games), rules.size, rules.size, rules.win,
                 progress.complete ? "" : " (unfinished)");
    report_subject(report, "Submarine Hunter, %d by %d, first to %d", rules.size, rules.size,
                   rules.win);
    ShortText pace = {""};
    if (progress.played > 0) {
        pace = short_text(" Played %" PRId64 " in %.2f s, which is %.*f a second.", progress.played,
                          progress.seconds, rate < 100.0 ? 2 : 0, rate);
    }
    report_say(report, "Seed %" PRIu64 ".%s", settings->seed, pace.text);
}

ExitStatus summary_report(Report *report, const Standings *standings, const RunFiles *files,
                          RunProgress progress)
{
    Ranking *ranking = ranking_make(standings, progress.complete);
    if (!ranking) {
        Error error;
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    if (files) {
        entrant_report_link(report, ranking, files);
    }
    const Settings *settings = standings->settings;
    const double rate = progress.played > 0 ? (double)progress.played / progress.seconds : NAN;
    introduce(report, standings, progress, rate);
    state_finding(report, ranking);
    name_the_unranked(report, ranking);
    json_t *json = json_pack(
        "{s:I, s:I, s:o, s:o, s:b, s:i, s:i, s:b}", "seed", (json_int_t)settings->seed, "games",
        (json_int_t)standings->games, "seconds", json_measure(progress.seconds), "games_per_s",
        json_measure(rate), "complete", progress.complete, "size", settings->rules.size, "win",
        settings->rules.win, "ratings_tempered", ranking->tempered != TEMPERED_NONE);
    json_object_set_new(json, "ratings", entrant_report_ratings(report, ranking));
    json_object_set_new(json, "absent", entrant_report_absent(report, ranking));
    json_object_set_new(json, "pairs", report_pairs(report, ranking));
    json_object_set_new(json, "first_move", report_first_move(report, ranking));
    json_object_set_new(json, "forfeits", entrant_report_forfeits(report, ranking));
    if (settings->has_sprt) {
        json_object_set_new(json, "sprt", report_sprt(report, standings));
    }
    league_marks_write(report, ranking);
    if (files) {
        const char *games = basename(files->games.text);
        buffer_print(&report->body, "<p>Every game is in <a href=\"%s\">%s</a>.</p>\n", games,
                     games);
    }
    plots_draw(report, ranking);
    ranking_free(ranking);
    return report_finish(report, json);
}
