#include "apps/common/field.h"

#include <string.h>

bool field_edit(Field *field, Input input)
{
    const bool replacing = field->offered && input.kind == INPUT_CHARACTER;
    field->offered = false;
    if (replacing) {
        field->text[0] = '\0';
    }
    switch (input.kind) {
    case INPUT_CHARACTER:
        text_append(field->text, sizeof field->text, "%c", input.character);
        return true;
    case INPUT_BACKSPACE:
        field->text[MAX(strlen(field->text), 1) - 1] = '\0';
        return true;
    case INPUT_ERASE_LINE:
    case INPUT_ESCAPE:
    case INPUT_FLOOD:
        field->text[0] = '\0';
        return true;
    default:
        return false;
    }
}

Span field_content(const Field *field)
{
    return span_trim(span_of(field->text));
}

void field_draw(const Field *field, Pen *pen, int width)
{
    const int hidden = MAX((int)strlen(field->text) - width, 0);
    pen_print(pen, STYLE_STRONG, "%s", field->text + hidden);
    pen_place_cursor(*pen);
}
