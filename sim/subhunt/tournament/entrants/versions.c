#include "sim/subhunt/tournament/entrants/versions.h"

#include "report/gradebook.h"

#include <string.h>

/* An entry on its way into the settings. */
typedef struct {
    Settings *settings;
    const Entry *entry;
    int source;
    Buffer *news;
} Arrival;

HandIn versions_hand_in(const Entry *entry, int source)
{
    HandIn hand_in = {.late = entry->late,
                      .hash = entry->hash,
                      .contents = entry->contents,
                      .build_errors = entry->build_errors,
                      .source = source};
    memcpy(hand_in.student, entry->student, sizeof hand_in.student);
    memcpy(hand_in.id, entry->id, sizeof hand_in.id);
    memcpy(hand_in.submission, entry->submission, sizeof hand_in.submission);
    memcpy(hand_in.file, entry->file, sizeof hand_in.file);
    return hand_in;
}

/* How well an entrant fits the student of an entry, from the worst to the best. */
typedef enum { FIT_NONE, FIT_NAME, FIT_NAME_AND_CONTENTS, FIT_ID } StudentFit;

static StudentFit fit_of(const Entrant *entrant, const Entry *entry)
{
    const HandIn *known = &entrant->hand_in;
    if (!entrant_is_version(entrant)) {
        return FIT_NONE;
    }
    if (entry->id[0] && known->id[0]) {
        const bool same = strcmp(entry->id, known->id) == 0 &&
                          (entrant_names_match(entry->student, known->student) ||
                           gradebook_same_site(entry->submission, known->submission));
        return same ? FIT_ID : FIT_NONE;
    }
    /* The name "Ann (1001)" is how an entry without an id says which of two it is. */
    if (!entrant_names_match(entry->spec.name, entrant->given_name) &&
        !(known->id[0] && entrant_names_match(entry->spec.name, known->student))) {
        return FIT_NONE;
    }
    return digest_equals(&entry->hash, &known->hash) ? FIT_NAME_AND_CONTENTS : FIT_NAME;
}

/* The latest version of the entry's student, or NULL for a newcomer. `unclear` says whether another
 * student fits as well. */
static Entrant *find_latest(const Arrival *arrival, bool *unclear)
{
    const Settings *settings = arrival->settings;
    const Entrant *found = NULL;
    StudentFit best = FIT_NONE;
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        const StudentFit fit = fit_of(entrant, arrival->entry);
        if (fit > best) {
            best = fit;
            found = entrant;
            *unclear = false;
        } else if (found && fit == best && !entrant_same_student(entrant, found)) {
            *unclear = true;
        }
    }
    Entrant *latest = NULL;
    for (int i = 0; found && i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (entrant_same_student(entrant, found) && (!latest || latest->retired)) {
            latest = entrant;
        }
    }
    /* An early version without an id does not open a student to everybody of that name. */
    const bool has_other_id = latest && latest->hand_in.id[0] && arrival->entry->id[0] &&
                              strcmp(latest->hand_in.id, arrival->entry->id) != 0;
    return has_other_id ? NULL : latest;
}

/* The version of that student which has the entry's contents, or NULL. */
static Entrant *find_same(const Arrival *arrival, const Entrant *latest)
{
    for (int i = 0; i < arrival->settings->entrant_count; i++) {
        Entrant *entrant = &arrival->settings->entrants[i];
        if (entrant_same_student(entrant, latest) &&
            strcmp(entrant->hand_in.hash.hex, arrival->entry->hash.hex) == 0) {
            return entrant;
        }
    }
    return NULL;
}

static Entrant entrant_of(const Arrival *arrival, const char *given_name)
{
    Entrant entrant = settings_newcomer(arrival->settings, ENTRANT_ENTRY, given_name);
    entrant.hand_in = versions_hand_in(arrival->entry, arrival->source);
    entrant.spec.files = arrival->entry->spec.files;
    memcpy(entrant.spec.command, arrival->entry->spec.command, BOT_COMMAND_SIZE);
    entrant.untried = true;
    text_copy_printable(entrant.set_aside_reason, REASON_SIZE, arrival->entry->problem.text);
    return entrant;
}

/* It is listed as set aside for as long as its source holds it. */
static bool turn_away(const Arrival *arrival, const char *reason, Error *error)
{
    Settings *settings = arrival->settings;
    const char *name = arrival->entry->spec.name;
    Entrant entrant = entrant_of(arrival, name);
    entrant.hand_in.turned_away = true;
    text_copy_printable(entrant.spec.name, BOT_NAME_SIZE, name);
    text_copy_printable(entrant.set_aside_reason, REASON_SIZE, reason);
    for (int i = 0; i < settings->entrant_count; i++) {
        const HandIn *earlier = &settings->entrants[i].hand_in;
        if (earlier->turned_away && strcmp(earlier->file, entrant.hand_in.file) == 0) {
            settings->entrants[i] = entrant;
            return true;
        }
    }
    buffer_print(arrival->news, "%s is set aside: %s\n", name, reason);
    return settings_add(settings, &entrant, error);
}

/* The student, player or --bot that has this name, or NULL. A student keeps it even while set
 * aside. */
static const Entrant *find_holder(const Settings *settings, const char *name)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        if (entrant_is_version(entrant) && entrant_names_match(name, entrant->given_name)) {
            return entrant;
        }
    }
    return settings_find(settings, name);
}

static bool add_student(const Arrival *arrival, Error *error)
{
    const Entry *entry = arrival->entry;
    char name[BOT_NAME_SIZE];
    text_copy_printable(name, sizeof name, entry->spec.name);
    if (entry->id[0] && find_holder(arrival->settings, name)) {
        text_copy_printable(name, sizeof name - strlen(" ()") - strlen(entry->id), entry->student);
        text_append(name, sizeof name, " (%s)", entry->id);
    }
    const Entrant *holder = find_holder(arrival->settings, name);
    if (holder) {
        static const char *const holders[] = {[ENTRANT_PLAYER] = "a built-in player",
                                              [ENTRANT_COMMAND] = "a --bot",
                                              [ENTRANT_ENTRY] = "another entry"};
        return turn_away(arrival, short_text("its name is taken by %s", holders[holder->kind]).text,
                         error);
    }
    const Entrant entrant = entrant_of(arrival, name);
    buffer_print(arrival->news, "%s is new\n", name);
    return settings_add(arrival->settings, &entrant, error);
}

/* The name under an id may change, and with it the folder that takes the student's feedback. */
static void copy_student(HandIn *to, const HandIn *from)
{
    memcpy(to->student, from->student, sizeof to->student);
    memcpy(to->id, from->id, sizeof to->id);
    memcpy(to->submission, from->submission, sizeof to->submission);
}

/* A version without an id inherits the student's. */
static Entrant successor_of(const Arrival *arrival, const Entrant *latest)
{
    Entrant entrant = entrant_of(arrival, latest->given_name);
    if (!entrant.hand_in.id[0]) {
        copy_student(&entrant.hand_in, &latest->hand_in);
    }
    return entrant;
}

static bool add_version(const Arrival *arrival, Entrant *latest, Error *error)
{
    const bool played = !latest->untried && !latest->retired;
    latest->retired = true;
    const Entrant entrant = successor_of(arrival, latest);
    buffer_print(arrival->news, "%s is a new version", entrant.spec.name);
    buffer_print(arrival->news, played ? ", and %s retires\n" : "\n", latest->spec.name);
    return settings_add(arrival->settings, &entrant, error);
}

static bool take_entry(const Arrival *arrival, Error *error)
{
    const Entry *entry = arrival->entry;
    bool unclear = false;
    Entrant *latest = find_latest(arrival, &unclear);
    if (!latest) {
        return add_student(arrival, error);
    }
    if (unclear) {
        return turn_away(arrival,
                         "two students have its name; add the id to it, as in 'Ann (1001)'", error);
    }
    Entrant *same = find_same(arrival, latest);
    if (same && entry->id[0] && (same == latest || !latest->hand_in.id[0])) {
        const HandIn arrived = versions_hand_in(entry, arrival->source);
        copy_student(&latest->hand_in, &arrived);
    }
    if (same == latest && same->untried && !same->retired) {
        /* It has never started. What stopped it may have been mended on this machine. */
        same->retired = true;
        *same = successor_of(arrival, latest);
    } else if (!entry->hash.hex[0]) {
        buffer_print(arrival->news, "%s is left out: %s\n", entry->file, entry->problem.text);
    } else if (!same) {
        return add_version(arrival, latest, error);
    } else if (same->retired) {
        buffer_print(arrival->news,
                     "%s is a version of %s that has retired, and changes nothing; to let it play "
                     "again, change any of its files, if only by a blank line, and --extend\n",
                     entry->file, same->given_name);
    }
    return true;
}

static bool is_playing(const Settings *settings, const Entry *entry)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        if (!entrant->retired && !entrant->untried && fit_of(entrant, entry) != FIT_NONE &&
            digest_equals(&entrant->hand_in.hash, &entry->hash)) {
            return true;
        }
    }
    return false;
}

/* Of the entries of one list that have this name: the one that plays already, or else the first
 * without a problem, or else the first. */
static const Entry *owner_of_name(const Settings *settings, const EntryList *entries,
                                  const Entry *named)
{
    const Entry *owner = named;
    for (size_t i = entries->count; i-- > 0;) {
        const Entry *entry = &entries->items[i];
        if (!entrant_names_match(entry->spec.name, named->spec.name)) {
            continue;
        }
        if (is_playing(settings, entry)) {
            return entry;
        }
        owner = !entry->problem.text[0] || owner->problem.text[0] ? entry : owner;
    }
    return owner;
}

bool versions_take(Settings *settings, const EntryList *entries, int source, Buffer *news,
                   Error *error)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        entrant->retired |= entrant->hand_in.turned_away && entrant->hand_in.source == source;
    }
    bool sound = true;
    for (size_t i = 0; sound && i < entries->count; i++) {
        const Arrival arrival = {settings, &entries->items[i], source, news};
        const Entry *owner = owner_of_name(settings, entries, arrival.entry);
        sound = owner == arrival.entry
                    ? take_entry(&arrival, error)
                    : turn_away(&arrival, short_text("its name is taken by %s", owner->file).text,
                                error);
    }
    return sound;
}
