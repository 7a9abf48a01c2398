#include "sim/subhunt/tournament/report/entrant_report.h"

#include "report/html.h"
#include "sim/subhunt/tournament/dialogue.h"
#include "sim/subhunt/tournament/report/entrant_page.h"
#include "sim/subhunt/tournament/report/examples.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { THINK_DECIMALS = 3 };

void entrant_report_link(const Report *report, Ranking *ranking, const RunFiles *files)
{
    const bool has_pages =
        ranking->settings->order == ORDER_BLOCKS || !standings_are_small(ranking->standings);
    for (int i = 0; i < ranking->settings->entrant_count; i++) {
        EntrantRecord *record = &ranking->records[i];
        Path log;
        Error ignored;
        if (run_files_log(files, i, &log, &ignored) && access(log.text, F_OK) == 0) {
            record->log = short_text("%s", basename(log.text));
        }
        if (has_pages) {
            record->page = short_text("%s_" ENTRANT_PAGE_NAME ".html", report->part, i + 1);
        }
    }
    Error error;
    if (has_pages && !examples_pick(ranking, files, &error)) {
        program_warn("the entrants' pages lack some games to watch: %s", error.text);
    }
}

static const char *text_or_null(const char *text)
{
    return text[0] ? text : NULL;
}

/* A table of entrants may end with these. They have no titles, so only its CSV shows them. */
#define HAND_IN_COLUMNS {.key = "id"}, {.key = "late"}, {.key = "same_as"},
enum { HAND_IN_COLUMN_COUNT = 3 };

/* How many of a table's columns are used. The last three are, if there are entries. */
static size_t columns_in_use(size_t count, const Ranking *ranking)
{
    return settings_have(ranking->settings, ENTRANT_ENTRY) ? count : count - HAND_IN_COLUMN_COUNT;
}

/* It adds nothing to a table without those columns. */
static void add_hand_in(Table *table, const EntrantRecord *record)
{
    if (table->columns[table->column_count - 1].title) {
        return;
    }
    table_add_text(table, record->entrant->hand_in.id);
    table_add_text(table, record->entrant->hand_in.late ? "yes" : "no");
    table_add_text(table, record->same_as);
}

static json_t *with_hand_in(json_t *json, const EntrantRecord *record)
{
    const HandIn *hand_in = &record->entrant->hand_in;
    json_object_update_new(json,
                           json_pack("{s:s?, s:b, s:s?}", "id", text_or_null(hand_in->id), "late",
                                     hand_in->late, "same_as", text_or_null(record->same_as)));
    return json;
}

static const Column rating_columns[] = {
    {"rank", "#"},      {"name", "Player"},           {"elo", "Elo"},           {"error", "±"},
    {"games", "Games"}, {"score_percent", "Score %"}, {"forfeits", "Forfeits"}, HAND_IN_COLUMNS};

static void add_rating(Table *table, const EntrantRecord *record, const char *name)
{
    table_add_int(table, record->rank);
    table_add_link(table, name, record->page.text);
    table_add_double(table, record->rating.elo, 1);
    table_add_double(table, margin_to_show(record->rating.error), 1);
    table_add_int(table, results_games(record->results));
    table_add_double(table, 100.0 * results_score(record->results), 2);
    table_add_int(table, record->forfeit_total);
}

/* The ratings, with whichever further columns have something to say. */
static void show_ranking(Report *report, const Ranking *ranking)
{
    const bool has_bots = settings_have_bots(ranking->settings);
    Column columns[TABLE_MAX_COLUMNS];
    memcpy(columns, rating_columns, sizeof rating_columns);
    Table table = {.columns = columns,
                   .column_count = COUNT_OF(rating_columns) - HAND_IN_COLUMN_COUNT};
    if (ranking->has_ladder) {
        columns[table.column_count++] = (Column){"plays_like", "Plays like"};
    }
    if (has_bots) {
        columns[table.column_count++] = (Column){"think_mean_ms", "ms a move"};
        columns[table.column_count++] = (Column){"think_max_ms", "at most"};
    }
    if (has_bots && report->options->out) {
        columns[table.column_count++] = (Column){"log", "Log"};
    }
    const Column last[] = {HAND_IN_COLUMNS};
    memcpy(&columns[table.column_count], last, sizeof last);
    table.column_count = columns_in_use(table.column_count + COUNT_OF(last), ranking);
    for (int place = 0; place < ranking->count; place++) {
        const EntrantRecord *record = ranking->places[place];
        const char *remark = record->entrant->retired ? " (retired)" : "";
        add_rating(&table, record, short_text("%s%s", record->name, remark).text);
        if (ranking->has_ladder) {
            table_add_text(&table, record->plays_like);
        }
        if (has_bots) {
            table_add_double(&table, record->think_mean_ms, THINK_DECIMALS);
            table_add_double(&table, record->think_max_ms, THINK_DECIMALS);
        }
        if (has_bots && report->options->out) {
            table_add_link(&table, record->log.text, record->log.text);
        }
        add_hand_in(&table, record);
    }
    report_table(report, "ranking", &table);
}

static void add_entrant(Table *table, const EntrantRecord *record)
{
    const ForfeitExample *example = record->first_forfeit;
    const Entrant *entered = record->entrant;
    static const char *const kinds[] = {
        [ENTRANT_PLAYER] = "built-in", [ENTRANT_COMMAND] = "bot", [ENTRANT_ENTRY] = "entry"};
    table_add_double(table, record->rank > 0 ? (double)record->rank : NAN, 0);
    table_add_text(table, record->name);
    table_add_text(table, kinds[entered->kind]);
    table_add_text(table, entered->hand_in.file);
    table_add_text(table, record_status(record));
    table_add_double(table, record->rating.elo, 1);
    table_add_double(table, margin_to_show(record->rating.error), 1);
    table_add_int(table, results_games(record->results));
    table_add_int(table, record->results.wins);
    table_add_int(table, record->results.losses);
    table_add_int(table, record->results.draws);
    table_add_double(table, 100.0 * results_score(record->results), 2);
    table_add_text(table, record->plays_like);
    table_add_double(table, record->think_mean_ms, THINK_DECIMALS);
    table_add_double(table, record->think_max_ms, THINK_DECIMALS);
    table_add_int(table, record->forfeit_total);
    table_add_double(table, example ? (double)example->number : NAN, 0);
    table_add_text(table, example ? forfeit_cause_name(example->cause) : "");
    table_add_text(table, example ? example->detail : "");
    table_add_text(table, record->set_aside_reason);
    table_add_text(table, record->log.text);
    table_add_text(table, record->page.text);
    add_hand_in(table, record);
}

static void write_entrants(Report *report, const Ranking *ranking)
{
    static const Column columns[] = {{.key = "rank"},
                                     {.key = "name"},
                                     {.key = "kind"},
                                     {.key = "file"},
                                     {.key = "status"},
                                     {.key = "elo"},
                                     {.key = "error"},
                                     {.key = "games"},
                                     {.key = "wins"},
                                     {.key = "losses"},
                                     {.key = "draws"},
                                     {.key = "score_percent"},
                                     {.key = "plays_like"},
                                     {.key = "think_mean_ms"},
                                     {.key = "think_max_ms"},
                                     {.key = "forfeits"},
                                     {.key = "first_forfeit_game"},
                                     {.key = "first_forfeit_reason"},
                                     {.key = "first_forfeit_detail"},
                                     {.key = "absent_reason"},
                                     {.key = "log"},
                                     {.key = "page"},
                                     HAND_IN_COLUMNS};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (int place = 0; place < ranking->listed; place++) {
        const EntrantRecord *record = ranking->places[place];
        add_entrant(&table, record);
        if (record->page.text[0]) {
            entrant_page_write(report, ranking, record);
        }
    }
    report_data(report, "entrants", &table);
}

static json_t *rating_to_json(const EntrantRecord *record)
{
    json_t *think =
        isnan(record->think_mean_ms)
            ? json_null()
            : json_pack("{s:f, s:f}", "mean", record->think_mean_ms, "max", record->think_max_ms);
    return json_pack(
        "{s:i, s:s, s:o, s:o, s:I, s:o, s:I, s:o, s:b, s:s?, s:s?}", "rank", record->rank, "name",
        record->name, "elo", json_measure(record->rating.elo), "error",
        json_measure(record->rating.error), "games", (json_int_t)results_games(record->results),
        "score", json_measure(results_score(record->results)), "forfeits",
        (json_int_t)record->forfeit_total, "think_ms", think, "retired", record->entrant->retired,
        "plays_like", text_or_null(record->plays_like), "log", text_or_null(record->log.text));
}

json_t *entrant_report_ratings(Report *report, const Ranking *ranking)
{
    Table table = {.columns = rating_columns,
                   .column_count = columns_in_use(COUNT_OF(rating_columns), ranking)};
    json_t *list = json_array();
    for (int place = 0; place < ranking->count; place++) {
        const EntrantRecord *record = ranking->places[place];
        add_rating(&table, record, record->name);
        add_hand_in(&table, record);
        json_array_append_new(list, with_hand_in(rating_to_json(record), record));
    }
    if (ranking->has_ladder || settings_have_bots(ranking->settings)) {
        show_ranking(report, ranking);
        report_data(report, "ratings", &table);
    } else {
        report_table(report, "ratings", &table);
    }
    if (ranking->tempered != TEMPERED_NONE) {
        report_say(report,
                   "To keep the ratings finite, each %s counts as if it had one more game, a draw.",
                   ranking->tempered == TEMPERED_ALL ? "pair" : "clean sweep");
    }
    if (report->options->out) {
        write_entrants(report, ranking);
    }
    return list;
}

json_t *entrant_report_absent(Report *report, const Ranking *ranking)
{
    static const Column columns[] = {
        {"name", "Set aside"}, {"log", "Log"}, {"reason", "Why"}, HAND_IN_COLUMNS};
    Table table = {.columns = columns, .column_count = columns_in_use(COUNT_OF(columns), ranking)};
    json_t *list = json_array();
    for (int place = ranking->count; place < ranking->listed; place++) {
        const EntrantRecord *record = ranking->places[place];
        if (record->set_aside_reason[0]) {
            table_add_link(&table, record->name, record->page.text);
            table_add_link(&table, record->log.text, record->log.text);
            table_add_text(&table, record->set_aside_reason);
            add_hand_in(&table, record);
            json_t *item =
                json_pack("{s:s, s:s, s:s?}", "name", record->name, "reason",
                          record->set_aside_reason, "log", text_or_null(record->log.text));
            json_array_append_new(list, with_hand_in(item, record));
        }
    }
    if (json_array_size(list) > 0) {
        report_table(report, "absent", &table);
    }
    return list;
}

/* A page shows the command as it is, since a paragraph would run the spaces of a name together. */
static void tell_forfeit(Report *report, const EntrantRecord *record, ForfeitCause cause)
{
    const RunOptions *options = report->options;
    const ForfeitExample *first = &record->counts->first_forfeits[cause];
    const int64_t games = record->forfeits[cause];
    if (!record->set_aside_reason[0]) {
        report_say(report, "%s forfeited %" PRId64 " game%s (%s). In game %" PRId64 " it %s",
                   record->name, games, text_plural(games), forfeit_cause_name(cause),
                   first->number, first->detail);
    }
    if (!options->out) {
        return;
    }
    report_say(report, "This prints what %s was sent in game %" PRId64 ", to pipe into the bot:",
               record->name, first->number);
    Buffer command = dialogue_command(options->out, options->label, first->number, record->name);
    if (!options->json) {
        fprintf(report->text, "  %s\n", buffer_string(&command));
    }
    html_add(&report->body, "<pre>", buffer_string(&command), "</pre>");
    buffer_free(&command);
}

json_t *entrant_report_forfeits(Report *report, const Ranking *ranking)
{
    json_t *list = json_array();
    for (int entrant = 0; entrant < ranking->settings->entrant_count; entrant++) {
        const EntrantRecord *record = &ranking->records[entrant];
        const char *name = record->name;
        for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
            const ForfeitExample *first = &record->counts->first_forfeits[cause];
            const int64_t games = record->forfeits[cause];
            const char *reason = forfeit_cause_name(first->cause);
            if (games > 0) {
                tell_forfeit(report, record, (ForfeitCause)cause);
                json_array_append_new(list, json_pack("{s:s, s:s, s:I, s:I, s:s}", "name", name,
                                                      "reason", reason, "games", (json_int_t)games,
                                                      "first_game", (json_int_t)first->number,
                                                      "detail", first->detail));
            }
        }
    }
    return list;
}
