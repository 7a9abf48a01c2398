#include "report/part.h"

#include "report/json.h"

#include <string.h>

static const char *const state_names[] = {"empty", "unfinished", "finished"};

static bool read_stored(const char *folder, const char *name, const char *extension, Buffer *text)
{
    Path path;
    Error ignored;
    return path_format(&path, &ignored, "%s/.parts/%s.%s", folder, name, extension) &&
           file_read(path.text, text, &ignored);
}

/* If `line` starts with `opening`, this appends the text from there to the next tag. */
static bool take_old_text(Span line, const char *opening, Buffer *out)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    static const char characters[] = "&<>\"'";
    if (strncmp(line.data, opening, strlen(opening)) != 0) {
        return false;
    }
    for (const char *next = line.data + strlen(opening); !strchr("<\n", *next);) {
        size_t i = 0;
        while (i < COUNT_OF(entities) && strncmp(next, entities[i], strlen(entities[i])) != 0) {
            i++;
        }
        buffer_append(out, i < COUNT_OF(entities) ? &characters[i] : next, 1);
        next += i < COUNT_OF(entities) ? strlen(entities[i]) : 1;
    }
    return true;
}

/* A section of 1.1.0 opens with these lines, of which the command is the last. One of 1.0.0 has
 * only the title and the failures. */
static void read_old_section(const char *folder, const char *name, PartRecord *record)
{
    Buffer section = {0};
    read_stored(folder, name, "html", &section);
    Span rest = buffer_span(&section);
    for (Span line; span_next_word(&rest, "\n", &line);) {
        take_old_text(line, short_text("<h2 id=\"%s\">", name).text, &record->title);
        take_old_text(line, short_text("<small>%s: ", name).text, &record->subject);
        take_old_text(line, "<p class=\"finding\">", &record->finding);
        if (take_old_text(line, "<p class=\"failure\">Failed: ", &record->failures)) {
            buffer_print(&record->failures, "\n");
        }
        if (take_old_text(line, "<pre>", &record->command)) {
            break;
        }
    }
    buffer_free(&section);
}

/* These files will be copied or removed. The list may have been tampered with, so only the part's
 * own names within the folder are taken from it. */
static void read_own_files(const char *folder, const char *name, Buffer *files)
{
    Buffer list = {0};
    read_stored(folder, name, "files", &list);
    Span rest = buffer_span(&list);
    for (Span line; span_next_word(&rest, "\r\n", &line);) {
        char file[NAME_MAX + 1];
        span_copy(line, file, sizeof file);
        if (strstr(file, name) == file && !strstr(file, "/../")) {
            buffer_print(files, "%s\n", file);
        }
    }
    buffer_free(&list);
}

static void take_text(const json_t *json, const char *key, Buffer *out)
{
    const char *text = json_string_value(json_object_get(json, key));
    buffer_print(out, "%s", text ? text : "");
}

void part_load(const char *folder, const char *name, PartRecord *record)
{
    *record = (PartRecord){.state = PART_FINISHED};
    read_own_files(folder, name, &record->files);
    Buffer text = {0};
    read_stored(folder, name, "json", &text);
    json_t *json = json_loads(buffer_string(&text), 0, NULL);
    buffer_free(&text);
    if (!json) {
        read_old_section(folder, name, record);
        return;
    }
    const char *state = json_string_value(json_object_get(json, "state"));
    for (PartState known = PART_EMPTY; state && known <= PART_FINISHED; known++) {
        record->state = strcmp(state, state_names[known]) == 0 ? known : record->state;
    }
    take_text(json, "title", &record->title);
    take_text(json, "subject", &record->subject);
    take_text(json, "finding", &record->finding);
    take_text(json, "failures", &record->failures);
    take_text(json, "command", &record->command);
    take_text(json, "place", &record->place);
    json_decref(json);
}

void part_store(const PartRecord *record, const char *name, FileSet *files)
{
    json_t *json = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:s}", "state", state_names[record->state], "title",
        buffer_string(&record->title), "subject", buffer_string(&record->subject), "finding",
        buffer_string(&record->finding), "failures", buffer_string(&record->failures), "command",
        buffer_string(&record->command), "place", buffer_string(&record->place));
    Buffer text = {.failed = record->files.failed};
    json_to_text(json, &text);
    json_decref(json);
    file_set_add(files, text, ".parts/%s.json", name);
    file_set_add(files, buffer_of(buffer_span(&record->files)), ".parts/%s.files", name);
}

void part_free(PartRecord *record)
{
    buffer_free(&record->title);
    buffer_free(&record->subject);
    buffer_free(&record->finding);
    buffer_free(&record->failures);
    buffer_free(&record->command);
    buffer_free(&record->place);
    buffer_free(&record->files);
}
