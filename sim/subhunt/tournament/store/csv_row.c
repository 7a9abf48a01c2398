#include "sim/subhunt/tournament/store/csv_row.h"

#include <string.h>

static bool is_separator(char byte)
{
    return byte != '\0' && strchr(",;\t|", byte);
}

char csv_row_separator(Span header)
{
    for (size_t i = 0; i < header.length; i++) {
        if (is_separator(header.data[i])) {
            return header.data[i];
        }
    }
    return ',';
}

/* Leaves `rest` at the separator after the field, or empty. Two quotes within quotes are one. */
static bool take_field(Span *rest, char separator, char field[CSV_FIELD_SIZE])
{
    char text[CSV_FIELD_SIZE];
    size_t length = 0;
    bool quoted = false;
    size_t at = 0;
    for (; at < rest->length && (quoted || rest->data[at] != separator); at++) {
        const char byte = rest->data[at];
        const bool doubled = quoted && at + 1 < rest->length && rest->data[at + 1] == '"';
        if (byte == '"' && !doubled) {
            quoted = !quoted;
        } else if (byte == '\0' || length == sizeof text) {
            return false;
        } else {
            text[length++] = byte;
            at += byte == '"';
        }
    }
    *rest = span_after(*rest, at);
    return !quoted && span_copy(span_trim((Span){text, length}), field, CSV_FIELD_SIZE);
}

bool csv_row_split(Span line, char separator, CsvRow *row)
{
    for (int i = 0; i < CSV_ROW_FIELDS; i++) {
        row->fields[i][0] = '\0';
    }
    for (row->count = 0; row->count < CSV_ROW_FIELDS; line = span_after(line, 1)) {
        if (!take_field(&line, separator, row->fields[row->count++])) {
            return false;
        }
        if (line.length == 0) {
            return true;
        }
    }
    return csv_row_is_empty(line);
}

bool csv_row_is_empty(Span line)
{
    for (size_t i = 0; i < line.length; i++) {
        if (!is_separator(line.data[i]) && line.data[i] != '"' && line.data[i] != ' ') {
            return false;
        }
    }
    return true;
}
