#include "report/gnuplot.h"

#include "os/channel.h"
#include "os/process.h"
#include "report/escape.h"

#include <errno.h>
#include <sys/wait.h>

enum {
    PATIENCE_SECONDS = 60,
    LEVEL_LABEL_CHARACTERS = 84,
    SLANTED_LABELS = 24,
    COMMAND_NOT_FOUND = 127
};

/* The two terminals measure type differently; these come out alike. */
enum { PNG_FONT_SIZE = 10, SVG_FONT_SIZE = 13 };

const char *gnuplot_extension(ImageFormat format)
{
    return format == IMAGE_PNG ? "png" : "svg";
}

void gnuplot_begin(Buffer *script, Canvas canvas, int height)
{
    const bool png = canvas.format == IMAGE_PNG;
    buffer_print(script,
                 "set encoding utf8\n"
                 "set terminal %s size %d,%d noenhanced font 'sans,%d' background 'white'\n",
                 png ? "pngcairo" : "svg", PLOT_WIDTH, height, png ? PNG_FONT_SIZE : SVG_FONT_SIZE);
    gnuplot_set_text(script, "output", canvas.name);
    buffer_print(script, "set tics nomirror out scale 0.5 textcolor '#222222'\n");
}

void gnuplot_set_text(Buffer *script, const char *setting, const char *text)
{
    buffer_print(script, "set %s ", setting);
    escape_gnuplot(script, text ? text : "");
    buffer_print(script, "\n");
}

static void set_categories(Buffer *script, char which, const Axis *axis)
{
    size_t widest = 0;
    buffer_print(script, "set %ctics (", which);
    for (size_t i = 0; i < axis->category_count; i++) {
        widest = MAX(widest, text_width(axis->categories[i]));
        escape_gnuplot_tick(script, axis->categories[i]);
        buffer_print(script, " %zu%s", i, i + 1 < axis->category_count ? ", " : "");
    }
    const bool crowded = which == 'x' && widest * axis->category_count > LEVEL_LABEL_CHARACTERS;
    const char *turn =
        axis->category_count > SLANTED_LABELS ? " rotate by 90 right" : " rotate by 35 right";
    buffer_print(script, ")%s\nset %crange [-0.5:%zu-0.5]\n", crowded ? turn : "", which,
                 axis->category_count);
}

void gnuplot_set_axis(Buffer *script, char which, const Axis *axis)
{
    gnuplot_set_text(script, which == 'x' ? "xlabel" : "ylabel", axis->label);
    buffer_print(script, "set format %c '%%.10g'\n", which);
    if (axis->logarithmic) {
        buffer_print(script, "set logscale %c\n", which);
    } else if (axis->from_zero) {
        buffer_print(script, "set %crange [0:*]\n", which);
    }
    if (axis->tick_step > 0) {
        buffer_print(script, "set %ctics %g\n", which, axis->tick_step);
    }
    if (axis->category_count > 0) {
        set_categories(script, which, axis);
    }
}

static GnuplotStatus missing(Error *error)
{
    error_set(error, "gnuplot is not installed (Debian's package is gnuplot-nox)");
    return GNUPLOT_MISSING;
}

GnuplotStatus gnuplot_run(const char *folder, const char *name, Error *error)
{
    const char *const argv[] = {"gnuplot", "--default-settings", name, NULL};
    const ProcessPlan plan = {argv, folder, STREAM_NULL, STREAM_NULL, STREAM_PIPE};
    Process gnuplot;
    if (!process_start(&gnuplot, &plan, error)) {
        return errno == ENOENT ? missing(error) : GNUPLOT_FAILED;
    }
    /* Warnings do not matter. If it fails, its last line says why. */
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    Channel messages;
    channel_open(&messages, gnuplot.errors, -1);
    error_set(error, "gnuplot could not draw %s", name);
    for (Span line; channel_read(&messages, deadline, &line) == CHANNEL_OK;) {
        error_set(error, "gnuplot could not draw %s: %.*s", name, (int)line.length, line.data);
    }
    process_wait(&gnuplot, deadline);
    const int status = process_end(&gnuplot);
    if (WIFEXITED(status) && WEXITSTATUS(status) == COMMAND_NOT_FOUND) {
        return missing(error);
    }
    return status == 0 ? GNUPLOT_DREW : GNUPLOT_FAILED;
}
