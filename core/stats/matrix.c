#include "stats/matrix.h"

#include <stddef.h>

/* This is Gauss-Jordan elimination. A positive definite matrix needs no exchange of rows. */
void matrix_invert(double *matrix, int size)
{
    for (int pivot = 0; pivot < size; pivot++) {
        double *pivot_row = matrix + (size_t)pivot * (size_t)size;
        const double scale = 1 / pivot_row[pivot];
        pivot_row[pivot] = 1;
        for (int column = 0; column < size; column++) {
            pivot_row[column] *= scale;
        }
        for (int row = 0; row < size; row++) {
            if (row != pivot) {
                double *entries = matrix + (size_t)row * (size_t)size;
                const double factor = entries[pivot];
                entries[pivot] = 0;
                for (int column = 0; column < size; column++) {
                    entries[column] -= factor * pivot_row[column];
                }
            }
        }
    }
}
