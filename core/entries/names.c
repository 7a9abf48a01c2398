#include "entries/names.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define MOODLE_MARK "_assignsubmission_"
#define CANVAS_LATE "_LATE"

/* Canvas numbers the files of a whole site, so `team_1_2_bot.py` is not one of its names. */
enum { CANVAS_MIN_FILE_DIGITS = 3, CANVAS_MAX_COPY_DIGITS = 2 };

static const char litter[] =
    "@(.git|.DS_Store|._*|__MACOSX|__pycache__|Thumbs.db|desktop.ini|*~|#*#|.*.swp)";
static const char documents[] =
    "@(?(*.)@(readme|license|licence|copying|notes|todo)?(.txt)|.gitignore|"
    "*.@(md|rst|pdf|doc|docx|odt|rtf|tex|ppt|pptx|html|png|jpg|jpeg|gif|svg|mp4))";
static const char data_files[] = "*.@(txt|csv|xls|xlsx|ods|json|yml|yaml|log)";
static const char archives[] = "*.@(zip|7z|rar|tar|tgz|tbz2|txz|tar.gz|tar.bz2|tar.xz|tar.zst)";

bool name_matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool path_has_part(const char *path, const char *pattern)
{
    char name[NAME_MAX + 1];
    for (Span rest = span_of(path), part; span_next_word(&rest, "/", &part);) {
        if (span_copy(part, name, sizeof name) && name_matches(name, pattern)) {
            return true;
        }
    }
    return false;
}

bool path_is_litter(const char *path)
{
    return path_has_part(path, litter);
}

bool path_is_document(const char *path)
{
    return name_matches(basename(path), documents);
}

bool path_is_note(const char *path)
{
    return path_has_part(path, ".*") || path_is_document(path) || name_matches(path, data_files);
}

bool name_is_archive(const char *name)
{
    return name_matches(name, archives);
}

bool path_clean(const char *raw, Path *clean, Error *error)
{
    clean->text[0] = '\0';
    if (raw[0] == '/') {
        return error_set(error, "%.200s is an absolute path", raw);
    }
    int depth = 0;
    for (Span rest = span_of(raw), part; span_next_word(&rest, "/", &part);) {
        if (span_is(part, ".")) {
            continue;
        }
        if (span_is(part, "..")) {
            return error_set(error, "%.200s leads out of its folder with ..", raw);
        }
        if (++depth > ENTRY_MAX_DEPTH) {
            return error_set(error, "%.60s... is more than %d folders deep", raw, ENTRY_MAX_DEPTH);
        }
        if (part.length > NAME_MAX || strlen(clean->text) + part.length >= ENTRY_MAX_PATH) {
            return error_set(error, "%.60s... has a name of more than %d bytes, or is over %d", raw,
                             NAME_MAX, ENTRY_MAX_PATH);
        }
        text_append(clean->text, sizeof clean->text, "%s%.*s", depth > 1 ? "/" : "",
                    (int)part.length, part.data);
    }
    return true;
}

static bool set_student(Upload *upload, UploadKind kind, Span student, Span id)
{
    upload->kind = kind;
    return student.length > 0 && id.length > 0 && span_copy(id, upload->id, sizeof upload->id) &&
           span_copy(student, upload->student, sizeof upload->student);
}

/* NAME_ID_assignsubmission_PLUGIN, and then nothing, "_" or "_FILE". Students choose FILE, so only
 * the first mark counts: nobody can name a file into a classmate's submission. */
static bool parse_moodle(const char *name, Upload *upload)
{
    const char *mark = strstr(name, MOODLE_MARK);
    const char *before_id = mark ? memrchr(name, '_', (size_t)(mark - name)) : NULL;
    if (!before_id || before_id + 1 + strspn(before_id + 1, DIGITS) != mark) {
        return false;
    }
    const char *after_plugin = strchrnul(mark + strlen(MOODLE_MARK), '_');
    const char *own_name = after_plugin + (*after_plugin == '_');
    span_copy((Span){name, (size_t)(own_name - name)}, upload->moodle_folder, NAME_MAX + 1);
    span_copy(span_of(own_name), upload->own_name, sizeof upload->own_name);
    return set_student(upload, UPLOAD_MOODLE, (Span){name, (size_t)(before_id - name)},
                       (Span){before_id + 1, (size_t)(mark - before_id - 1)});
}

/* NAME_ID_NUMBER_FILE or NAME_LATE_ID_NUMBER_FILE. Here too only the first such place counts. */
static bool parse_canvas(const char *name, Upload *upload)
{
    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        const Span id = {at + 1, strspn(at + 1, DIGITS)};
        const char *after_id = id.data + id.length;
        const size_t digits = *after_id == '_' ? strspn(after_id + 1, DIGITS) : 0;
        if (id.length == 0 || digits < CANVAS_MIN_FILE_DIGITS || after_id[1 + digits] != '_') {
            continue;
        }
        Span student = {name, (size_t)(at - name)};
        const size_t late = strlen(CANVAS_LATE);
        upload->late = student.length > late && strncasecmp(at - late, CANVAS_LATE, late) == 0;
        student.length -= upload->late ? late : 0;
        span_copy(span_of(after_id + digits + 2), upload->own_name, sizeof upload->own_name);
        return set_student(upload, UPLOAD_CANVAS, student, id);
    }
    return false;
}

/* The length of a file's name without its extension, which may be ".tar.gz". */
static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    const size_t length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    return name_matches(name, "?*.tar.+([a-z2])") ? length - strlen(".tar") : length;
}

/* What is left of a name must not be a way out of the student's folder. */
static bool has_usable_name(const Upload *upload, bool is_folder)
{
    return upload->own_name[0] == '\0' ? is_folder : !name_matches(upload->own_name, "@(.|..)");
}

Upload upload_parse(const char *name, bool is_folder)
{
    Upload upload = {0};
    if (parse_moodle(name, &upload) && has_usable_name(&upload, is_folder)) {
        return upload;
    }
    upload = (Upload){0};
    if (!is_folder && parse_canvas(name, &upload) && has_usable_name(&upload, is_folder)) {
        return upload;
    }
    upload = (Upload){.kind = UPLOAD_PLAIN};
    span_copy((Span){name, is_folder ? strlen(name) : stem_length(name)}, upload.student,
              sizeof upload.student);
    span_copy(span_of(is_folder ? "" : name), upload.own_name, sizeof upload.own_name);
    return upload;
}

int upload_copy_number(const char *name, char original[NAME_MAX + 1])
{
    span_copy(span_of(name), original, NAME_MAX + 1);
    const char *dash = strrchr(name, '-');
    const size_t digits = dash && dash != name ? strspn(dash + 1, DIGITS) : 0;
    if (digits == 0 || digits > CANVAS_MAX_COPY_DIGITS || dash[1] == '0' ||
        !name_matches(dash + 1 + digits, "?(?(.tar).+([!.]))") || name[0] == '.') {
        return 0;
    }
    snprintf(original, NAME_MAX + 1, "%.*s%s", (int)(dash - name), name, dash + 1 + digits);
    return (int)strtol(dash + 1, NULL, 10);
}
