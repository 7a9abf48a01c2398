#include "sim/subhunt/train/natural_gradient.h"

#include "stats/matrix.h"

#include <assert.h>
#include <math.h>

enum { SIDE = FEATURE_COUNT, RECENT_STEPS = 100 };
static_assert(FACTOR_COUNT == FEATURE_COUNT, "the two sides of a table are treated alike");

static double trace_of(const double *matrix)
{
    double trace = 0;
    for (int i = 0; i < SIDE; i++) {
        trace += matrix[i * SIDE + i];
    }
    return trace;
}

/* The damping keeps steps short along what the games have hardly shown. */
static void invert_damped(const double *products, double *inverse)
{
    static const double own_share = 0.02;
    static const double common_share = 0.1;
    const double common = common_share * trace_of(products) / SIDE;
    memcpy(inverse, products, sizeof(double[TABLE_SIZE]));
    for (int i = 0; i < SIDE; i++) {
        inverse[i * SIDE + i] += own_share * products[i * SIDE + i] + common;
    }
    matrix_invert(inverse, SIDE);
}

static void multiply(const double *a, const double *b, double *restrict product)
{
    memset(product, 0, sizeof(double[TABLE_SIZE]));
    for (int i = 0; i < SIDE; i++) {
        for (int k = 0; k < SIDE; k++) {
            for (int j = 0; j < SIDE; j++) {
                product[i * SIDE + j] += a[i * SIDE + k] * b[k * SIDE + j];
            }
        }
    }
}

static void note_product(double *mean, const double *a, const double *b, int steps)
{
    double product[TABLE_SIZE];
    multiply(a, b, product);
    for (int i = 0; i < TABLE_SIZE; i++) {
        mean[i] += (product[i] - mean[i]) / MIN(steps, RECENT_STEPS);
    }
}

void natural_gradient_step(NaturalGradient *gradient, float *table, const float *slopes,
                           double rate)
{
    /* The root mean square of a situation's length times that of a choice's features. */
    static const double usual_size = 3;
    double plain[TABLE_SIZE];
    double flipped[TABLE_SIZE];
    for (int i = 0; i < TABLE_SIZE; i++) {
        plain[i] = flipped[i % SIDE * SIDE + i / SIDE] = slopes[i];
    }
    gradient->steps++;
    note_product(gradient->by_factor, plain, flipped, gradient->steps);
    note_product(gradient->by_feature, flipped, plain, gradient->steps);
    const double noise = trace_of(gradient->by_factor);
    if (noise <= 0) {
        return;
    }
    double inverse[TABLE_SIZE];
    double half[TABLE_SIZE];
    double step[TABLE_SIZE];
    invert_damped(gradient->by_factor, inverse);
    multiply(inverse, plain, half);
    invert_damped(gradient->by_feature, inverse);
    multiply(half, inverse, step);
    for (int i = 0; i < TABLE_SIZE; i++) {
        table[i] += (float)(rate / usual_size * noise * sqrt(noise) * step[i]);
    }
}
