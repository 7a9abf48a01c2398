#include "sim/bulls/solve/solver_table.h"

#include "report/handback.h"

#include <string.h>

/* The columns that the table has only where they can tell something. */
typedef struct {
    bool guesses_sampled;
    bool bots;
    bool ranks;
} ExtraColumns;

static ExtraColumns choose_columns(const SolverComparison *comparisons, int count)
{
    ExtraColumns extra = {.bots = json_array_size(comparisons->bots) > 0,
                          .ranks = comparisons->has_class};
    for (int size = 0; size < count; size++) {
        for (size_t i = 0; i < json_array_size(comparisons[size].rows); i++) {
            extra.guesses_sampled |=
                row_flag(json_array_get(comparisons[size].rows, i), "guesses_sampled");
        }
    }
    return extra;
}

/* `room` holds TABLE_MAX_COLUMNS, and must outlast the table. */
static Table start_table(const SolverComparison *first, ExtraColumns extra, Column *room)
{
    /* A class's table is wide, so people are spared what is the same in every row. */
    const bool alike = first->has_class && first->sample_size > 0;
    const char *sampled = extra.guesses_sampled ? "Sampled secrets" : "Sampled";
    const Column usual[] = {
        {"digits", first->has_class ? NULL : "Digits"},
        {"solver", "Solver"},
        {"games", first->has_class ? NULL : "Games"},
        {"sampled", alike ? NULL : sampled},
        {"failed", "Failed"},
        {"total", alike ? NULL : "Total"},
        {"mean", "Mean"},
        {"mean_error", "±95%"},
        {"worst", "Worst"},
        {"seconds", first->has_class ? NULL : "Seconds"},
    };
    memcpy(room, usual, sizeof usual);
    size_t count = COUNT_OF(usual);
    if (extra.guesses_sampled) {
        room[count++] = (Column){"guesses_sampled", "Sampled guesses"};
    }
    if (extra.bots) {
        room[count++] = (Column){"forfeits", "Forfeits"};
        room[count++] = (Column){"think_mean_ms", "ms a move"};
        room[count++] = (Column){"think_max_ms", "at most"};
    }
    if (extra.ranks) {
        room[count++] = (Column){"rank", "Rank"};
        room[count++] = (Column){"rank_best", "At best"};
        room[count++] = (Column){"rank_worst", "At worst"};
        gradebook_set_columns(&room[count], first->ranked);
        count += GRADEBOOK_COLUMNS;
    }
    return (Table){.columns = room, .column_count = count};
}

static void add_row(Table *table, ExtraColumns extra, const char *link, const json_t *row)
{
    const double error = row_number(row, "mean_error");
    table_add_link(table, gradebook_text(row, "name"), link);
    table_add_double(table, row_number(row, "games"), 0);
    table_add_text(table, row_flag(row, "sampled") ? "yes" : "no");
    table_add_double(table, row_number(row, "failed"), 0);
    table_add_double(table, row_number(row, "total"), 0);
    table_add_double(table, row_number(row, "mean"), SOLVER_MEAN_DECIMALS);
    table_add_double(table, error, error == 0 ? 0 : SOLVER_MEAN_DECIMALS);
    table_add_double(table, row_number(row, "worst"), 0);
    table_add_double(table, row_number(row, "seconds"), SOLVER_TIME_DECIMALS);
    if (extra.guesses_sampled) {
        table_add_text(table, row_flag(row, "guesses_sampled") ? "yes" : "no");
    }
    if (extra.bots) {
        const json_t *think = json_object_get(row, "think_ms");
        table_add_int(table, row_forfeits(row));
        table_add_double(table, row_number(think, "mean"), SOLVER_TIME_DECIMALS);
        table_add_double(table, row_number(think, "max"), SOLVER_TIME_DECIMALS);
    }
    if (extra.ranks) {
        table_add_double(table, row_number(row, "rank"), 0);
        table_add_double(table, row_number(row, "rank_best"), 0);
        table_add_double(table, row_number(row, "rank_worst"), 0);
        gradebook_add_cells(table, row);
    }
}

void solver_table_report(Report *report, const SolverComparison *comparisons, int count)
{
    const ExtraColumns extra = choose_columns(comparisons, count);
    Column columns[TABLE_MAX_COLUMNS];
    Table table = start_table(comparisons, extra, columns);
    bool failures = false;
    for (int size = 0; size < count; size++) {
        for (size_t i = 0; i < json_array_size(comparisons[size].ranked); i++) {
            const json_t *row = json_array_get(comparisons[size].ranked, i);
            table_add_int(&table, comparisons[size].built_in.rules.digits);
            add_row(&table, extra, handback_link(report, row).text, row);
            failures |= row_number(row, "failed") > 0;
        }
    }
    report_table(report, "solvers", &table);
    if (comparisons[count - 1].sample_size > 0 && !comparisons->has_class) {
        report_say(report, "A row with sampled secrets is an estimate from random secrets, and its "
                           "worst case is only the worst seen.");
    }
    if (extra.guesses_sampled) {
        report_say(report, "A solver with sampled guesses tries only some of them, on some of the "
                           "candidates, so its figures depend on the seed.");
    }
    /* A class is shown only the optimum of its own rules. */
    if (comparisons->loosest_rules.repeats != comparisons->built_in.rules.repeats &&
        !comparisons->has_class) {
        report_say(report, "A bot may repeat digits in a guess, and so can beat a bound or an "
                           "optimum that holds among guesses of different digits.");
    }
    if (failures) {
        report_say(report, "The figures of a bot cover only the secrets that it found, so it ranks "
                           "behind all that failed less.");
    }
}
