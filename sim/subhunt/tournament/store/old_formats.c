#include "sim/subhunt/tournament/store/old_formats.h"

#include "base/rng.h"
#include "os/program.h"
#include "sim/subhunt/tournament/entrants/versions.h"
#include "sim/subhunt/tournament/store/json_values.h"
#include "sim/subhunt/tournament/store/settings_file.h"

#include <fnmatch.h>
#include <fts.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT_ROUNDS = 1, FORMAT_LEAGUE = 2, CHUNK_WORDS = 4096 };

static void upgrade_entrant(json_t *entrant)
{
    Path path;
    if (json_object_get(entrant, "command")) {
        json_object_set_new(entrant, "never-set-aside", json_true());
    } else if (path_from_json(json_object_get(entrant, "entry"), &path)) {
        json_t *given_name = json_object_get(entrant, "given-name");
        json_object_set_new(entrant, "entry", path_to_json(basename(path.text)));
        json_object_set(entrant, "student",
                        given_name ? given_name : json_object_get(entrant, "name"));
    }
}

void old_formats_upgrade(json_t *json)
{
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format != FORMAT_ROUNDS && format != FORMAT_LEAGUE) {
        return;
    }
    json_object_set_new(json, "format", json_integer(SETTINGS_FORMAT));
    json_object_set_new(json, "order", json_string(format == FORMAT_ROUNDS ? "rounds" : "blocks"));
    const json_t *players = json_object_get(json, "players");
    for (size_t i = 0; i < json_array_size(players); i++) {
        upgrade_entrant(json_array_get(players, i));
    }
    /* Format 2 listed the latest source first. */
    json_t *sources = json_object_get(json, "bots");
    for (size_t i = 1; i < json_array_size(sources); i++) {
        json_array_insert(sources, 0, json_array_get(sources, i));
        json_array_remove(sources, i + 1);
    }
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

static uint64_t mix_contents(uint64_t print, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return print;
    }
    uint64_t chunk[CHUNK_WORDS];
    for (size_t length = sizeof chunk; length == sizeof chunk;) {
        length = fread(chunk, 1, sizeof chunk, file);
        print = mix_bytes(print, chunk, length);
    }
    fclose(file);
    return print;
}

static uint64_t mix_file(uint64_t print, const FTSENT *file)
{
    uint64_t text[PATH_MAX / sizeof(uint64_t)];
    const size_t name_length = file->fts_level > 0 ? file->fts_namelen : 0;
    memcpy(text, file->fts_name, name_length);
    print = mix_bytes(rng_derive(print, (uint64_t)file->fts_level), text, name_length);
    if (file->fts_info == FTS_SL || file->fts_info == FTS_SLNONE) {
        const ssize_t length = readlink(file->fts_path, (char *)text, sizeof text);
        return mix_bytes(print, text, (size_t)MAX(length, 0));
    }
    if (file->fts_info == FTS_F) {
        return mix_contents(rng_derive(print, file->fts_statp->st_mode & S_IXUSR), file->fts_path);
    }
    return print;
}

static int compare_files(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* The fingerprint of format 2. A file that cannot be read leads to another one. */
static uint64_t fingerprint_of(const char *path)
{
    static const char skipped[] = "@(.*|*~|#*#|__pycache__|__MACOSX|Thumbs.db|desktop.ini)";
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         compare_files);
    uint64_t print = 0;
    if (!walk) {
        return print;
    }
    for (FTSENT *file; (file = fts_read(walk));) {
        if (file->fts_level > 0 &&
            fnmatch(skipped, file->fts_name, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
            fts_set(walk, file, FTS_SKIP);
        } else if (file->fts_info != FTS_DP) {
            print = mix_file(print, file);
        }
    }
    fts_close(walk);
    return print;
}

typedef struct {
    Settings *settings;
    const json_t *players; /* as they are stored */
    bool found_any;        /* a file with the name of an entry, changed or not */
    bool adopted_any;
    bool lost_a_source;
} Takeover;

/* NULL for an entrant that is not an entry of format 2. */
static const char *stored_fingerprint(const Takeover *takeover, int entrant)
{
    const json_t *stored = json_array_get(takeover->players, (size_t)entrant);
    return takeover->settings->entrants[entrant].kind == ENTRANT_ENTRY
               ? json_string_value(json_object_get(stored, "fingerprint"))
               : NULL;
}

static bool lies_unchanged_in(Takeover *takeover, int entrant, const Path *source)
{
    const HandIn *hand_in = &takeover->settings->entrants[entrant].hand_in;
    const char *stored = stored_fingerprint(takeover, entrant);
    Path path;
    Error ignored;
    if (!stored || hand_in->hash.hex[0] ||
        !path_format(&path, &ignored, "%s/%s", source->text, hand_in->file) ||
        access(path.text, F_OK) != 0) {
        return false;
    }
    takeover->found_any = true;
    return strcmp(short_text("%" PRIu64, fingerprint_of(path.text)).text, stored) == 0;
}

static void adopt(Entrant *entrant, const EntryList *entries, int source)
{
    char file[NAME_MAX + 1];
    text_copy_printable(file, sizeof file, entrant->hand_in.file);
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (strcmp(entry->file, file) != 0) {
            continue;
        }
        entrant->hand_in = versions_hand_in(entry, source);
        /* To set it aside would take its games from its foes. */
        if (entry->problem.text[0] && !entrant->untried && !entrant->retired) {
            program_warn("%s retires: %s", entrant->spec.name, entry->problem.text);
            entrant->retired = true;
        }
        return;
    }
}

/* Versions that have retired are looked for too, so that --extend does not take them for new. */
static bool search_source(Takeover *takeover, int source, const Intake *intake, Error *error)
{
    Settings *settings = takeover->settings;
    const Path *path = &settings->sources.items[source];
    EntryList entries = {0};
    bool sound = true;
    takeover->lost_a_source |= access(path->text, F_OK) != 0;
    for (int i = 0; sound && i < settings->entrant_count; i++) {
        if (lies_unchanged_in(takeover, i, path)) {
            sound = entries.count > 0 || entries_take_class(intake, path->text, &entries, error);
            adopt(&settings->entrants[i], &entries, source);
            takeover->adopted_any = true;
        }
    }
    free(entries.items);
    return sound;
}

static void retire_the_others(const Takeover *takeover)
{
    for (int i = 0; i < takeover->settings->entrant_count; i++) {
        Entrant *entrant = &takeover->settings->entrants[i];
        const bool is_listed_only = entrant->untried && entrant->set_aside_reason[0];
        if (stored_fingerprint(takeover, i) && !entrant->hand_in.hash.hex[0] && !entrant->retired &&
            !is_listed_only) {
            program_warn("%s has changed or is gone, and retires", entrant->spec.name);
            entrant->retired = true;
        }
    }
}

static TakeoverStatus take_over(Takeover *takeover, const Intake *intake, bool may_put_off,
                                Error *error)
{
    const Settings *settings = takeover->settings;
    bool needed = false;
    for (int i = 0; i < settings->entrant_count; i++) {
        needed |= stored_fingerprint(takeover, i) != NULL;
    }
    if (!needed) {
        return TAKEOVER_NEEDLESS;
    }
    for (int source = 0; source < (int)settings->sources.count; source++) {
        if (!search_source(takeover, source, intake, error)) {
            return TAKEOVER_FAILED;
        }
    }
    /* If the class's folder is gone, a changed file elsewhere is only a late version. */
    if (may_put_off && !(takeover->lost_a_source ? takeover->adopted_any : takeover->found_any)) {
        return TAKEOVER_PUT_OFF;
    }
    retire_the_others(takeover);
    return TAKEOVER_DONE;
}

TakeoverStatus old_formats_take_over(Settings *settings, const char *path, const Intake *intake,
                                     bool may_put_off, Error *error)
{
    json_t *json = settings_read_json(path, error);
    if (!json) {
        return TAKEOVER_FAILED;
    }
    Takeover takeover = {.settings = settings, .players = json_object_get(json, "players")};
    const TakeoverStatus status = take_over(&takeover, intake, may_put_off, error);
    json_decref(json);
    return status;
}
