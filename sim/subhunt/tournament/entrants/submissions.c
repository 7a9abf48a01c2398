#include "sim/subhunt/tournament/entrants/submissions.h"

#include "bots/entries.h"
#include "os/program.h"
#include "sim/subhunt/tournament/entrants/entry_folders.h"

#include <string.h>

typedef struct {
    Settings *settings;
    int folder;                 /* the one that is being read, from 1 */
    int found_in[MAX_ENTRANTS]; /* by entrant; 0 while it has not been found */
} SubmissionScan;

static bool enter(SubmissionScan *scan, Entrant *entrant, const Entry *found, Error *error)
{
    const BotSpec named = entrant->spec;
    bot_spec_set_entry(&entrant->spec, named.name, found->path.text);
    entrant->fingerprint = found->fingerprint;
    entrant->untried = true;
    const Entrant *added = settings_add(scan->settings, entrant, error);
    if (added) {
        scan->found_in[added - scan->settings->entrants] = scan->folder;
    }
    return added != NULL;
}

static bool turn_away(SubmissionScan *scan, const Entry *found, const Entrant *holder, Error *error)
{
    Entrant entrant = {.kind = ENTRANT_ENTRY};
    text_copy_printable(entrant.spec.name, BOT_NAME_SIZE, found->name);
    text_copy_printable(entrant.given_name, BOT_NAME_SIZE, found->name);
    Error why;
    error_set(&why, "the name of %s is taken by %s", basename(found->path.text),
              holder->kind == ENTRANT_ENTRY    ? basename(holder->spec.command)
              : holder->kind == ENTRANT_PLAYER ? "a built-in player"
                                               : "a --bot");
    text_copy_printable(entrant.absence, ABSENCE_SIZE, why.text);
    return enter(scan, &entrant, found, error);
}

/* The version of it that has played, be it the current one or one that has retired. */
static Entrant *find_version(Settings *settings, const Entry *found)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (entrant->kind == ENTRANT_ENTRY && !entrant->untried &&
            entrant->fingerprint == found->fingerprint &&
            span_is(span_of(found->name), entrant->given_name)) {
            return entrant;
        }
    }
    return NULL;
}

/* `same` is the version that `found` is, or NULL. Only an older one is hidden without a word. */
static void hide(const Entry *found, Entrant *same, const Entrant *hider)
{
    if (!same || same > hider) {
        program_warn("%s is left out: %s, in a later folder, hides it", found->path.text,
                     hider->spec.command);
    }
    /* Its folder is known by it, should that move. */
    if (same && same != hider) {
        span_copy(span_of(found->path.text), same->spec.command, BOT_COMMAND_SIZE);
    }
}

static bool take_entry(SubmissionScan *scan, const Entry *found, Error *error)
{
    Settings *settings = scan->settings;
    Entrant *known = settings_find_current(settings, ENTRANT_ENTRY, found->name);
    const int found_in = known ? scan->found_in[known - settings->entrants] : 0;
    Entrant *same = find_version(settings, found);
    if (found_in == scan->folder) {
        return turn_away(scan, found, known, error);
    }
    if (found_in != 0) {
        hide(found, same, known);
        return true;
    }
    const Entrant *holder = settings_find(settings, found->name);
    if (known) {
        known->retired = true;
    } else if (holder && !holder->retired) {
        return turn_away(scan, found, holder, error);
    }
    if (same) {
        scan->found_in[same - settings->entrants] = scan->folder;
        same->retired = false;
        span_copy(span_of(found->path.text), same->spec.command, BOT_COMMAND_SIZE);
        text_copy_printable(same->absence, ABSENCE_SIZE, found->problem.text);
        return true;
    }
    Entrant entrant = settings_newcomer(settings, ENTRANT_ENTRY, found->name);
    text_copy_printable(entrant.absence, ABSENCE_SIZE, found->problem.text);
    return enter(scan, &entrant, found, error);
}

/* Who gets a name that several files have. "bot" may lie beside "bot.c". */
typedef enum { CLAIM_HELD, CLAIM_SOUND, CLAIM_FLAWED } NameClaim;

static NameClaim claim_of(Settings *settings, Entry *found)
{
    const Entrant *known = settings_find_current(settings, ENTRANT_ENTRY, found->name);
    if (!known || strcmp(basename(known->spec.command), basename(found->path.text)) != 0) {
        return found->problem.text[0] ? CLAIM_FLAWED : CLAIM_SOUND;
    }
    /* Its only problem may be that a newcomer with its name came first in the folder. */
    if (found->problem.text[0]) {
        const Path path = found->path;
        entry_read(path.text, found);
    }
    return CLAIM_HELD;
}

/* `given` is the folder of this command line, or NULL. Only that one may not be empty. */
static bool read_folder(SubmissionScan *scan, const char *folder, const char *given, Error *error)
{
    EntryList entries = {0};
    bool sound =
        entries_read(folder, scan->settings->out.text, &entries, error) &&
        (!given || !file_is_same(folder, given) || entries_check_any(&entries, folder, error));
    NameClaim claims[ENTRY_LIMIT];
    for (size_t i = 0; i < entries.count; i++) {
        claims[i] = claim_of(scan->settings, &entries.items[i]);
    }
    for (NameClaim claim = CLAIM_HELD; claim <= CLAIM_FLAWED; claim++) {
        for (size_t i = 0; sound && i < entries.count; i++) {
            sound = claims[i] != claim || take_entry(scan, &entries.items[i], error);
        }
    }
    free(entries.items);
    return sound;
}

bool submissions_read(Settings *settings, const char *folder, Error *error)
{
    if (folder && !entry_folders_add(settings, folder, error)) {
        return false;
    }
    /* Those that never started have nothing to keep, and enter afresh. */
    for (int i = 0; i < settings->entrant_count; i++) {
        settings->entrants[i].retired |= settings->entrants[i].untried;
    }
    SubmissionScan scan = {.settings = settings};
    for (scan.folder = 1; scan.folder <= settings->entry_folder_count; scan.folder++) {
        const Path *each = &settings->entry_folders[scan.folder - 1];
        if (entry_folder_is_gone(each)
                ? !entry_folder_may_be_gone(settings, each, folder != NULL, error)
                : !read_folder(&scan, each->text, folder, error)) {
            return false;
        }
    }
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        entrant->retired |= entrant->kind == ENTRANT_ENTRY && scan.found_in[i] == 0;
    }
    return true;
}
