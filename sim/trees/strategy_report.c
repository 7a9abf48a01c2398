#include "sim/trees/strategy_report.h"

#include <inttypes.h>

json_t *strategy_report(Report *report, BullsSize size, const Tally *tally)
{
    static const Column columns[] = {{"guesses", "Guesses"}, {"secrets", "Secrets"}};
    const int worst = tally_worst(tally);
    report_say(report,
               "Total %" PRId64 " guesses for %" PRId64 " secrets: mean %.4f, worst case %d.",
               tally_total(tally), tally_games(tally), tally_mean(tally), worst);

    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    Chart chart = {.title = "Guesses that the strategy needs",
                   .x = {.label = "guesses", .tick_step = 1},
                   .y = {.label = "secrets", .from_zero = true}};
    chart_add_series(&chart, "", SERIES_BARS);
    for (int i = 0; i < worst; i++) {
        table_add_int(&table, i + 1);
        table_add_int(&table, tally->histogram[i]);
        chart_add_point(&chart, i + 1, (double)tally->histogram[i]);
    }
    report_table(report, "histogram", &table);
    report_chart(report, "histogram", &chart);

    return json_pack("{s:i, s:i, s:I, s:o, s:i, s:o}", "digits", size.digits, "symbols",
                     size.symbols, "total", (json_int_t)tally_total(tally), "mean",
                     json_measure(tally_mean(tally)), "worst", worst, "histogram",
                     json_counts(tally->histogram, (size_t)worst));
}
