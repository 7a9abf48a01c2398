/* stats/matrix.h: the linear algebra that fitting needs. Nothing allocates. */
#pragma once

/* Inverts a positive definite matrix in place. It is stored row by row. */
void matrix_invert(double *matrix, int size);
