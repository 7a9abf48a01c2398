#include "report/finding.h"

#include "report/html.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *grade;
    const char *detail;
    const char *grades[GRADE_SKIP + 1];
} JsonWords;

static const JsonWords json_words[] = {
    [FINDING_OF_SERVER] = {"name", "result", "detail", {"skip", "pass", "warn", "fail", "skip"}},
    [FINDING_OF_BOT] = {"check", "verdict", "text", {"skip", "ok", "warning", "problem", "skip"}},
};

static const char dialogue_heading[] = "The last lines of the dialogue:";
static const char log_heading[] = "From its output:";

const char *grade_word(Grade grade)
{
    return json_words[FINDING_OF_SERVER].grades[grade];
}

/* Capitals make a failure stand out where there is no colour. */
static const char *grade_for_people(Grade grade)
{
    return grade == GRADE_FAIL ? "FAIL" : grade_word(grade);
}

static void excerpt_to_text(const Excerpt *excerpt, const char *heading, Buffer *out)
{
    if (excerpt->count > 0) {
        buffer_print(out, "%8s%s\n", "", heading);
    }
    for (int i = 0; i < excerpt->count; i++) {
        buffer_print(out, "%10s%s\n", "", excerpt->lines[i]);
    }
}

void finding_to_text(const Finding *finding, Buffer *out)
{
    buffer_print(out, "  %-4s  %-12s  %s\n", grade_for_people(finding->grade), finding->name,
                 finding->detail.text);
    excerpt_to_text(&finding->dialogue, dialogue_heading, out);
    excerpt_to_text(&finding->log, log_heading, out);
    if (finding->advice.text[0] != '\0') {
        buffer_print(out, "%8s%s\n", "", finding->advice.text);
    }
}

static void excerpt_to_html(const Excerpt *excerpt, const char *tag, const char *heading,
                            Buffer *out)
{
    if (excerpt->count == 0) {
        return;
    }
    html_add(out, short_text("<%s>", tag).text, heading, short_text("</%s><pre>", tag).text);
    for (int i = 0; i < excerpt->count; i++) {
        html_add(out, "", excerpt->lines[i], "");
    }
    buffer_print(out, "</pre>\n");
}

void excerpt_to_section(const Excerpt *excerpt, const char *heading, Buffer *out)
{
    excerpt_to_html(excerpt, "h2", heading, out);
}

void findings_to_html(const Finding *findings, size_t count, Buffer *out)
{
    buffer_print(out, "<ul class=\"checks\">\n");
    for (size_t i = 0; i < count; i++) {
        const Finding *finding = &findings[i];
        buffer_print(out, "<li class=\"%s\"><span class=\"grade\">%s</span>\n",
                     grade_word(finding->grade), grade_for_people(finding->grade));
        html_add(out, "<code>", finding->name, "</code>:");
        html_add(out, "", finding->detail.text, "");
        excerpt_to_html(&finding->dialogue, "small", dialogue_heading, out);
        excerpt_to_html(&finding->log, "small", log_heading, out);
        if (finding->advice.text[0] != '\0') {
            html_add(out, "<p>", finding->advice.text, "</p>");
        }
    }
    buffer_print(out, "</ul>\n");
}

json_t *excerpt_to_json(const Excerpt *excerpt)
{
    json_t *lines = json_array();
    for (int i = 0; i < excerpt->count; i++) {
        json_array_append_new(lines, json_string(excerpt->lines[i]));
    }
    return lines;
}

json_t *finding_to_json(const Finding *finding, FindingKeys keys)
{
    const JsonWords *words = &json_words[keys];
    return json_pack("{s:s, s:s, s:s, s:s, s:o, s:o}", words->name, finding->name, words->grade,
                     words->grades[finding->grade], words->detail, finding->detail.text, "advice",
                     finding->advice.text, "dialogue", excerpt_to_json(&finding->dialogue),
                     "stderr", excerpt_to_json(&finding->log));
}

void excerpt_from_json(const json_t *lines, Excerpt *excerpt)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        excerpt_add(excerpt, span_of(line ? line : ""));
    }
}

bool finding_from_json(const json_t *json, FindingKeys keys, Finding *finding)
{
    const JsonWords *words = &json_words[keys];
    const char *name = json_string_value(json_object_get(json, words->name));
    const char *grade = json_string_value(json_object_get(json, words->grade));
    const char *detail = json_string_value(json_object_get(json, words->detail));
    const char *advice = json_string_value(json_object_get(json, "advice"));
    *finding = (Finding){0};
    if (!name || !grade || !detail) {
        return false;
    }
    for (Grade known = GRADE_PASS; known <= GRADE_SKIP; known++) {
        if (strcmp(grade, words->grades[known]) == 0) {
            finding->grade = known;
        }
    }
    text_copy_printable(finding->name, sizeof finding->name, name);
    error_set(&finding->detail, "%s", detail);
    error_set(&finding->advice, "%s", advice ? advice : "");
    excerpt_from_json(json_object_get(json, "dialogue"), &finding->dialogue);
    excerpt_from_json(json_object_get(json, "stderr"), &finding->log);
    return finding->grade != GRADE_NONE;
}
