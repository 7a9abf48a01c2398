#include "report/page.h"

#include "report/escape.h"
#include "report/html.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The pages of every release have this title, by which we know our own. */
#define PAGE_TITLE "hunch report"

static bool check_index_is_ours(const char *folder, Error *error)
{
    Path index;
    if (!path_format(&index, error, "%s/index.html", folder)) {
        return false;
    }
    char start[BUFSIZ] = "";
    struct stat about;
    const bool exists = stat(index.text, &about) == 0 && S_ISREG(about.st_mode) && about.st_size;
    FILE *stream = exists ? fopen(index.text, "re") : NULL;
    if (stream) {
        start[fread(start, 1, sizeof start - 1, stream)] = '\0';
        fclose(stream);
    }
    if (exists && !strstr(start, "<title>" PAGE_TITLE "</title>")) {
        return error_set(error, "%s is not a report of hunch; move it, or choose another --out",
                         index.text);
    }
    return file_check_replaceable(index.text, error);
}

bool page_prepare(const char *folder, Error *error)
{
    Path parts;
    return path_format(&parts, error, "%s/.parts", folder) && folder_create(folder, error) &&
           check_index_is_ours(folder, error) && folder_create(parts.text, error);
}

int page_lock(const char *folder, Error *error)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        error_from_errno(error, "cannot open %s", folder);
        return -1;
    }
    /* A file system that has no locks is still good for one command at a time. */
    TEMP_FAILURE_RETRY(flock(descriptor, LOCK_EX));
    return descriptor;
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

/* Removes the file, and each folder within `folder` that this leaves empty. */
static void remove_file(const char *folder, Span name)
{
    Path path;
    Error ignored;
    if (!path_format(&path, &ignored, "%s/%.*s", folder, (int)name.length, name.data)) {
        return;
    }
    unlink(path.text);
    for (char *slash = NULL; (slash = strrchr(path.text + strlen(folder) + 1, '/'));) {
        *slash = '\0';
        rmdir(path.text);
    }
}

static void remove_stale_files(const char *folder, const PagePart *part)
{
    Span rest = part->earlier_files;
    for (Span name; span_next_word(&rest, "\r\n", &name);) {
        if (!is_listed(name, buffer_span(&part->record->files))) {
            remove_file(folder, name);
        }
    }
}

static bool create_folders(const FileSet *files, const char *folder, Error *error)
{
    for (size_t i = 0; i < files->files.count; i++) {
        const char *name = files->files.items[i].name;
        const char *slash = strrchr(name, '/');
        Path path;
        if (slash && !(path_format(&path, error, "%s/%.*s", folder, (int)(slash - name), name) &&
                       folder_create(path.text, error))) {
            return false;
        }
    }
    return true;
}

static int is_section(const struct dirent *entry)
{
    return fnmatch("*.html", entry->d_name, 0) == 0;
}

/* The page, in the order in which it is read. */
typedef struct {
    Buffer failures;
    Buffer contents;
    Buffer sections;
} PageText;

/* What follows the game's name is left out if the title has just said it. */
void page_add_summary(Buffer *html, const char *name, const PartRecord *record)
{
    ShortText subject = short_text("%s", buffer_string(&record->subject));
    char *rules = strstr(subject.text, ", ");
    if (rules && strstr(buffer_string(&record->title), rules + strlen(", "))) {
        *rules = '\0';
    }
    html_add(html, "<small>",
             short_text("%s%s%s", name, subject.text[0] ? ": " : "", subject.text).text,
             "</small>");
    if (record->finding.length > 0) {
        html_add(html, "<p class=\"finding\">", buffer_string(&record->finding), "</p>");
    }
}

static void add_link(Buffer *html, const char *name, const PartRecord *record)
{
    buffer_print(html, "<a href=\"#");
    escape_html(html, name);
    buffer_print(html, "\">");
    escape_html(html, record->title.length > 0 ? buffer_string(&record->title) : name);
    buffer_print(html, "</a>");
}

static void add_part(PageText *page, const char *name, const PartRecord *record, Span section)
{
    buffer_append(&page->sections, section.data, section.length);
    buffer_print(&page->contents, "<li>");
    add_link(&page->contents, name, record);
    buffer_print(&page->contents, "\n");
    page_add_summary(&page->contents, name, record);
    Span rest = buffer_span(&record->failures);
    for (Span line; span_next_word(&rest, "\n", &line);) {
        Buffer failure = buffer_of(line);
        buffer_print(&page->failures, "<p class=\"failure\">");
        add_link(&page->failures, name, record);
        html_add(&page->failures, "<br>Failed: ", buffer_string(&failure), "</p>");
        buffer_free(&failure);
    }
}

static bool add_stored_part(PageText *page, const char *folder, const char *name, Error *error)
{
    Path path;
    Buffer section = {0};
    const bool read = path_format(&path, error, "%s/.parts/%s.html", folder, name) &&
                      file_read(path.text, &section, error);
    PartRecord record;
    part_load(folder, name, &record);
    add_part(page, name, &record, buffer_span(&section));
    part_free(&record);
    buffer_free(&section);
    return read;
}

/* The stored parts other than `latest`, a line each, in the order in which they were run. Those of
 * which that is not recorded come first. */
static bool list_earlier_parts(const char *folder, const char *latest, Buffer *names, Error *error)
{
    Path parts;
    Path order;
    if (!path_format(&parts, error, "%s/.parts", folder) ||
        !path_format(&order, error, "%s/order", parts.text)) {
        return false;
    }
    struct dirent **entries = NULL;
    const int count = scandir(parts.text, &entries, is_section, versionsort);
    if (count < 0) {
        return error_from_errno(error, "cannot read %s", parts.text);
    }
    Buffer recorded = {0};
    Buffer stored = {0};
    file_read(order.text, &recorded, error);
    for (int i = 0; i < count; i++) {
        const Span name = {entries[i]->d_name, strlen(entries[i]->d_name) - strlen(".html")};
        if (!is_listed(name, span_of(latest))) {
            buffer_print(is_listed(name, buffer_span(&recorded)) ? &stored : names, "%.*s\n",
                         (int)name.length, name.data);
        }
        free(entries[i]);
    }
    free(entries);
    Span rest = buffer_span(&recorded);
    for (Span name; span_next_word(&rest, "\r\n", &name);) {
        if (is_listed(name, buffer_span(&stored))) {
            buffer_print(names, "%.*s\n", (int)name.length, name.data);
        }
    }
    buffer_free(&recorded);
    buffer_free(&stored);
    return true;
}

static bool add_index(FileSet *files, const char *folder, const PagePart *part, Error *error)
{
    PageText page = {0};
    Buffer order = {0};
    bool sound = list_earlier_parts(folder, part->name, &order, error);
    Span rest = buffer_span(&order);
    for (Span name; sound && span_next_word(&rest, "\n", &name);) {
        const ShortText stored = short_text("%.*s", (int)name.length, name.data);
        sound = add_stored_part(&page, folder, stored.text, error);
    }
    const bool has_others = order.length > 0;
    add_part(&page, part->name, part->record, part->section);
    buffer_print(&order, "%s\n", part->name);
    file_set_add(files, order, ".parts/order");

    Buffer index = {.failed = page.failures.failed || page.contents.failed || page.sections.failed};
    html_begin(&index, PAGE_TITLE);
    if (has_others) {
        buffer_print(&index, "%s<nav><ol>\n%s</ol></nav>\n", buffer_string(&page.failures),
                     buffer_string(&page.contents));
    }
    buffer_print(&index, "%s</html>\n", buffer_string(&page.sections));
    file_set_add(files, index, "index.html");
    buffer_free(&page.failures);
    buffer_free(&page.contents);
    buffer_free(&page.sections);
    return sound;
}

bool page_publish(const char *folder, const PagePart *part, FileSet *files, Error *error)
{
    file_set_add(files, buffer_of(part->section), ".parts/%s.html", part->name);
    part_store(part->record, part->name, files);
    const bool published =
        check_index_is_ours(folder, error) && add_index(files, folder, part, error) &&
        create_folders(files, folder, error) && file_set_replace(files, folder, error);
    if (published) {
        remove_stale_files(folder, part);
    }
    return published;
}
