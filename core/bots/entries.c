#include "bots/entries.h"

#include "base/rng.h"
#include "bots/diagnosis.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What editors, archivers and Python leave behind. */
static const char litter[] = "@(.*|*~|#*#|__pycache__|__MACOSX|Thumbs.db|desktop.ini)";
static const char notes[] =
    "@(?(*.)@(readme|license|licence|copying|notes|todo|makefile)|"
    "*.@(md|txt|rst|pdf|doc|docx|odt|rtf|html|csv|xls|xlsx|ods|json|log|png|jpg|jpeg))";

enum { CHUNK_WORDS = 4096, MIB_SHIFT = 20 };

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* The last word is filled up with zeros, so `words` must have room for that. */
static uint64_t mix_bytes(uint64_t print, uint64_t *words, size_t length)
{
    const size_t count = (length + sizeof *words - 1) / sizeof *words;
    memset((char *)words + length, 0, count * sizeof *words - length);
    for (size_t i = 0; i < count; i++) {
        print = rng_derive(print, words[i]);
    }
    return rng_derive(print, length);
}

static bool mix_contents(uint64_t *print, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return false;
    }
    uint64_t chunk[CHUNK_WORDS];
    for (size_t length = sizeof chunk; length == sizeof chunk;) {
        length = fread(chunk, 1, sizeof chunk, file);
        *print = mix_bytes(*print, chunk, length);
    }
    const bool whole = !ferror(file);
    fclose(file);
    return whole;
}

/* A link counts by its text, since what it points to may not be the entry's. On failure errno holds
 * the cause. */
static bool mix_file(uint64_t *print, const FTSENT *file)
{
    if (file->fts_info == FTS_DNR || file->fts_info == FTS_ERR || file->fts_info == FTS_NS) {
        errno = file->fts_errno;
        return false;
    }
    uint64_t text[PATH_MAX / sizeof(uint64_t)];
    const size_t name_length = file->fts_level > 0 ? file->fts_namelen : 0;
    memcpy(text, file->fts_name, name_length);
    *print = mix_bytes(rng_derive(*print, (uint64_t)file->fts_level), text, name_length);
    if (file->fts_info == FTS_SL || file->fts_info == FTS_SLNONE) {
        const ssize_t length = readlink(file->fts_path, (char *)text, sizeof text);
        *print = mix_bytes(*print, text, (size_t)MAX(length, 0));
    } else if (file->fts_info == FTS_F) {
        *print = rng_derive(*print, file->fts_statp->st_mode & S_IXUSR);
        return mix_contents(print, file->fts_path);
    }
    return true;
}

static int compare_files(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool entry_fingerprint(const char *path, uint64_t *fingerprint, Error *error)
{
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         compare_files);
    if (!walk) {
        return error_from_errno(error, "cannot read %s", path);
    }
    *fingerprint = 0;
    int files = 0;
    off_t bytes = 0;
    bool ok = true;
    for (FTSENT *file; ok && (file = fts_read(walk));) {
        if (file->fts_level > 0 && matches(litter, file->fts_name)) {
            fts_set(walk, file, FTS_SKIP);
        } else if (file->fts_info != FTS_DP) {
            bytes += file->fts_info == FTS_F ? file->fts_statp->st_size : 0;
            ok = ++files > ENTRY_MAX_FILES || bytes >> MIB_SHIFT >= ENTRY_MAX_MIB
                     ? error_set(error, "%s has more than %d files or %d MiB", basename(path),
                                 ENTRY_MAX_FILES, ENTRY_MAX_MIB)
                     : mix_file(fingerprint, file) ||
                           error_from_errno(error, "cannot read %s", file->fts_path);
        }
    }
    fts_close(walk);
    return ok;
}

static bool is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool entry_can_start(const char *path, bool sandboxed, Error *problem)
{
    Path program;
    if (!path_format(&program, problem, "%s%s", path, is_folder(path) ? "/" ENTRY_PROGRAM : "")) {
        return false;
    }
    const char *name = program.text + (basename(path) - path);
    if (is_folder(path) && access(program.text, F_OK) != 0 && errno == ENOENT) {
        return error_set(problem,
                         "the folder %s has no program called " ENTRY_PROGRAM
                         "; add an executable script such as '#!/bin/sh' and 'exec python3 bot.py'",
                         basename(path));
    }
    if (matches("*.@(zip|tar|tgz|gz|bz2|xz|7z|rar)", name)) {
        return error_set(problem, "%s is an archive; unpack it", name);
    }
    return !diagnosis_program(program.text, name, sandboxed, problem);
}

/* The last part of the path stays as it is, since a link gives its own name to an entry. */
static bool make_absolute(const char *path, Path *absolute, Error *error)
{
    Path folder;
    const char *name = basename(path);
    if (matches("?(.|..)", name)) {
        return realpath(path, absolute->text) || error_from_errno(error, "%s", path);
    }
    if (!path_format(absolute, error, "%.*s.", (int)(name - path), path)) {
        return false;
    }
    return realpath(absolute->text, folder.text)
               ? path_format(absolute, error, "%s/%s", folder.text, name)
               : error_from_errno(error, "%s", path);
}

void entry_read(const char *path, Entry *entry)
{
    *entry = (Entry){0};
    const bool found = make_absolute(path, &entry->path, &entry->problem);
    const char *file = basename(found ? entry->path.text : path);
    const char *dot = is_folder(path) ? NULL : strrchr(file, '.');
    const Span name = {file, dot && dot != file ? (size_t)(dot - file) : strlen(file)};
    span_copy_printable(span_trim(name).length > 0 ? span_trim(name) : span_of("?"), entry->name,
                        sizeof entry->name);
    BotSpec spec;
    if (found && entry_fingerprint(entry->path.text, &entry->fingerprint, &entry->problem) &&
        entry_can_start(entry->path.text, false, &entry->problem)) {
        bot_spec_set(&spec, name, entry->path.text, &entry->problem);
    }
}

static void settle_names(const EntryList *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *holder = &entries->items[i];
        for (size_t k = i + 1; holder->problem.text[0] == '\0' && k < entries->count; k++) {
            Entry *other = &entries->items[k];
            if (other->problem.text[0] == '\0' && span_is(span_of(other->name), holder->name)) {
                error_set(&other->problem, "the name of %s is taken: %s has the same name",
                          basename(other->path.text), basename(holder->path.text));
            }
        }
    }
}

static int is_entry(const struct dirent *file)
{
    return !matches(litter, file->d_name) &&
           (file->d_type == DT_DIR || !matches(notes, file->d_name));
}

/* Takes our own output folder off the list, and returns how many files are left. */
static int drop_output(const char *folder, const char *out, struct dirent **files, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Path path;
        if (out && path_format(&path, &(Error){""}, "%s/%s", folder, files[i]->d_name) &&
            file_is_same(path.text, out)) {
            free(files[i]);
        } else {
            files[kept++] = files[i];
        }
    }
    return kept;
}

static bool read_each(const char *folder, struct dirent *const *files, int count,
                      EntryList *entries, Error *error)
{
    if (count > ENTRY_LIMIT) {
        return error_set(error, "%s has %d entries, and the limit is %d", folder, count,
                         ENTRY_LIMIT);
    }
    if (!array_reserve(&entries->items, &entries->capacity, (size_t)count, sizeof(Entry))) {
        return error_out_of_memory(error);
    }
    for (int i = 0; i < count; i++) {
        Path path;
        if (!path_format(&path, error, "%s/%s", folder, files[i]->d_name)) {
            return false;
        }
        entry_read(path.text, &entries->items[entries->count++]);
    }
    settle_names(entries);
    return true;
}

bool entries_read(const char *folder, const char *out, EntryList *entries, Error *error)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_entry, alphasort);
    if (count < 0) {
        return error_from_errno(error, "cannot read the folder %s", folder);
    }
    count = drop_output(folder, out, files, count);
    const bool ok = read_each(folder, files, count, entries, error);
    for (int i = 0; i < count; i++) {
        free(files[i]);
    }
    free(files);
    if (!ok) {
        free(entries->items);
        *entries = (EntryList){0};
    }
    return ok;
}

bool entries_check_any(const EntryList *entries, const char *folder, Error *error)
{
    return entries->count > 0 ||
           error_set(error,
                     "%s has no entries. An entry is an executable file, or a folder with an "
                     "executable called " ENTRY_PROGRAM,
                     folder);
}
