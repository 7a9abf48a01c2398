#include "report/earlier.h"

#include "report/html.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A user who has deleted PART.json has given the result up. The shell makes it empty for a command
 * whose --json is sent there. */
static bool holds_result(const char *folder, const char *part, const PartRecord *earlier)
{
    Path path;
    Error ignored;
    struct stat about;
    return earlier->state != PART_EMPTY &&
           path_format(&path, &ignored, "%s/%s.json", folder, part) &&
           stat(path.text, &about) == 0 && about.st_size > 0;
}

/* False also if either is not known. */
static bool differ(const Buffer *text, const Buffer *other)
{
    return text->length > 0 && other->length > 0 &&
           strcmp(buffer_string(text), buffer_string(other)) != 0;
}

bool earlier_check_replaceable(const RunOptions *options, const char *part,
                               const PartRecord *earlier, const PartRecord *own, Error *error)
{
    if (options->overwrite || options->accumulates || !holds_result(options->out, part, earlier)) {
        return true;
    }
    const char *command = buffer_string(&earlier->command);
    const WorkLikeness likeness =
        work_compare(&options->syntax, command, buffer_string(&own->command));
    const bool on_files = likeness == WORK_SAME_IF_FILES_ARE;
    ShortText what;
    if (earlier->command.length == 0) {
        what = short_text("a run whose command is not recorded");
    } else if (likeness == WORK_DIFFERS) {
        what = short_text("`%s`", command);
    } else if (on_files && differ(&earlier->place, &own->place)) {
        what = short_text("this command as it was run in another folder");
    } else if (on_files && earlier->place.length > 0 && differ(&earlier->subject, &own->subject)) {
        what = short_text("this command for %s", buffer_string(&earlier->subject));
    } else {
        return true;
    }
    return error_set(error,
                     "%s/%s.json holds the result of %s; give this run %s --label to keep both, or "
                     "--overwrite to replace that one",
                     options->out, part, what.text, options->label ? "another" : "a");
}

static void add_kept(const char *part, Span name, Buffer contents, PartRecord *own, FileSet *files)
{
    file_set_add(files, contents, EARLIER_FOLDER "/%.*s", part, (int)name.length, name.data);
    buffer_print(&own->files, EARLIER_FOLDER "/%.*s\n", part, (int)name.length, name.data);
}

/* Appends the file. One that the user has deleted leaves `contents` as it is. */
static bool read_if_there(const char *folder, Span name, Buffer *contents, Error *error)
{
    Path path;
    return path_format(&path, error, "%s/%.*s", folder, (int)name.length, name.data) &&
           (file_read(path.text, contents, error) || errno == ENOENT);
}

static bool copy_result(const char *folder, const char *part, const PartRecord *earlier,
                        PartRecord *own, FileSet *files, Error *error)
{
    Buffer page = {0};
    html_begin(&page, "An earlier run");
    bool sound =
        read_if_there(folder, span_of(short_text(".parts/%s.html", part).text), &page, error);
    buffer_print(&page, "</html>\n");
    add_kept(part, span_of("index.html"), page, own, files);
    Span rest = buffer_span(&earlier->files);
    for (Span name; sound && span_next_word(&rest, "\n", &name);) {
        Buffer contents = {0};
        sound = read_if_there(folder, name, &contents, error);
        if (contents.length > 0) {
            add_kept(part, name, contents, own, files);
        } else {
            buffer_free(&contents);
        }
    }
    return sound;
}

/* Whether an unfinished run had kept any files. They then belong to this run. */
static bool inherit_kept(const char *part, const PartRecord *earlier, PartRecord *own)
{
    const ShortText start = short_text(EARLIER_FOLDER "/", part);
    bool any = false;
    Span rest = buffer_span(&earlier->files);
    for (Span name; span_next_word(&rest, "\n", &name);) {
        if (strncmp(name.data, start.text, strlen(start.text)) == 0) {
            buffer_print(&own->files, "%.*s\n", (int)name.length, name.data);
            any = true;
        }
    }
    return any;
}

bool earlier_keep(const RunOptions *options, const char *part, const PartRecord *earlier,
                  PartRecord *own, FileSet *files, bool *kept, Error *error)
{
    *kept = false;
    if (own->state == PART_FINISHED || options->accumulates ||
        !holds_result(options->out, part, earlier)) {
        return true;
    }
    /* Even an unfinished result is worth more than none. */
    const bool inherited = inherit_kept(part, earlier, own);
    const bool copies = !inherited && (earlier->state == PART_FINISHED || own->state == PART_EMPTY);
    *kept = inherited || copies;
    if (*kept) {
        own->state = PART_UNFINISHED;
    }
    return !copies || copy_result(options->out, part, earlier, own, files, error);
}
