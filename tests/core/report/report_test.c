#include "report/report.h"

#include "report/label.h"
#include "tests/support/capture.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>
#include <stdlib.h>

static const char *const awkward_names[] = {
    "it's_<b>",  "`touch ran`",  "100%s", "'; exit",        "a\\",  "o''k", "a]]>b",
    "&#xZ&amp;", "\"@x\\n\\101", "将棋",  "u\xEF\xBF\xBFv", "#{^2}"};
enum { NAME_COUNT = COUNT_OF(awkward_names) };

static void add_chart(Report *report)
{
    Chart chart = {.title = awkward_names[1],
                   .x = {.label = "who", .categories = awkward_names, .category_count = NAME_COUNT},
                   .y = {.label = "points", .logarithmic = true}};
    for (int i = 0; i < NAME_COUNT; i++) {
        chart_add_series(&chart, awkward_names[i], (SeriesStyle)(i % (SERIES_GUIDE + 1)));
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
    program_start();
    Report report;
    Error error;
    options.out = scratch_path("out");
    options.command = "tool trial";
    options.syntax = (WorkSyntax){.options = {{.name = "bot", .has_value = true}}, .count = 1};
    options.arguments = (char *const *)ARGV("--bot", "it's <b>");
    cr_assert(report_open(&report, &options, "trial", &error), "%s", error.text);
    report_title(&report, "%s", title);
    report_subject(&report, "A & B, Labelled");
    report_finding(&report, "%s won.", title);
    if (strcmp(title, "Stalled") == 0) {
        report_failure(&report, "no <reply>");
    }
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
        static const char list_texts[] =
            "import sys, xml.etree.ElementTree as xml\n"
            "for text in xml.parse(sys.argv[1]).iter('{http://www.w3.org/2000/svg}text'):\n"
            "    sys.stdout.buffer.write(f'[{str().join(text.itertext()).strip()}]'.encode())\n";
        const Outcome texts = run(
            ARGV("python3", "-c", list_texts, scratch_text("out/trial_%s.svg", plots[i])), NULL);
        cr_expect_str_eq(texts.err, "");
        for (size_t k = 0; k < NAME_COUNT; k++) {
            const char *shown = awkward_names[k][0] == 'u' ? "u?v (11)" : awkward_names[k];
            cr_expect_geq(occurrences(texts.out, scratch_text("[%s]", shown)), i == 0 ? 2 : 1,
                          "%s in %s", shown, texts.out);
        }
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
    expect_contains(scratch_read("out/trial_grid.gp"), "\"u?v (11)\"");
    scratch_write("out/trial_mine.txt", "the user's own");
    captured_out();

    write_report((RunOptions){.json = true}, "Later", false);
    cr_expect_str_eq(captured_out(), "{\n  \"elo\": null\n}\n");
    const char *page = scratch_read("out/index.html");
    expect_lacks(page, "Earlier");
    expect_contains(page,
                    "<ol>\n<li><a href=\"#trial-other\">Labelled</a>\n"
                    "<small>trial-other: A &amp; B</small>\n"
                    "<p class=\"finding\">Labelled won.</p>\n<li><a href=\"#trial\">Later</a>");
    expect_contains(page, "<pre>tool trial --bot &#39;it&#39;\\&#39;&#39;s &lt;b&gt;&#39;</pre>");
    expect_contains(page, "<small>trial: A &amp; B, Labelled</small>");
    expect_contains(page, "<a href=\"trial.json\">");
    expect_contains(page, "<h2 id=\"trial-other\">Labelled</h2>");
    cr_expect(!scratch_exists("out/trial_chart.png") && scratch_exists("out/trial_mine.txt"));
}

Test(report, a_pdf_is_written_beside_a_page_that_shows_its_plot)
{
    capture_start();
    cr_expect_eq(write_report((RunOptions){.format = IMAGE_PDF}, "Title", true), STATUS_DONE);
    cr_expect_eq(strncmp(scratch_read("out/trial_chart.pdf"), "%PDF", 4), 0);
    cr_expect_not(scratch_exists("out/trial_chart.svg"));
    cr_expect_eq(occurrences(scratch_read("out/index.html"), "data:image/svg+xml"), 3);
}

Test(report, bars_carry_values_lines_break_at_gaps_and_rows_make_a_chart_taller)
{
    const char *names[40];
    Chart chart = {.x = {.categories = names, .category_count = COUNT_OF(names)}};
    chart_add_series(&chart, "", SERIES_BARS);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = scratch_text("bot%zu", i);
        chart_add_point(&chart, (double)i, 2.5 * (double)i);
    }
    chart_mark_at_least(&chart);
    chart_add_series(&chart, "line", SERIES_LINE);
    chart_add_point(&chart, 0, 1);
    chart_add_point(&chart, 1, NAN);
    chart_add_point(&chart, 2, 3);
    Script script = {.image = "a.svg", .subtitle = "7 by 7"};
    chart_to_script(&chart, &script);
    expect_contains(script.text.data, "\n0 1 1 1 \"\"\n\n2 3 3 3 \"\"\n");
    Buffer image = {0};
    Error error;
    cr_assert_eq(gnuplot_draw(&script, &image, &error), GNUPLOT_DREW, "%s", error.text);
    expect_contains(image.data, "height=\"1010\"");
    expect_contains(image.data, ">92.5<");
    expect_contains(image.data, ">≥97.5<");
    expect_contains(image.data, ">7 by 7<");
    buffer_free(&image);
    buffer_free(&script.text);
    chart_free(&chart);
}

Test(report, a_ninth_series_of_bars_is_hatched_and_signs_at_one_point_stand_abreast)
{
    Chart chart = {0};
    for (int i = 0; i < 11; i++) {
        chart_add_series(&chart, "", i < 9 ? SERIES_BARS : SERIES_LINE_POINTS);
        chart_add_point(&chart, 1, 1);
        if (i >= 9) {
            chart_mark_at_least(&chart);
        }
    }
    Script script = {.image = "a.svg", .subtitle = ""};
    chart_to_script(&chart, &script);
    cr_expect_eq(occurrences(script.text.data, "fillstyle pattern"), 1);
    expect_contains(script.text.data, "offset -0.65,0.8 textcolor '#E69F00'");
    expect_contains(script.text.data, "offset 0.65,0.8 textcolor '#009E73'");
    buffer_free(&script.text);
    chart_free(&chart);
}

Test(report, without_gnuplot_the_data_is_still_written_and_a_failure_of_it_is_named)
{
    if (is_under_valgrind()) {
        cr_skip_test("under valgrind posix_spawn does not report a missing program");
    }
    capture_start();
    scratch_write("gnuplot", "#!/bin/sh\necho 'line 3: no such terminal' >&2\nexit 1\n");
    cr_assert_eq(run(ARGV("chmod", "+x", "gnuplot"), NULL).status, 0);
    setenv("PATH", scratch_path("absent"), 1);
    cr_expect_eq(write_report((RunOptions){0}, "Title", true), STATUS_DONE);
    cr_expect_eq(occurrences(captured_err(), "gnuplot is not installed"), 1);
    cr_expect(scratch_exists("out/trial.json") && scratch_exists("out/trial_chart.gp"));

    scratch_write("out/trial_chart.svg", "an earlier picture");
    setenv("PATH", scratch_folder(), 1);
    cr_expect_eq(write_report((RunOptions){0}, "Again", true), STATUS_FAILED);
    const char *message = captured_err();
    expect_contains(message, "could not draw trial_chart.svg: line 3: no such terminal");
    expect_contains(scratch_read("out/trial_panels.gp"), "multiplot");
    expect_contains(scratch_read("out/index.html"), "Again");
    cr_expect_str_eq(scratch_read("out/trial_chart.svg"), "an earlier picture");
}

Test(report, a_run_that_cannot_write_all_its_files_changes_none)
{
    capture_start();
    write_report((RunOptions){0}, "Earlier", true);
    const char *const *sums = ARGV("sh", "-c", "find out -type f | sort | xargs cksum");
    const char *before = run(sums, NULL).out;
    expect_contains(before, "trial_panels.svg");

    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8192, limit.rlim_max});
    const ExitStatus status = write_report((RunOptions){.format = IMAGE_PNG}, "Later", true);
    setrlimit(RLIMIT_FSIZE, &limit);
    cr_expect_eq(status, STATUS_FAILED);
    expect_contains(captured_err(), "File too large");
    cr_expect_str_eq(run(sums, NULL).out, before);
}

Test(report, a_failure_leads_its_section_and_the_page_until_the_part_passes)
{
    capture_start();
    write_report((RunOptions){.label = "b"}, "Stalled", false);
    write_report((RunOptions){.label = "a"}, "Fine", false);
    const char *page = scratch_read("out/index.html");
    expect_contains(page, "</h1>\n<p class=\"failure\"><a href=\"#trial-b\">Stalled</a>"
                          "<br>Failed: no &lt;reply&gt;</p>\n<nav>");
    expect_contains(page, "Stalled</h2>\n<p class=\"failure\">Failed: no &lt;reply&gt;</p>");
    write_report((RunOptions){.label = "b"}, "Mended", false);
    expect_lacks(scratch_read("out/index.html"), "Failed");
}

Test(report, long_names_are_shortened_and_stay_distinct)
{
    const char *const names[] = {
        "short", "the-long-name-of-Ada-s-first-bot", "the-long-name-of-Bob-s-first-bot",
        "the-long-name-of-Bob-s-other-bot", "将棋ボット将棋ボット将棋ボット"};
    const char *const labels[] = {"short", "the-long…st-bot (2)", "the-long…st-bot (3)",
                                  "the-long-n…ther-bot", "将棋ボット…棋ボット"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_expect_str_eq(label_of(names, COUNT_OF(names), i, 20, IMAGE_SVG).text, labels[i]);
    }
}

Test(report, a_character_that_no_font_has_is_drawn_only_in_svg)
{
    enum { UNASSIGNED = 0x50000 };
    cr_expect(label_can_draw(UNASSIGNED, IMAGE_SVG));
    cr_expect_not(label_can_draw(UNASSIGNED, IMAGE_PNG));
    cr_expect(label_can_draw(L'Ж', IMAGE_PNG), "fonts-dejavu-core has Cyrillic");
}
