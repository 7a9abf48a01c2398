#include "bench/speed/speed.h"

#include <math.h>

void speed_require(Speed *speed, bool condition, const char *complaint)
{
    speed->ok = speed->ok && (condition || error_set(&speed->error, "%s", complaint));
}

/* About three significant digits, but none after the point for a count. */
static int decimals_for(double value)
{
    const bool fraction = isfinite(value) && value > 0 && value != floor(value);
    return fraction ? (int)fmax(0, 2 - floor(log10(value))) : 0;
}

static bool meets(Figure figure, double value)
{
    return figure.bound == AT_LEAST ? value >= figure.target : value <= figure.target;
}

static const char *judge(Speed *speed, Figure figure, SampleSpread spread)
{
    if (isnan(spread.median)) {
        return "not run";
    }
    const bool met = meets(figure, spread.low);
    if (figure.bound == NO_TARGET || met != meets(figure, spread.high)) {
        return "";
    }
    speed->targets++;
    speed->missed += !met;
    return met ? "met" : "MISSED";
}

static void add_row(Speed *speed, Figure figure, SampleSpread spread)
{
    if (!speed->ok) {
        return;
    }
    const int decimals = decimals_for(spread.median);
    const ShortText target =
        short_text("at %s %.10g", figure.bound == AT_LEAST ? "least" : "most", figure.target);
    const ShortText range = short_text("%.*f to %.*f", decimals, spread.low, decimals, spread.high);
    table_add_text(&speed->table, figure.what);
    table_add_double(&speed->table, spread.median, decimals);
    table_add_text(&speed->table, figure.unit);
    table_add_text(&speed->table, figure.bound == NO_TARGET ? "" : target.text);
    table_add_text(&speed->table, judge(speed, figure, spread));
    table_add_text(&speed->table, spread.low < spread.high ? range.text : "");
    json_object_set_new(speed->figures, figure.key, json_measure(spread.median));
}

void speed_add(Speed *speed, Figure figure)
{
    add_row(speed, figure, (SampleSpread){figure.value, figure.value, figure.value});
}

void speed_add_rounds(Speed *speed, Figure figure, const Samples *rounds)
{
    const SampleSpread spread = spread_of_samples(rounds);
    add_row(speed, figure, spread);
    if (speed->ok) {
        json_object_set_new(speed->figures, short_text("%s_low", figure.key).text,
                            json_measure(spread.low));
        json_object_set_new(speed->figures, short_text("%s_high", figure.key).text,
                            json_measure(spread.high));
    }
}

void speed_add_plain(Speed *speed, const char *key, const char *what, double value,
                     const char *unit)
{
    speed_add(speed, (Figure){key, what, value, unit, NO_TARGET, 0});
}

/* `rounds` may be NULL. */
static void add_about(Speed *speed, FigurePrefix prefix, Figure figure, const Samples *rounds)
{
    const ShortText key = short_text("%s_%s", prefix.key, figure.key);
    const ShortText what = short_text("%s: %s", prefix.what, figure.what);
    figure.key = key.text;
    figure.what = what.text;
    if (rounds) {
        speed_add_rounds(speed, figure, rounds);
    } else {
        speed_add(speed, figure);
    }
}

void speed_add_about(Speed *speed, FigurePrefix prefix, Figure figure)
{
    add_about(speed, prefix, figure, NULL);
}

void speed_add_rounds_about(Speed *speed, FigurePrefix prefix, Figure figure, const Samples *rounds)
{
    add_about(speed, prefix, figure, rounds);
}
