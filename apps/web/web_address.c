#include "apps/web/web_address.h"

enum { SHOWN_TEXT = 80 };

static const Option *find_row(const Option *rows, Span name)
{
    for (const Option *row = rows; row->name || row->group; row++) {
        const Option *found = row->group                 ? find_row(row->group, name)
                              : span_is(name, row->name) ? row
                                                         : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

static bool take_setting(Span setting, const Option *rows, Error *error)
{
    Span name;
    Span value;
    const char *text = span_cut(setting, '=', &name, &value) ? value.data : "";
    const Option *row = find_row(rows, name);
    if (!row) {
        return error_set(error, "unknown option '%.*s'", MIN((int)name.length, SHOWN_TEXT),
                         name.data);
    }
    if (!row->value_name && text[0] != '\0') {
        return error_set(error, "--%s takes no value", row->name);
    }
    return row->parse(row, text, error) ||
           error_set(error, "--%s '%.*s': %s", row->name, SHOWN_TEXT, text, error->text);
}

bool web_address_parse(Span settings, const Option *rows, Error *error)
{
    for (Span setting; span_cut(settings, '\0', &setting, &settings);) {
        if (!take_setting(setting, rows, error)) {
            return false;
        }
    }
    return true;
}
