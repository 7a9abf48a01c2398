#include "report/html.h"

#include "report/escape.h"

extern const char web_board_css[];
extern const char web_board_js[];
extern const char web_viewer_css[];
extern const char web_viewer_html[];
extern const char web_viewer_js[];

void html_begin(Buffer *html, const char *title)
{
    buffer_print(html,
                 "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html_add(html, "<title>", title, "</title>");
    buffer_print(html, "<style>\n%s</style>\n", web_page_css);
    html_add(html, "<h1>", title, "</h1>");
}

/* On the way back to a page, a browser would restore the list's choice and tell no script of it. */
void html_viewer_begin(Buffer *html)
{
    buffer_print(html, "<div class=\"viewer\">\n"
                       "<select class=\"games\" aria-label=\"Game\" autocomplete=\"off\">\n");
}

void html_viewer_end(Buffer *html)
{
    buffer_print(html, "</select>\n%s</div>\n<style>\n%s%s</style>\n<script>\n%s%s</script>\n",
                 web_viewer_html, web_board_css, web_viewer_css, web_board_js, web_viewer_js);
}

void html_add(Buffer *html, const char *opening, const char *text, const char *closing)
{
    buffer_print(html, "%s", opening);
    escape_html(html, text);
    buffer_print(html, "%s\n", closing);
}
