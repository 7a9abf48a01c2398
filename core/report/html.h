/* report/html.h: a whole page, which needs no other file. */
#pragma once

#include "base/buffer.h"

/* The build turns each file web/NAME.EXT under core/ or sim/ into the string web_NAME_EXT. */
extern const char web_page_css[];

/* Appends the head, with the common style, and `title` as the first heading. */
void html_begin(Buffer *html, const char *title);

/* A page may hold one viewer of recorded games. Between these two goes an <option> for each game,
 * with the attributes data-size, data-first, data-second, data-ending and data-frames, which holds
 * the text of wire/frames.h. */
void html_viewer_begin(Buffer *html);
void html_viewer_end(Buffer *html);

/* Appends `text`, escaped, between two pieces of markup, and ends the line. */
void html_add(Buffer *html, const char *opening, const char *text, const char *closing);
