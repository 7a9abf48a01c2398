/* report/gnuplot.h: what every gnuplot script has in common, and running one. A script holds its
 * own data, so `gnuplot NAME.gp` redraws the plot anywhere. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum { IMAGE_SVG, IMAGE_PNG } ImageFormat;

enum { PLOT_WIDTH = 880, PLOT_HEIGHT = 480 };

/* The file that a script draws. */
typedef struct {
    const char *name;
    ImageFormat format;
} Canvas;

/* Everything is borrowed. */
typedef struct {
    const char *label; /* with the unit */
    bool logarithmic;
    bool from_zero;
    double tick_step;              /* 0 leaves it to gnuplot */
    const char *const *categories; /* names for the positions 0, 1, 2 and so on, or NULL */
    size_t category_count;
} Axis;

/* "svg" or "png". */
const char *gnuplot_extension(ImageFormat format);

/* These append to a script. `which` is 'x' or 'y'. */
void gnuplot_begin(Buffer *script, Canvas canvas, int height);
void gnuplot_set_text(Buffer *script, const char *setting, const char *text);
void gnuplot_set_axis(Buffer *script, char which, const Axis *axis);

typedef enum { GNUPLOT_DREW, GNUPLOT_MISSING, GNUPLOT_FAILED } GnuplotStatus;

/* Runs the script `name` in `folder`. The error says why nothing was drawn. */
GnuplotStatus gnuplot_run(const char *folder, const char *name, Error *error);
