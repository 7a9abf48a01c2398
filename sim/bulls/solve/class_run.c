#include "sim/bulls/solve/class_run.h"

#include "report/gradebook.h"
#include "sim/bulls/solve/class_marks.h"
#include "sim/bulls/solve/comparison_report.h"

#include <inttypes.h>
#include <string.h>

enum { SEED_DIGITS = 16, HEXADECIMAL = 16 };

static bool is_sound(const json_t *row)
{
    const json_t *record = row_record(row);
    const double games = (double)strlen(gradebook_text(record, "games"));
    return json_is_string(json_object_get(record, "terms")) &&
           (row_is_absent(row) ||
            (row_number(row, "games") == games && row_number(row, "failed") >= 0));
}

static const Gradebook gradebook = {"gradebook", is_sound};

/* The options that a rank depends on, as one would type them. */
static ShortText terms_of(const SolveRequest *request)
{
    const int digits = request->digits.first;
    const BullsRules rules = solve_loosest_rules(request, digits);
    const int sample_size = solve_sample_size(request, digits);
    return short_text(
        "--digits %d --alphabet %s --repeats %s%s --games %s --move-time %d --total-time %d",
        digits, bulls_alphabet(rules).text, repeats_names[rules.repeats],
        rules.no_leading_zero ? " --no-leading-zero" : "",
        sample_size > 0 ? short_text("%d", sample_size).text : "all", request->times.move_ms,
        solve_total_seconds(request));
}

static bool check_terms(const SolveRequest *request, const json_t *rows, Error *error)
{
    const ShortText terms = terms_of(request);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *stored = gradebook_text(row_record(json_array_get(rows, i)), "terms");
        if (strcmp(stored, terms.text) != 0) {
            return error_set(error,
                             "the marks in %s are for %s. Give the same, so that the ranks are "
                             "fair; or give a --label, or drop those marks with --overwrite",
                             request->run.out, stored);
        }
    }
    return true;
}

/* Refuses, before any game, entries whose rows could not be stored. */
static bool admit(const SolveRequest *request, const Report *report, EntryList entries,
                  Error *error)
{
    json_t *rows = json_array();
    bool sound = true;
    for (size_t i = 0; sound && i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        json_array_append_new(rows, comparison_entry_row(request, entry));
        sound =
            !bot_list_find(&request->bots, entry->student) ||
            error_set(error, "an entry is called %s: give the --bot another name", entry->student);
    }
    sound = sound && gradebook_admit(&gradebook, report, rows, error);
    json_decref(rows);
    return sound;
}

/* A first run mixes the shown seed with the hashes of all entries. The same entries then repeat it,
 * and no student knows what the others handed in. A later run may have a single entry, which does
 * know itself, so unless it repeats the first its seed is drawn. */
static uint64_t choose_seed(const SolveRequest *request, EntryList entries, const json_t *stored,
                            bool *drawn)
{
    Hasher mix;
    digest_begin(&mix);
    digest_add_string(&mix, short_text("%" PRIu64, request->run.seed.value).text);
    for (size_t i = 0; i < entries.count; i++) {
        digest_add_string(&mix, entries.items[i].hash.hex);
    }
    Digest digest = digest_end(&mix);
    digest.hex[SEED_DIGITS] = '\0';
    const uint64_t mixed = strtoull(digest.hex, NULL, HEXADECIMAL);
    *drawn = json_array_size(stored) > 0;
    for (size_t i = 0; i < json_array_size(stored); i++) {
        const char *draw = gradebook_text(row_record(json_array_get(stored, i)), "draw");
        *drawn &= strcmp(draw, bot_row_draw(mixed).text) != 0;
    }
    return *drawn ? seed_secret() : mixed;
}

/* Puts the stored rows beside the new ones. */
static bool merge(SolverComparison *comparison, const SolveRequest *request, Report *report,
                  Error *error)
{
    const ShortText terms = terms_of(request);
    for (size_t i = 0; i < json_array_size(comparison->bots); i++) {
        json_t *row = json_array_get(comparison->bots, i);
        json_object_set_new(row, "seed", json_integer((json_int_t)request->run.seed.value));
        json_object_set_new(row_record(row), "terms", json_string(terms.text));
    }
    json_t *all = gradebook_merge(&gradebook, report, comparison->bots, true, error);
    json_decref(comparison->bots);
    comparison->bots = all;
    /* Another run may have stored its rows while this one played. */
    return all && check_terms(request, all, error);
}

static void say_secrets(Report *report, const SolveRequest *request, size_t kept, bool drawn)
{
    const int digits = request->digits.first;
    const int games = solve_game_count(request, digits);
    if (solve_sample_size(request, digits) > 0) {
        report_say(report, "This run's solvers all met the same %d secret%s, drawn at random.",
                   games, text_plural(games));
    } else {
        report_say(
            report,
            "A bot that plays one strategy met each of the %d secrets once. Any other met as "
            "many, drawn at random, and has no total.",
            games);
    }
    if (kept > 0) {
        report_say(report,
                   "Rows kept from earlier runs: %zu. They played as many games, on secrets of "
                   "their own, and the ranges of ranks allow for that.",
                   kept);
    }
    if (drawn) {
        report_say(report, "A later run draws its secrets anew, so no --seed repeats it.");
    } else {
        report_say(report, "The same entries repeat it with --seed %" PRIu64 ".",
                   request->run.seed.value);
    }
}

static json_t *play_and_report(const SolveRequest *request, EntryList entries, const json_t *stored,
                               double optimum, Report *report, Error *error)
{
    bool drawn = false;
    const Contest contest = {request->digits.first, choose_seed(request, entries, stored, &drawn),
                             entries};
    SolverComparison comparison;
    json_t *summary = NULL;
    if (comparison_run(&comparison, request, &contest, error) &&
        merge(&comparison, request, report, error) && comparison_rank(&comparison, error)) {
        class_marks_prepare(report, &comparison, optimum);
        comparison_report(report, &comparison, optimum);
        say_secrets(report, request,
                    json_array_size(comparison.bots) - entries.count - (size_t)request->bots.count,
                    drawn);
        class_marks_write(report, request, &comparison, optimum);
        summary = comparison_json(report, &comparison);
        json_object_set_new(summary, "optimum", json_measure(optimum));
        json_object_set(summary, gradebook.key, comparison.bots);
    }
    comparison_free(&comparison);
    return summary;
}

/* A new list, or NULL. */
static json_t *load_stored(const Report *report, Error *error)
{
    const RunOptions *run = report->options;
    if (!run->out || run->overwrite) {
        return json_array();
    }
    json_t *stored = gradebook_load(&gradebook, report, error);
    PartRecord earlier;
    part_load(run->out, report->part, &earlier);
    const char *command = buffer_string(&earlier.command);
    if (!stored && command[0] != '\0' && !strstr(command, " --bots")) {
        error_set(error,
                  "%s/%s.json holds the result of `%s`, and no class; give this run a --label to "
                  "keep both, or --overwrite to replace that one",
                  run->out, report->part, command);
    }
    part_free(&earlier);
    return stored;
}

json_t *class_run(const SolveRequest *request, double optimum, Report *report, Error *error)
{
    const RunOptions *run = &request->run;
    const Intake intake = {ROLE_BOT, run->out, request->confinement, run->jobs};
    EntryList entries = {0};
    json_t *stored = load_stored(report, error);
    const bool ready = stored && check_terms(request, stored, error) &&
                       entries_take_class(&intake, request->class_path, &entries, error) &&
                       admit(request, report, entries, error);
    json_t *summary =
        ready ? play_and_report(request, entries, stored, optimum, report, error) : NULL;
    json_decref(stored);
    free(entries.items);
    return summary;
}
