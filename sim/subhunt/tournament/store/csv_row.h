/* sim/subhunt/tournament/store/csv_row.h: one line of games.csv as its fields, however a
 * spreadsheet has quoted and separated them. */
#pragma once

#include "base/text.h"

enum { CSV_ROW_FIELDS = 9, CSV_FIELD_SIZE = 80 };

/* The fields are without their quotes and the spaces around them. Missing ones are empty. */
typedef struct {
    int count; /* up to CSV_ROW_FIELDS */
    char fields[CSV_ROW_FIELDS][CSV_FIELD_SIZE];
} CsvRow;

/* The first comma, semicolon, tab or bar of a header. */
char csv_row_separator(Span header);

/* False for an open quote, a field that is too long, or text in any further field. */
bool csv_row_split(Span line, char separator, CsvRow *row);

/* Whether the line is what a spreadsheet saves of an empty row. */
bool csv_row_is_empty(Span line);
