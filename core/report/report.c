#include "report/report.h"

#include "report/escape.h"
#include "report/html.h"
#include "report/page.h"

#include <string.h>

bool report_open(Report *report, const RunOptions *options, const char *command, Error *error)
{
    *report = (Report){.options = options, .text = stdout};
    text_append(report->part, sizeof report->part, "%s%s%s", command, options->label ? "-" : "",
                options->label ? options->label : "");
    return !options->out || page_prepare(options->out, error);
}

/* Adds the text to `html`, and prints it on `stream` if there is one. */
PRINTF_LIKE(5, 0)
static void say(FILE *stream, Buffer *html, const char *opening, const char *closing,
                const char *format, va_list arguments)
{
    Buffer text = {0};
    buffer_vprint(&text, format, arguments);
    if (stream) {
        fprintf(stream, "%s\n", buffer_string(&text));
    }
    html_add(html, opening, buffer_string(&text), closing);
    buffer_free(&text);
}

static FILE *text_stream(const Report *report)
{
    return report->options->json ? NULL : report->text;
}

void report_title(Report *report, const char *format, ...)
{
    buffer_print(&report->heading, "<h2 id=\"%s\"", report->part);
    FORWARD_FORMAT(format, say, text_stream(report), &report->heading, ">", "</h2>");
}

void report_say(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, say, text_stream(report), &report->body, "<p>", "</p>");
}

void report_subject(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, vsnprintf, report->subject, sizeof report->subject);
}

void report_finding(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, say, NULL, &report->finding, PAGE_FINDING, "</p>");
}

void report_failure(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, say, NULL, &report->heading, PAGE_FAILURE "Failed: ", "</p>");
}

void report_data(Report *report, const char *name, Table *table)
{
    if (report->options->out) {
        Buffer csv = {0};
        table_to_csv(table, &csv);
        file_set_add(&report->output, csv, "%s_%s.csv", report->part, name);
    }
    table_free(table);
}

void report_table(Report *report, const char *name, Table *table)
{
    if (text_stream(report)) {
        Buffer text = {0};
        table_to_text(table, &text);
        fprintf(report->text, "\n%s\n", buffer_string(&text));
        buffer_free(&text);
    }
    table_to_html(table, &report->body);
    report_data(report, name, table);
}

/* Either of the two. */
typedef struct {
    const Chart *chart;
    const HeatMap *map;
} Plot;

/* Adds the script and the picture to the files, unless they are only for the page. */
static Buffer draw(Report *report, const char *name, ImageFormat format, Plot plot)
{
    const ShortText file = short_text("%s_%s.%s", report->part, name, image_format_names[format]);
    Script script = {.image = file.text, .format = format, .subtitle = report->subject};
    if (plot.chart) {
        chart_to_script(plot.chart, &script);
    } else {
        heatmap_to_script(plot.map, &script);
    }
    Buffer image = {0};
    Error error;
    const GnuplotStatus status = gnuplot_draw(&script, &image, &error);
    if (format != report->options->format) {
        buffer_free(&script.text);
        return image;
    }
    file_set_add(&report->output, script.text, "%s_%s.gp", report->part, name);
    if (status == GNUPLOT_DREW) {
        file_set_add(&report->output, buffer_of(buffer_span(&image)), "%s", file.text);
        return image;
    }
    /* The results matter more than their picture, so the rest is still written. */
    if (report->trouble == GNUPLOT_DREW) {
        program_warn("%s; the data and the scripts are written all the same", error.text);
    }
    report->trouble = status;
    buffer_print(&report->undrawn, "%s\n", file.text);
    html_add(&report->body, "<p><i>Not drawn: ", error.text, "</i></p>");
    return image;
}

/* The page shows SVG, whatever the format of the files. */
static void add_plot(Report *report, const char *name, const char *title, Plot plot)
{
    Buffer image = draw(report, name, report->options->format, plot);
    if (image.length > 0 && report->options->format != IMAGE_SVG) {
        buffer_free(&image);
        image = draw(report, name, IMAGE_SVG, plot);
    }
    if (image.length > 0) {
        buffer_print(&report->body, "<figure><img src=\"data:image/svg+xml;base64,");
        escape_base64(&report->body, buffer_span(&image));
        html_add(&report->body, "\" alt=\"", title, "\"></figure>");
    }
    buffer_free(&image);
}

void report_chart(Report *report, const char *name, Chart *chart)
{
    if (report->options->out && !chart_is_empty(chart)) {
        add_plot(report, name, chart->title, (Plot){.chart = chart});
    }
    chart_free(chart);
}

void report_heatmap(Report *report, const char *name, const HeatMap *map)
{
    if (report->options->out) {
        add_plot(report, name, map->title, (Plot){.map = map});
    }
}

void report_page(Report *report, const char *name, Buffer html, const char *link)
{
    file_set_add(&report->output, html, "%s_%s.html", report->part, name);
    if (link) {
        buffer_print(&report->body, "<p><a href=\"%s_%s.html\">", report->part, name);
        html_add(&report->body, "", link, "</a></p>");
    }
}

static void add_command(Buffer *section, const RunOptions *options)
{
    Buffer command = {0};
    buffer_print(&command, "%s", options->command ? options->command : "");
    for (char *const *word = options->arguments; word && *word; word++) {
        buffer_print(&command, " ");
        escape_shell(&command, *word);
    }
    html_add(section, "<pre>", buffer_string(&command), "</pre>");
    buffer_free(&command);
}

/* What follows the game's name is left out if the title has just said it. */
static void add_subject(Buffer *heading, const Report *report)
{
    ShortText subject = short_text("%s", report->subject);
    char *rules = strstr(subject.text, ", ");
    if (rules && strstr(buffer_string(heading), rules + strlen(", "))) {
        *rules = '\0';
    }
    buffer_print(heading, PAGE_SUBJECT "%s%s", report->part, subject.text[0] ? ": " : "");
    html_add(heading, "", subject.text, "</small>");
}

static bool publish(Report *report, Error *error)
{
    Buffer *section = &report->heading;
    add_subject(section, report);
    buffer_print(section, "%s", buffer_string(&report->finding));
    add_command(section, report->options);
    buffer_print(section, "%s<p class=\"files\">Data and scripts:", buffer_string(&report->body));
    /* An earlier picture stays if there is no new one to take its place. */
    Buffer names = buffer_of(buffer_span(&report->undrawn));
    for (size_t i = 0; i < report->output.files.count; i++) {
        const char *name = report->output.files.items[i].name;
        if (!strstr(name, ".html")) {
            buffer_print(section, " <a href=\"%s\">%s</a>", name, name);
        }
        buffer_print(&names, "%s\n", name);
    }
    buffer_print(section, "</p>\n");
    report->output.failed |= report->body.failed || section->failed || names.failed;
    const PagePart part = {report->part, buffer_span(section), buffer_span(&names)};
    const bool published = page_publish(report->options->out, &part, &report->output, error);
    buffer_free(&names);
    if (published && !report->options->quiet) {
        program_warn("wrote %s/index.html", report->options->out);
    }
    return published;
}

ExitStatus report_finish(Report *report, json_t *summary)
{
    Buffer text = {0};
    json_to_text(summary, &text);
    json_decref(summary);
    Error error;
    bool sound = !text.failed || error_out_of_memory(&error);
    if (sound && report->options->json) {
        fputs(buffer_string(&text), stdout);
    }
    file_set_add(&report->output, text, "%s.json", report->part);
    sound = sound && (!report->options->out || publish(report, &error));
    buffer_free(&report->heading);
    buffer_free(&report->finding);
    buffer_free(&report->body);
    buffer_free(&report->undrawn);
    file_set_free(&report->output);
    if (!sound) {
        return program_fail(&error);
    }
    return report->trouble == GNUPLOT_FAILED ? STATUS_FAILED : STATUS_DONE;
}
