/* apps/common/field.h: a line being typed on the full screen. A zeroed Field is empty. */
#pragma once

#include "apps/common/keyboard.h"

enum { FIELD_SIZE = 256 };

typedef struct {
    char text[FIELD_SIZE];
    bool offered; /* the program filled it in, so typing replaces it */
} Field;

/* Types or erases. False if the input does neither. */
bool field_edit(Field *field, Input input);

/* Without the blanks around it. */
Span field_content(const Field *field);

/* Shows its last `width` characters, and the cursor after them. */
void field_draw(const Field *field, Pen *pen, int width);
