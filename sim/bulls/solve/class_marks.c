#include "sim/bulls/solve/class_marks.h"

#include "sim/bulls/solve/class_feedback.h"
#include "sim/bulls/solve/solver_ranking.h"
#include "sim/bulls/solve/solver_table.h"

#include <math.h>

/* A student's rank could be anything between those who are clearly better and those who are clearly
 * worse. */
static void set_ranks(json_t *row, const json_t *ranked)
{
    int rank = 1;
    int best = 1;
    int worst = 0;
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        const json_t *other = json_array_get(ranked, i);
        if (!gradebook_is_student(other)) {
            continue;
        }
        const double lead = ranking_demerit(row) - ranking_demerit(other);
        rank += lead > 0;
        best += lead > 0 && !ranking_gap(other, row).within_luck;
        worst += lead >= 0 || ranking_gap(row, other).within_luck;
    }
    json_object_update_new(
        row, json_pack("{s:i, s:i, s:i}", "rank", rank, "rank_best", best, "rank_worst", worst));
}

static void state_leader(Report *report, const json_t *ranked)
{
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        const json_t *row = json_array_get(ranked, i);
        if (gradebook_is_student(row) && row_number(row, "failed") == 0) {
            const int rivals = (int)row_number(row, "rank_worst") - 1;
            const ShortText luck =
                short_text(", and is within luck of %d other%s", rivals, text_plural(rivals));
            report_finding(report, "%s leads the class with %s%s.", gradebook_text(row, "name"),
                           row_describe_mean(row).text, rivals > 0 ? luck.text : "");
            return;
        }
    }
    report_finding(report, "No entry found every secret.");
}

void class_marks_prepare(Report *report, const SolverComparison *comparison, double optimum)
{
    for (size_t i = 0; i < json_array_size(comparison->bots); i++) {
        json_t *row = json_array_get(comparison->bots, i);
        const bool absent = row_is_absent(row);
        /* The games that a bot won would flatter it if it failed in others. */
        const double excess =
            row_number(row, "failed") == 0 ? row_number(row, "mean") - optimum : NAN;
        json_object_set_new(row, "status", json_string(absent ? "absent" : "active"));
        json_object_set_new(row, "excess", json_measure(excess));
        if (gradebook_is_student(row) && !absent) {
            set_ranks(row, comparison->ranked);
        }
    }
    state_leader(report, comparison->ranked);
}

static void report_absent(Report *report, const json_t *rows)
{
    enum { REASON = 1 + GRADEBOOK_COLUMNS };
    Column columns[REASON + 1] = {{"name", "Set aside"}, [REASON] = {"reason", "Why"}};
    json_t *absent = json_array();
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (row_is_absent(row)) {
            json_array_append(absent, row);
            table_add_link(&table, gradebook_text(row, "name"), handback_link(report, row).text);
            gradebook_add_cells(&table, row);
            table_add_text(&table, gradebook_text(row, "reason"));
        }
    }
    gradebook_set_columns(&columns[1], absent);
    if (json_array_size(absent) > 0) {
        report_table(report, "absent", &table);
    }
    json_decref(absent);
}

/* Copies of the rows, with the plain numbers that handback_write ranks by and lists. */
static json_t *rows_for_marks(const json_t *rows)
{
    json_t *copies = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_t *copy = json_copy(row);
        const json_t *think = json_object_get(row, "think_ms");
        if (!row_is_absent(row)) {
            json_object_update_new(
                copy, json_pack("{s:f, s:I, s:o, s:o}", "demerit", ranking_demerit(row), "forfeits",
                                (json_int_t)row_forfeits(row), "think_mean_ms",
                                json_measure(row_number(think, "mean")), "think_max_ms",
                                json_measure(row_number(think, "max"))));
        }
        json_array_append_new(copies, copy);
    }
    return copies;
}

void class_marks_write(Report *report, const SolveRequest *request,
                       const SolverComparison *comparison, double optimum)
{
    static const MarkColumn figures[] = {
        {"rank_best", 0},
        {"rank_worst", 0},
        {"games", 0},
        {"failed", 0},
        {"mean", SOLVER_MEAN_DECIMALS},
        {"mean_error", SOLVER_MEAN_DECIMALS},
        {"excess", SOLVER_MEAN_DECIMALS},
        {"worst", 0},
        {"forfeits", 0},
        {"think_mean_ms", SOLVER_TIME_DECIMALS},
        {"think_max_ms", SOLVER_TIME_DECIMALS},
        {"log", 0},
        {"reason", 0},
    };
    const ClassFacts facts = {comparison->loosest_rules, optimum, request->times.move_ms};
    report_say(report,
               "A student's best and worst rank count every gap that is within luck, at 95%% for "
               "each pair, for them and against them.");
    report_say(report, "%s", class_describe_yardstick(&facts).text);
    report_absent(report, comparison->bots);
    const Handback handback = {.rank_by = "demerit",
                               .lowest_is_best = true,
                               .figures = figures,
                               .figure_count = COUNT_OF(figures),
                               .write_feedback = class_feedback_write,
                               .context = &facts};
    json_t *rows = rows_for_marks(comparison->bots);
    report->output.failed |= json_array_size(rows) != json_array_size(comparison->bots);
    handback_write(report, &handback, rows);
    json_decref(rows);
}
