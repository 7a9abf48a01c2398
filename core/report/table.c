#include "report/table.h"

#include "report/escape.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* On a page, the text of a wider column is broken into lines. */
enum { WIDEST_ON_A_PHONE = 14, WIDEST_UNBROKEN = 64 };

static const char at_least[] = "≥ ";

/* A link is no cell of its own. It belongs to the text that follows it. */
typedef enum { CELL_TEXT = 't', CELL_NUMBER = 'n', CELL_UNKNOWN = 'u', CELL_LINK = 'l' } CellKind;

/* A walk over the cells. */
typedef struct {
    size_t offset;
    CellKind kind;
    const char *text;
    const char *link; /* may be empty */
    size_t column;
    bool ends_row;
} TableCursor;

static bool next_cell(const Table *table, TableCursor *cursor)
{
    if (cursor->offset >= table->cells.length) {
        return false;
    }
    const char *cell = table->cells.data + cursor->offset;
    cursor->column = cursor->offset == 0 || cursor->ends_row ? 0 : cursor->column + 1;
    cursor->link = cell[0] == CELL_LINK ? cell + 1 : "";
    cell += cell[0] == CELL_LINK ? strlen(cell) + 1 : 0;
    cursor->kind = (CellKind)cell[0];
    cursor->text = cell + 1;
    cursor->offset = (size_t)(cell - table->cells.data) + strlen(cell) + 1;
    cursor->ends_row = cursor->column + 1 == table->column_count;
    return true;
}

void table_add_text(Table *table, const char *text)
{
    buffer_print(&table->cells, "%c%s%c", CELL_TEXT, text, '\0');
}

void table_add_link(Table *table, const char *text, const char *file)
{
    buffer_print(&table->cells, "%c%s%c%c%s%c", CELL_LINK, file, '\0', CELL_TEXT, text, '\0');
}

void table_add_int(Table *table, int64_t value)
{
    buffer_print(&table->cells, "%c%" PRId64 "%c", CELL_NUMBER, value, '\0');
}

void table_add_double(Table *table, double value, int decimals)
{
    if (isfinite(value)) {
        /* Adding zero turns -0.0 into 0.0. */
        buffer_print(&table->cells, "%c%.*f%c", CELL_NUMBER, decimals, value + 0.0, '\0');
    } else {
        buffer_print(&table->cells, "%c-%c", CELL_UNKNOWN, '\0');
    }
}

void table_add_at_least(Table *table, double value, int decimals)
{
    buffer_print(&table->cells, "%c%s%.*f%c", CELL_NUMBER, at_least, decimals, value, '\0');
}

const char *table_text_at(const Table *table, size_t row, size_t column)
{
    TableCursor cell = {.text = ""};
    for (size_t i = 0; i <= row * table->column_count + column; i++) {
        next_cell(table, &cell);
    }
    return cell.text;
}

/* Text stands on the left of its column, and numbers on the right. */
typedef struct {
    size_t width;
    bool left;
} ColumnLayout;

static void lay_out(const Table *table, ColumnLayout layouts[TABLE_MAX_COLUMNS])
{
    assert(table->column_count <= TABLE_MAX_COLUMNS);
    for (size_t i = 0; i < table->column_count; i++) {
        layouts[i].width = table->columns[i].title ? text_width(table->columns[i].title) : 0;
    }
    for (TableCursor cell = {0}; next_cell(table, &cell);) {
        ColumnLayout *layout = &layouts[cell.column];
        layout->width = MAX(layout->width, text_width(cell.text));
        layout->left |= cell.kind == CELL_TEXT;
    }
}

static size_t last_shown(const Table *table)
{
    size_t last = table->column_count - 1;
    while (last > 0 && !table->columns[last].title) {
        last--;
    }
    return last;
}

static void print_padded(Buffer *out, const char *text, ColumnLayout layout, bool ends_row)
{
    const int padding = (int)(layout.width - text_width(text));
    buffer_print(out, "%*s%s%*s%s", layout.left ? 0 : padding, "", text,
                 layout.left && !ends_row ? padding : 0, "", ends_row ? "\n" : "  ");
}

void table_to_text(const Table *table, Buffer *out)
{
    ColumnLayout layouts[TABLE_MAX_COLUMNS] = {0};
    lay_out(table, layouts);
    const size_t last = last_shown(table);
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].title) {
            print_padded(out, table->columns[i].title, layouts[i], i == last);
        }
    }
    for (TableCursor cell = {0}; next_cell(table, &cell);) {
        if (table->columns[cell.column].title) {
            print_padded(out, cell.text, layouts[cell.column], cell.column == last);
        }
    }
    out->failed |= table->cells.failed;
}

void table_to_csv(const Table *table, Buffer *out)
{
    for (size_t i = 0; i < table->column_count; i++) {
        escape_csv(out, table->columns[i].key);
        buffer_print(out, "%c", i + 1 == table->column_count ? '\n' : ',');
    }
    for (TableCursor cell = {0}; next_cell(table, &cell);) {
        if (cell.kind == CELL_TEXT) {
            escape_csv(out, cell.text);
        }
        buffer_print(out, "%s%c",
                     cell.kind == CELL_NUMBER ? cell.text + strspn(cell.text, at_least) : "",
                     cell.ends_row ? '\n' : ',');
    }
    out->failed |= table->cells.failed;
}

static void print_element(Buffer *out, const char *tag, const char *text, const char *link,
                          ColumnLayout layout)
{
    const char *kind = layout.width > WIDEST_UNBROKEN     ? " class=\"text prose\""
                       : layout.width > WIDEST_ON_A_PHONE ? " class=\"text long\""
                                                          : " class=\"text\"";
    buffer_print(out, "<%s%s>", tag, layout.left ? kind : "");
    if (link[0]) {
        buffer_print(out, "<a href=\"");
        escape_html(out, link);
        buffer_print(out, "\">");
    }
    escape_html(out, text);
    buffer_print(out, "%s</%s>", link[0] ? "</a>" : "", tag);
}

void table_to_html(const Table *table, Buffer *out)
{
    ColumnLayout layouts[TABLE_MAX_COLUMNS] = {0};
    lay_out(table, layouts);
    buffer_print(out, "<div class=\"table\"><table>\n<thead><tr>");
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].title) {
            print_element(out, "th", table->columns[i].title, "", layouts[i]);
        }
    }
    buffer_print(out, "</tr></thead>\n");
    for (TableCursor cell = {0}; next_cell(table, &cell);) {
        buffer_print(out, "%s", cell.column == 0 ? "<tr>" : "");
        if (table->columns[cell.column].title) {
            print_element(out, "td", cell.text, cell.link, layouts[cell.column]);
        }
        buffer_print(out, "%s", cell.ends_row ? "</tr>\n" : "");
    }
    buffer_print(out, "</table></div>\n");
    out->failed |= table->cells.failed;
}

void table_free(Table *table)
{
    buffer_free(&table->cells);
}
