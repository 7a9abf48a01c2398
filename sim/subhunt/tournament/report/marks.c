#include "sim/subhunt/tournament/report/marks.h"

#include "sim/subhunt/tournament/report/entrant_page.h"

#include <math.h>

typedef struct {
    const Report *report;
    const Ranking *ranking;
    int row_of[MAX_ENTRANTS];                  /* by entrant; -1 for one that is no student's */
    const EntrantRecord *latest[MAX_ENTRANTS]; /* by row */
    int count;
} ClassList;

/* The students keep the order in which they first entered. */
static void list_students(ClassList *list)
{
    const Ranking *ranking = list->ranking;
    for (int i = 0; i < ranking->settings->entrant_count; i++) {
        const Entrant *entrant = ranking->records[i].entrant;
        list->row_of[i] = -1;
        if (entrant->kind != ENTRANT_ENTRY || (entrant->hand_in.turned_away && entrant->retired)) {
            continue;
        }
        int row = 0;
        while (row < list->count && !entrant_same_student(entrant, list->latest[row]->entrant)) {
            row++;
        }
        if (row == list->count || list->latest[row]->entrant->retired) {
            list->latest[row] = &ranking->records[i];
        }
        list->count = MAX(list->count, row + 1);
        list->row_of[i] = row;
    }
}

static json_t *row_of(const EntrantRecord *record)
{
    const Entrant *entrant = record->entrant;
    const HandIn *hand_in = &entrant->hand_in;
    /* An entry of 1.1.0 that was never found again has only its name. */
    json_t *row = gradebook_row(&(Student){
        .name = hand_in->student[0] ? hand_in->student : entrant->given_name,
        .id = hand_in->id,
        .late = hand_in->late,
        .submission = hand_in->submission[0] ? hand_in->submission : entrant->given_name});
    const Results results = record->results;
    const bool is_placed = record->rank > 0 && !entrant->retired;
    json_object_update_new(
        row,
        json_pack("{s:i, s:s, s:s, s:o, s:o, s:o, s:o, s:I, s:I, s:I, s:I, s:I, s:s}", "number",
                  record->number, "entrant", record->name, "status", record_status(record), "place",
                  is_placed ? json_integer(record->rank) : json_null(), "elo",
                  json_measure(record->rating.elo), "error",
                  json_measure(margin_to_show(record->rating.error)), "score_percent",
                  json_measure(record->rank > 0 ? 100.0 * results_score(results) : NAN), "games",
                  (json_int_t)results_games(results), "wins", (json_int_t)results.wins, "losses",
                  (json_int_t)results.losses, "draws", (json_int_t)results.draws, "forfeits",
                  (json_int_t)record->forfeit_total, "reason", record->set_aside_reason));
    return row;
}

/* The league knows more than the rows: who was first, and the versions that have retired. */
static void name_originals(const ClassList *list, json_t *rows)
{
    const Settings *settings = list->ranking->settings;
    for (int i = 0; i < list->count; i++) {
        const Entrant *original = settings_same_as(settings, list->latest[i]->number);
        const int row = original ? list->row_of[original - settings->entrants] : -1;
        if (row >= 0) {
            json_object_set(json_array_get(rows, (size_t)i), "same_as",
                            json_object_get(json_array_get(rows, (size_t)row), "name"));
        }
    }
}

static void write_feedback(Feedback *feedback)
{
    const ClassList *list = feedback->context;
    const json_int_t number = json_integer_value(json_object_get(feedback->row, "number"));
    entrant_page_feedback(feedback, list->report, list->ranking, &list->ranking->records[number]);
}

void league_marks_write(Report *report, const Ranking *ranking)
{
    static const MarkColumn figures[] = {
        {"score_percent", 2}, {"elo", 1},         {"error", 1},      {.key = "place"},
        {.key = "games"},     {.key = "wins"},    {.key = "losses"}, {.key = "draws"},
        {.key = "forfeits"},  {.key = "entrant"}, {.key = "reason"}};
    ClassList list = {.report = report, .ranking = ranking};
    list_students(&list);
    json_t *rows = json_array();
    for (int i = 0; i < list.count; i++) {
        report->output.failed |= json_array_append_new(rows, row_of(list.latest[i])) != 0;
    }
    gradebook_settle(rows);
    name_originals(&list, rows);
    const Handback handback = {.rank_by = "place",
                               .lowest_is_best = true,
                               .figures = figures,
                               .figure_count = COUNT_OF(figures),
                               .write_feedback = write_feedback,
                               .context = &list};
    handback_write(report, &handback, rows);
    json_decref(rows);
}
