#include "report/report.h"

#include "tests/support/capture.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>
#include <stdlib.h>

static const char *const awkward_names[] = {"it's_<b>", "`touch ran`", "100%s", "'; exit", "a\\"};
enum { NAME_COUNT = COUNT_OF(awkward_names) };

static void add_chart(Report *report)
{
    Chart chart = {.title = awkward_names[1],
                   .x = {.label = "who", .categories = awkward_names, .category_count = NAME_COUNT},
                   .y = {.label = "points", .logarithmic = true}};
    for (int i = 0; i < NAME_COUNT; i++) {
        chart_add_series(&chart, awkward_names[i], (SeriesStyle)i);
        chart_add_range(&chart, 0, i + 2, i + 1, i + 3);
        chart_add_point(&chart, 1, i + 4);
        chart_add_point(&chart, 2, i % 2 ? NAN : 0);
    }
    report_chart(report, "chart", &chart);
}

static void add_heatmaps(Report *report)
{
    const double values[NAME_COUNT] = {1, NAN, 3, 4, 5};
    HeatMap map = {.title = "one grid",
                   .x = {.categories = awkward_names, .category_count = NAME_COUNT},
                   .columns = NAME_COUNT,
                   .rows = 1,
                   .values = values,
                   .scale_max = 5,
                   .show_values = true};
    report_heatmap(report, "grid", &map);
    map = (HeatMap){.title = "panels",
                    .columns = 1,
                    .rows = 1,
                    .values = values,
                    .panel_titles = awkward_names,
                    .panel_count = NAME_COUNT};
    report_heatmap(report, "panels", &map);
}

static ExitStatus write_report(RunOptions options, const char *title, bool plots)
{
    Report report;
    Error error;
    options.out = scratch_path("out");
    cr_assert(report_open(&report, &options, "trial", &error), "%s", error.text);
    report_title(&report, "%s", title);
    if (plots) {
        add_chart(&report);
        add_heatmaps(&report);
    }
    return report_finish(&report, json_pack("{s:o}", "elo", json_measure(INFINITY)));
}

Test(report, names_stay_text_in_every_plot)
{
    capture_start();
    cr_assert_eq(write_report((RunOptions){0}, "<script>", true), STATUS_DONE, "%s",
                 captured_err());
    cr_expect_not(scratch_exists("out/ran"));
    const char *const plots[] = {"chart", "grid", "panels"};
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        const char *image = scratch_read(scratch_text("out/trial_%s.svg", plots[i]));
        expect_contains(image, ">it's_&lt;b><");
        expect_contains(image, ">`touch ran`<");
        expect_contains(image, ">100%s<");
        expect_contains(image, "'; exit<");
    }
    expect_lacks(scratch_read("out/index.html"), "<script>");
    cr_expect_eq(occurrences(scratch_read("out/index.html"), "<img src=\"data:"), 3);
}

Test(report, running_again_replaces_that_part_and_keeps_the_others)
{
    capture_start();
    write_report((RunOptions){.format = IMAGE_PNG}, "Earlier", true);
    write_report((RunOptions){.label = "other"}, "Labelled", false);
    expect_contains(scratch_read("out/trial_chart.png"), "PNG");
    scratch_write("out/trial_mine.txt", "the user's own");
    captured_out();

    write_report((RunOptions){.json = true}, "Later", false);
    cr_expect_str_eq(captured_out(), "{\n  \"elo\": null\n}\n");
    const char *page = scratch_read("out/index.html");
    expect_lacks(page, "Earlier");
    expect_contains(page, "<ul>\n<li><a href=\"#trial\">Later</a>");
    expect_contains(page, "<h2 id=\"trial-other\">Labelled</h2>");
    cr_expect(!scratch_exists("out/trial_chart.png") && scratch_exists("out/trial_mine.txt"));
}

Test(report, without_gnuplot_the_data_is_still_written_and_a_failure_of_it_is_named)
{
    capture_start();
    scratch_write("gnuplot", "#!/bin/sh\necho 'line 3: no such terminal' >&2\nexit 1\n");
    cr_assert_eq(run(ARGV("chmod", "+x", "gnuplot"), NULL).status, 0);
    setenv("PATH", scratch_path("absent"), 1);
    cr_expect_eq(write_report((RunOptions){0}, "Title", true), STATUS_DONE);
    cr_expect_eq(occurrences(captured_err(), "gnuplot is not installed"), 1);
    cr_expect(scratch_exists("out/trial.json") && scratch_exists("out/trial_chart.gp"));

    setenv("PATH", scratch_folder(), 1);
    cr_expect_eq(write_report((RunOptions){0}, "Again", true), STATUS_FAILED);
    const char *message = captured_err();
    expect_contains(message, "could not draw trial_chart.gp: line 3: no such terminal");
    expect_contains(scratch_read("out/trial_panels.gp"), "multiplot");
    expect_contains(scratch_read("out/index.html"), "Again");
}
