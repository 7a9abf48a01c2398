/* report/table.h: rows of results, filled once and then shown as text, CSV or HTML. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { TABLE_MAX_COLUMNS = 32 };

typedef struct {
    const char *key;   /* the CSV header: "p99_us" */
    const char *title; /* for people: "p99 (µs)"; NULL for a column that only CSV has */
} Column;

/* Set the first two members, and add cells from left to right and from top to bottom. */
typedef struct {
    const Column *columns; /* borrowed */
    size_t column_count;
    Buffer cells; /* for each cell a byte for its kind, its text and a NUL */
} Table;

void table_add_text(Table *table, const char *text);
void table_add_int(Table *table, int64_t value);

/* Text that on a page links a file beside it, unless `file` is empty. */
void table_add_link(Table *table, const char *text, const char *file);

/* A value that is not finite is unknown: "-" for people, and an empty field in CSV. */
void table_add_double(Table *table, double value, int decimals);

/* A finite lower bound: "≥ 12.3" for people, and the bare number in CSV. */
void table_add_at_least(Table *table, double value, int decimals);

/* The text of a cell that has been added, as people see it. Rows and columns count from 0. */
const char *table_text_at(const Table *table, size_t row, size_t column);

/* Each appends to `out`. */
void table_to_text(const Table *table, Buffer *out);
void table_to_csv(const Table *table, Buffer *out);
void table_to_html(const Table *table, Buffer *out);

void table_free(Table *table);
