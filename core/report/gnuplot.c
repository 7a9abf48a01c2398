#include "report/gnuplot.h"

#include "os/process/capture.h"
#include "report/label.h"

#include <errno.h>
#include <string.h>

enum {
    PATIENCE_SECONDS = 60,
    LEVEL_LABEL_CHARACTERS = 84,
    SLANTED_LABELS = 24,
    CATEGORY_COLUMNS = 22,
};

const char *const image_format_names[] = {"svg", "png", "pdf", NULL};

/* Each character that means something to gnuplot is written in octal, where it means nothing:
 * backticks would run a command, and single quotes cannot hold every string. A tick's label is
 * also a printf format. In SVG, gnuplot passes "&#x" through as the start of a character reference,
 * and leaves ">" alone, though XML forbids "]]>". */
static void quote(Script *script, const char *text, bool tick)
{
    Buffer *out = &script->text;
    buffer_print(out, "\"");
    for (Span rest = span_of(text); rest.length > 0;) {
        const Character next = span_first_character(rest);
        const bool markup = strncmp(rest.data, "&#x", 3) == 0 || strncmp(rest.data, "]>", 2) == 0;
        if (!label_can_draw(next.code, script->format)) {
            buffer_print(out, "?");
        } else if (markup && script->format == IMAGE_SVG) {
            buffer_print(out, "&#x%x;", next.code);
        } else if (strchr("\"'`@\\", rest.data[0])) {
            buffer_print(out, "\\%03o", next.code);
        } else {
            buffer_print(out, "%s%.*s", tick && next.code == '%' ? "%" : "", (int)next.length,
                         rest.data);
        }
        rest = span_after(rest, next.length);
    }
    buffer_print(out, "\"");
}

void gnuplot_quote(Script *script, const char *text)
{
    quote(script, text, false);
}

void gnuplot_quote_title(Script *script, const char *title)
{
    gnuplot_quote(script, title ? title : "");
    if (script->subtitle[0] != '\0') {
        buffer_print(&script->text, ".\"\\n\".");
        gnuplot_quote(script, script->subtitle);
    }
}

void gnuplot_begin(Script *script, int height)
{
    /* The terminals measure differently, and these come out alike. A PNG has twice the pixels each
     * way, to stay sharp on a slide. */
    Buffer *out = &script->text;
    buffer_print(out, "set encoding utf8\nset terminal ");
    if (script->format == IMAGE_SVG) {
        buffer_print(out, "svg size %d,%d font 'sans,13'", PLOT_WIDTH, height);
    } else if (script->format == IMAGE_PNG) {
        buffer_print(out,
                     "pngcairo size %d,%d font 'sans,10' fontscale 2 linewidth 2 pointscale 3.4",
                     2 * PLOT_WIDTH, 2 * height);
    } else {
        buffer_print(out, "pdfcairo size %.2fin,%.2fin font 'sans,14' pointscale 0.9",
                     PLOT_WIDTH / 100.0, height / 100.0);
    }
    buffer_print(out, " noenhanced background 'white'\n");
    gnuplot_set_text(script, "output", script->image);
    buffer_print(&script->text, "set tics nomirror out scale 0.5 textcolor '#222222'\n");
}

void gnuplot_set_text(Script *script, const char *setting, const char *text)
{
    buffer_print(&script->text, "set %s ", setting);
    gnuplot_quote(script, text ? text : "");
    buffer_print(&script->text, "\n");
}

static void set_categories(Script *script, char which, const Axis *axis)
{
    size_t widest = 0;
    buffer_print(&script->text, "set %ctics (", which);
    for (size_t i = 0; i < axis->category_count; i++) {
        const Label label =
            label_of(axis->categories, axis->category_count, i, CATEGORY_COLUMNS, script->format);
        widest = MAX(widest, text_width(label.text));
        quote(script, label.text, true);
        buffer_print(&script->text, " %zu%s", i, i + 1 < axis->category_count ? ", " : "");
    }
    const bool crowded = which == 'x' && widest * axis->category_count > LEVEL_LABEL_CHARACTERS;
    const char *turn =
        axis->category_count > SLANTED_LABELS ? " rotate by 90 right" : " rotate by 35 right";
    buffer_print(&script->text,
                 which == 'x' ? ")%s\nset xrange [-0.5:%zu-0.5]\n"
                              : ")%s\nset yrange [%zu-0.5:-0.5]\n",
                 crowded ? turn : "", axis->category_count);
}

void gnuplot_set_axis(Script *script, char which, const Axis *axis)
{
    gnuplot_set_text(script, which == 'x' ? "xlabel" : "ylabel", axis->label);
    buffer_print(&script->text, "set format %c '%%.10g'\n", which);
    if (axis->logarithmic) {
        buffer_print(&script->text, "set logscale %c\n", which);
    } else if (axis->from_zero) {
        buffer_print(&script->text, "set %crange [0:*]\n", which);
    }
    if (axis->tick_step > 0) {
        buffer_print(&script->text, "set %ctics %g\n", which, axis->tick_step);
    }
    if (axis->category_count > 0) {
        set_categories(script, which, axis);
    }
}

/* Without its "set output" line, a script draws on the standard output. */
static Buffer without_output(const Script *script)
{
    const char *text = buffer_string(&script->text);
    const char *line = strstr(text, "\nset output ");
    Buffer rest = {0};
    buffer_print(&rest, "%.*s%s", (int)(line - text), text, strchr(line + 1, '\n'));
    return rest;
}

/* Warnings do not matter. If gnuplot fails, its last line says why. */
static GnuplotStatus explain_failure(const Script *script, const Capture *gnuplot, Error *error)
{
    Span rest = buffer_span(&gnuplot->errors);
    Span last = span_of("it gave no reason");
    for (Span line; span_next_word(&rest, "\n", &line);) {
        last = span_trim(line);
    }
    error_set(error, "gnuplot could not draw %s: %.*s", script->image, (int)last.length, last.data);
    return GNUPLOT_FAILED;
}

GnuplotStatus gnuplot_draw(const Script *script, Buffer *image, Error *error)
{
    if (script->text.failed) {
        error_out_of_memory(error);
        return GNUPLOT_FAILED;
    }
    const char *const argv[] = {"gnuplot", "--default-settings", NULL};
    Buffer input = without_output(script);
    Capture gnuplot = {0};
    GnuplotStatus status = GNUPLOT_DREW;
    if (!capture_run(&gnuplot, argv, buffer_span(&input), clock_after(PATIENCE_SECONDS), error)) {
        status = errno == ENOENT ? GNUPLOT_MISSING : GNUPLOT_FAILED;
    } else if (gnuplot.status != 0 || gnuplot.output.length == 0) {
        status = explain_failure(script, &gnuplot, error);
    } else {
        *image = gnuplot.output;
        gnuplot.output = (Buffer){0};
    }
    if (status == GNUPLOT_MISSING) {
        error_set(error, "gnuplot is not installed (Debian's package is gnuplot-nox)");
    }
    capture_free(&gnuplot);
    buffer_free(&input);
    return status;
}
