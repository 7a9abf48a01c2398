#include "report/page.h"

#include "os/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>hunch report</title>\n<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;\n"
    "       max-width: 920px; margin: 2em auto; padding: 0 1em }\n"
    "h2 { margin-top: 2em; border-bottom: 2px solid #0072B2 }\n"
    "a { color: #0072B2 }\n"
    "img { display: block; max-width: 100%; margin: 1.5em 0 }\n"
    ".table { overflow-x: auto; margin: 1em 0 }\n"
    "table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .7em; text-align: right; border-bottom: 1px solid #ddd }\n"
    ".text { text-align: left }\n"
    ".files { color: #555; font-size: 13px }\n"
    "</style>\n<h1>hunch report</h1>\n";

bool page_prepare(const char *folder, Error *error)
{
    Path parts;
    Path index;
    return path_format(&parts, error, "%s/.parts", folder) &&
           path_format(&index, error, "%s/index.html", folder) && folder_create(folder, error) &&
           folder_create(parts.text, error) && file_check_replaceable(index.text, error);
}

static bool is_listed(Span name, Span list)
{
    for (Span other; span_next_word(&list, "\r\n", &other);) {
        if (other.length == name.length && memcmp(other.data, name.data, name.length) == 0) {
            return true;
        }
    }
    return false;
}

/* The list may have been tampered with, so only the part's own names in the folder are obeyed. */
static void remove_stale_files(int folder, const char *part, const char *list_path, Span kept)
{
    Buffer earlier = {0};
    Error ignored;
    file_read(list_path, &earlier, &ignored);
    Span rest = buffer_span(&earlier);
    for (Span stale; span_next_word(&rest, "\r\n", &stale);) {
        char name[NAME_MAX + 1];
        span_copy(stale, name, sizeof name);
        if (!is_listed(stale, kept) && !strchr(name, '/') && strstr(name, part) == name) {
            unlinkat(folder, name, 0);
        }
    }
    buffer_free(&earlier);
}

static int is_section(const struct dirent *entry)
{
    return fnmatch("*.html", entry->d_name, 0) == 0;
}

/* By name without the extension, so that a part comes before its labelled twins. */
static int compare_sections(const struct dirent **left, const struct dirent **right)
{
    char names[2][NAME_MAX + 1];
    span_copy((Span){(*left)->d_name, strcspn((*left)->d_name, ".")}, names[0], sizeof names[0]);
    span_copy((Span){(*right)->d_name, strcspn((*right)->d_name, ".")}, names[1], sizeof names[1]);
    return strverscmp(names[0], names[1]);
}

/* A section's first line is its heading, with the id of its part. */
static void add_link(Buffer *contents, const char *section)
{
    const char *id = strchr(section, '"');
    const char *title = strchr(section, '>');
    if (id && title) {
        buffer_print(contents, "<li><a href=\"#%.*s\">%.*s</a></li>\n", (int)strcspn(id + 1, "\""),
                     id + 1, (int)strcspn(title + 1, "<"), title + 1);
    }
}

static bool write_index(const char *folder, Error *error)
{
    Path path;
    struct dirent **entries = NULL;
    if (!path_format(&path, error, "%s/.parts", folder)) {
        return false;
    }
    const int count = scandir(path.text, &entries, is_section, compare_sections);
    bool sound = count >= 0 || error_from_errno(error, "cannot read %s", path.text);
    Buffer page = {0};
    Buffer sections = {0};
    buffer_print(&page, "%s<ul>\n", page_head);
    for (int i = 0; i < count; i++) {
        const size_t start = sections.length;
        sound = sound && path_format(&path, error, "%s/.parts/%s", folder, entries[i]->d_name) &&
                file_read(path.text, &sections, error);
        add_link(&page, buffer_string(&sections) + start);
        free(entries[i]);
    }
    free(entries);
    buffer_print(&page, "</ul>\n%s</html>\n", buffer_string(&sections));
    sound = sound && path_format(&path, error, "%s/index.html", folder) &&
            file_replace(path.text, &page, error);
    buffer_free(&sections);
    buffer_free(&page);
    return sound;
}

bool page_publish(const char *folder, const char *part, const Buffer *section, const Buffer *files,
                  Error *error)
{
    Path section_path;
    Path list_path;
    if (!path_format(&section_path, error, "%s/.parts/%s.html", folder, part) ||
        !path_format(&list_path, error, "%s/.parts/%s.files", folder, part)) {
        return false;
    }
    /* Two commands may finish in one folder at once. The lock gives the later one both parts. */
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return error_from_errno(error, "cannot open %s", folder);
    }
    flock(descriptor, LOCK_EX);
    const bool stored = file_replace(section_path.text, section, error);
    if (stored) {
        remove_stale_files(descriptor, part, list_path.text, buffer_span(files));
    }
    const bool published =
        stored && file_replace(list_path.text, files, error) && write_index(folder, error);
    close(descriptor);
    return published;
}
