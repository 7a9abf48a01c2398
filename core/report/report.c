#include "report/report.h"

#include "os/file.h"
#include "report/escape.h"
#include "report/page.h"

typedef struct {
    char text[2 * REPORT_NAME_SIZE];
} FileName;

bool report_open(Report *report, const RunOptions *options, const char *command, Error *error)
{
    *report = (Report){.options = options};
    text_append(report->part, sizeof report->part, "%s%s%s", command, options->label ? "-" : "",
                options->label ? options->label : "");
    return !options->out || page_prepare(options->out, error);
}

static bool is_writing(const Report *report)
{
    return report->options->out && !report->failed;
}

static FileName file_name(const Report *report, const char *name, const char *extension)
{
    FileName file = {""};
    text_append(file.text, sizeof file.text, "%s%s%s.%s", report->part, name[0] ? "_" : "", name,
                extension);
    return file;
}

static void write_file(Report *report, const FileName *name, const Buffer *contents)
{
    if (is_writing(report)) {
        Path path;
        report->failed =
            !path_format(&path, &report->error, "%s/%s", report->options->out, name->text) ||
            !file_replace(path.text, contents, &report->error);
        buffer_print(&report->files, "%s\n", name->text);
    }
}

static void add_element(Report *report, const char *opening, const char *text, const char *closing)
{
    buffer_print(&report->section, "%s", opening);
    escape_html(&report->section, text);
    buffer_print(&report->section, "%s\n", closing);
}

PRINTF_LIKE(4, 0)
static void say(Report *report, const char *opening, const char *closing, const char *format,
                va_list arguments)
{
    Buffer text = {0};
    buffer_vprint(&text, format, arguments);
    if (!report->options->json) {
        puts(buffer_string(&text));
    }
    add_element(report, opening, buffer_string(&text), closing);
    buffer_free(&text);
}

void report_title(Report *report, const char *format, ...)
{
    buffer_print(&report->section, "<h2 id=\"%s\"", report->part);
    va_list arguments;
    va_start(arguments, format);
    say(report, ">", "</h2>", format, arguments);
    va_end(arguments);
}

void report_say(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(report, "<p>", "</p>", format, arguments);
    va_end(arguments);
}

void report_data(Report *report, const char *name, Table *table)
{
    if (is_writing(report)) {
        const FileName file = file_name(report, name, "csv");
        Buffer csv = {0};
        table_to_csv(table, &csv);
        write_file(report, &file, &csv);
        buffer_free(&csv);
    }
    table_free(table);
}

void report_table(Report *report, const char *name, Table *table)
{
    if (!report->options->json) {
        Buffer text = {0};
        table_to_text(table, &text);
        printf("\n%s\n", buffer_string(&text));
        buffer_free(&text);
    }
    table_to_html(table, &report->section);
    report_data(report, name, table);
}

static void embed_image(Report *report, const char *name, const char *title)
{
    Path path;
    Buffer image = {0};
    report->failed = !path_format(&path, &report->error, "%s/%s", report->options->out, name) ||
                     !file_read(path.text, &image, &report->error);
    buffer_print(&report->files, "%s\n", name);
    buffer_print(&report->section, "<img src=\"data:image/%s;base64,",
                 report->options->format == IMAGE_PNG ? "png" : "svg+xml");
    escape_base64(&report->section, buffer_span(&image));
    add_element(report, "\" alt=\"", title, "\">");
    buffer_free(&image);
}

/* Frees the script. */
static void draw(Report *report, const char *name, const char *title, Canvas canvas, Buffer *script)
{
    const FileName file = file_name(report, name, "gp");
    write_file(report, &file, script);
    buffer_free(script);
    if (!is_writing(report)) {
        return;
    }
    Error error;
    const GnuplotStatus status = gnuplot_run(report->options->out, file.text, &error);
    if (status == GNUPLOT_DREW) {
        embed_image(report, canvas.name, title);
        return;
    }
    /* The results matter more than their picture, so the rest is still written. */
    if (report->trouble == GNUPLOT_DREW) {
        program_warn("%s; the data and the scripts are written all the same", error.text);
    }
    report->trouble = status;
    add_element(report, "<p>", title, "");
    add_element(report, "<i>(not drawn: ", error.text, ")</i></p>");
}

void report_chart(Report *report, const char *name, Chart *chart)
{
    if (is_writing(report) && !chart_is_empty(chart)) {
        const FileName image = file_name(report, name, gnuplot_extension(report->options->format));
        const Canvas canvas = {image.text, report->options->format};
        Buffer script = {0};
        chart_to_script(chart, canvas, &script);
        draw(report, name, chart->title, canvas, &script);
    }
    chart_free(chart);
}

void report_heatmap(Report *report, const char *name, const HeatMap *map)
{
    if (is_writing(report)) {
        const FileName image = file_name(report, name, gnuplot_extension(report->options->format));
        const Canvas canvas = {image.text, report->options->format};
        Buffer script = {0};
        heatmap_to_script(map, canvas, &script);
        draw(report, name, map->title, canvas, &script);
    }
}

static void publish(Report *report)
{
    buffer_print(&report->section, "<p class=\"files\">Files beside this page:");
    Span rest = buffer_span(&report->files);
    for (Span name; span_next_word(&rest, "\n", &name);) {
        buffer_print(&report->section, " <code>%.*s</code>", (int)name.length, name.data);
    }
    buffer_print(&report->section, "</p>\n");
    report->failed = !page_publish(report->options->out, report->part, &report->section,
                                   &report->files, &report->error);
    if (!report->failed && !report->options->quiet) {
        program_warn("wrote %s/index.html", report->options->out);
    }
}

ExitStatus report_finish(Report *report, json_t *summary)
{
    Buffer text = {0};
    json_to_text(summary, &text);
    json_decref(summary);
    if (text.failed) {
        report->failed = !error_out_of_memory(&report->error);
    } else if (report->options->json) {
        fputs(buffer_string(&text), stdout);
    }
    const FileName file = file_name(report, "", "json");
    write_file(report, &file, &text);
    if (is_writing(report)) {
        publish(report);
    }
    buffer_free(&text);
    buffer_free(&report->section);
    buffer_free(&report->files);
    if (report->failed) {
        return program_fail(&report->error);
    }
    return report->trouble == GNUPLOT_FAILED ? STATUS_FAILED : STATUS_DONE;
}
