#include "report/report.h"

#include "os/interrupt.h"
#include "report/earlier.h"
#include "report/escape.h"
#include "report/html.h"
#include "report/page.h"
#include "report/plot_data.h"

#include <string.h>
#include <unistd.h>

/* Fills in the command and the place. The place leaves out what the two paths share, so that it
 * stays the same when a project is moved with its reports. */
static bool describe_run(const RunOptions *options, PartRecord *record, Error *error)
{
    buffer_print(&record->command, "%s", options->command ? options->command : "");
    for (char *const *word = options->arguments; word && *word; word++) {
        buffer_print(&record->command, " ");
        escape_shell(&record->command, *word);
    }
    Path here = {""};
    Path out;
    if (!realpath(options->out, out.text)) {
        return error_from_errno(error, "cannot open %s", options->out);
    }
    Span place = span_of(realpath(".", here.text) ? here.text : "");
    Span rest = span_of(out.text);
    Span step;
    for (Span other; span_next_word(&place, "/", &step);) {
        if (!span_next_word(&rest, "/", &other) || other.length != step.length ||
            memcmp(other.data, step.data, step.length) != 0) {
            escape_plain(&record->place, step.data);
            break;
        }
    }
    buffer_print(&record->place, "/");
    return true;
}

bool report_open(Report *report, const RunOptions *options, const char *command, Error *error)
{
    *report = (Report){.options = options, .text = stdout, .lock = -1};
    text_append(report->part, sizeof report->part, "%s%s%s", command, options->label ? "-" : "",
                options->label ? options->label : "");
    if (!options->out) {
        return true;
    }
    PartRecord own = {0};
    PartRecord earlier;
    part_load(options->out, report->part, &earlier);
    const bool allowed = page_prepare(options->out, error) && describe_run(options, &own, error) &&
                         earlier_check_replaceable(options, report->part, &earlier, &own, error);
    part_free(&own);
    part_free(&earlier);
    return allowed;
}

static FILE *text_stream(const Report *report)
{
    return report->options->json ? NULL : report->text;
}

PRINTF_LIKE(2, 0)
static void add_printable(Buffer *out, const char *format, va_list arguments)
{
    Buffer text = {0};
    buffer_vprint(&text, format, arguments);
    escape_plain(out, buffer_string(&text));
    buffer_free(&text);
}

void report_title(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, add_printable, &report->record.title);
    if (text_stream(report)) {
        fprintf(report->text, "%s\n", buffer_string(&report->record.title));
    }
}

void report_say(Report *report, const char *format, ...)
{
    Buffer text = {0};
    FORWARD_FORMAT(format, buffer_vprint, &text);
    if (text_stream(report)) {
        fprintf(report->text, "%s\n", buffer_string(&text));
    }
    html_add(&report->body, "<p>", buffer_string(&text), "</p>");
    buffer_free(&text);
}

void report_subject(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, vsnprintf, report->subject, sizeof report->subject);
}

void report_finding(Report *report, const char *format, ...)
{
    Buffer *finding = &report->record.finding;
    buffer_print(finding, "%s", finding->length > 0 ? " " : "");
    FORWARD_FORMAT(format, add_printable, finding);
}

void report_failure(Report *report, const char *format, ...)
{
    FORWARD_FORMAT(format, add_printable, &report->record.failures);
    buffer_print(&report->record.failures, "\n");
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

/* A plot's data is the table of its name. Without one, it gets a file of its own points. */
static ShortText keep_plot_data(Report *report, const char *name, Plot plot)
{
    const ShortText table = short_text("%s_%s.csv", report->part, name);
    for (size_t i = 0; i < report->output.files.count; i++) {
        if (strcmp(report->output.files.items[i].name, table.text) == 0) {
            return table;
        }
    }
    const ShortText points = short_text("%s_%s_points.csv", report->part, name);
    Buffer csv = {0};
    if (plot.chart) {
        plot_data_of_chart(plot.chart, &csv);
    } else {
        plot_data_of_heatmap(plot.map, &csv);
    }
    file_set_add(&report->output, csv, "%s", points.text);
    return points;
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
        const ShortText data = keep_plot_data(report, name, plot);
        /* The style sheet enlarges the picture while the box is ticked. */
        buffer_print(&report->body, "<figure><label class=\"plot\"><input type=\"checkbox\" "
                                    "aria-label=\"Enlarge\"><img src=\"data:image/svg+xml;base64,");
        escape_base64(&report->body, buffer_span(&image));
        html_add(&report->body, "\" alt=\"", title, "\"></label>");
        buffer_print(&report->body,
                     "<figcaption class=\"files\"><a href=\"%s\">Data</a> "
                     "<a href=\"%s_%s.gp\">Script</a> <a href=\"%s_%s.%s\">Picture</a>"
                     "</figcaption></figure>\n",
                     data.text, report->part, name, report->part, name,
                     image_format_names[report->options->format]);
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

static PartState state_of(const Report *report)
{
    const PartRecord *record = &report->record;
    /* The one file that every run has is PART.json. */
    if (record->failures.length > 0 && record->finding.length == 0 &&
        report->output.files.count == 1) {
        return PART_EMPTY;
    }
    return interrupt_seen() ? PART_UNFINISHED : PART_FINISHED;
}

static void add_heading(Buffer *section, const Report *report)
{
    const PartRecord *record = &report->record;
    buffer_print(section, "<h2 id=\"%s\"", report->part);
    html_add(section, ">", buffer_string(&record->title), "</h2>");
    Span rest = buffer_span(&record->failures);
    for (Span line; span_next_word(&rest, "\n", &line);) {
        Buffer failure = buffer_of(line);
        html_add(section, "<p class=\"failure\">Failed: ", buffer_string(&failure), "</p>");
        buffer_free(&failure);
    }
    page_add_summary(section, report->part, record);
    html_add(section, "<pre>", buffer_string(&record->command), "</pre>");
}

/* Lists the files in the record, and links the data and scripts among them. */
static void add_files(Buffer *section, Report *report)
{
    /* An earlier picture stays if there is no new one to take its place. */
    buffer_print(&report->record.files, "%s", buffer_string(&report->undrawn));
    buffer_print(section, "<p class=\"files\">Data and scripts:");
    for (size_t i = 0; i < report->output.files.count; i++) {
        const char *name = report->output.files.items[i].name;
        if (!strstr(name, ".html")) {
            buffer_print(section, " <a href=\"%s\">%s</a>", name, name);
        }
        buffer_print(&report->record.files, "%s\n", name);
    }
    buffer_print(section, "</p>\n");
}

static bool write_part(Report *report, const PartRecord *earlier, Error *error)
{
    const RunOptions *options = report->options;
    Buffer section = {0};
    add_heading(&section, report);
    buffer_print(&section, "%s", buffer_string(&report->body));
    add_files(&section, report);
    bool kept = false;
    bool sound = earlier_keep(options, report->part, earlier, &report->record, &report->output,
                              &kept, error);
    if (kept) {
        buffer_print(&section,
                     "<p>The result of an earlier run is kept in <a href=\"%s\">%s</a>.</p>\n",
                     short_text(EARLIER_FOLDER "/index.html", report->part).text,
                     short_text(EARLIER_FOLDER, report->part).text);
    }
    report->output.failed |= report->body.failed || section.failed;
    const PagePart part = {report->part, &report->record, buffer_span(&section),
                           buffer_span(&earlier->files)};
    sound = sound && page_publish(options->out, &part, &report->output, error);
    buffer_free(&section);
    if (sound && kept) {
        program_warn("the result of an earlier run is kept in %s/" EARLIER_FOLDER, options->out,
                     report->part);
    }
    return sound;
}

/* Another command may have written the part since report_open, so it is looked at again. */
static bool publish(Report *report, Error *error)
{
    const RunOptions *options = report->options;
    if (!report_lock(report, error) || !describe_run(options, &report->record, error)) {
        return false;
    }
    escape_plain(&report->record.subject, report->subject);
    report->record.state = state_of(report);
    PartRecord earlier;
    part_load(options->out, report->part, &earlier);
    const bool published =
        earlier_check_replaceable(options, report->part, &earlier, &report->record, error) &&
        write_part(report, &earlier, error);
    part_free(&earlier);
    if (published && !options->quiet) {
        program_warn("wrote %s/index.html", options->out);
    }
    return published;
}

bool report_lock(Report *report, Error *error)
{
    if (report->lock < 0) {
        report->lock = page_lock(report->options->out, error);
    }
    return report->lock >= 0;
}

void report_discard(Report *report)
{
    if (report->lock >= 0) {
        close(report->lock);
        report->lock = -1;
    }
    part_free(&report->record);
    buffer_free(&report->body);
    buffer_free(&report->undrawn);
    file_set_free(&report->output);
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
    report_discard(report);
    if (!sound) {
        return program_fail(&error);
    }
    return report->trouble == GNUPLOT_FAILED ? STATUS_FAILED : STATUS_DONE;
}
