#include "sim/subhunt/tournament/settings.h"

#include "bots/entries.h"
#include "subhunt/roster.h"

#include <string.h>

const Player *entrant_player(const Entrant *entrant, Error *error)
{
    const Player *player = roster_find(span_of(entrant->given_name), error);
    if (!player) {
        error_set(error, "these games were played by %s, which is not a player of this program",
                  entrant->given_name);
    } else if (player->version != entrant->version) {
        error_set(error,
                  "these games were played by version %d of %s, but this program has version %d, "
                  "which would play other games",
                  entrant->version, player->name, player->version);
        return NULL;
    }
    return player;
}

bool entrant_check_unchanged(const Entrant *entrant, Error *error)
{
    uint64_t fingerprint = 0;
    if (!entry_fingerprint(entrant->spec.command, &fingerprint, error)) {
        return error_set(error,
                         "%s; --extend retires an entry that is gone, and with --bots follows a "
                         "folder that has moved",
                         error->text);
    }
    return fingerprint == entrant->fingerprint ||
           error_set(error, "%s has changed since it entered; --extend enters it anew",
                     entrant->spec.command);
}

/* CSV puts an apostrophe before what a spreadsheet would take for a formula. */
static const char *without_guard(const char *name)
{
    return name + (name[0] == '\'' && name[1] && strchr("=+-@", name[1]));
}

static bool names_clash(const char *name, const char *other)
{
    return span_is(span_of(without_guard(name)), without_guard(other));
}

Entrant *settings_find(Settings *settings, const char *name)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        const bool holds_name = !entrant->untried || !(entrant->retired || entrant->absence[0]);
        if (holds_name && names_clash(name, entrant->spec.name)) {
            return entrant;
        }
    }
    return NULL;
}

Entrant *settings_find_current(Settings *settings, EntrantKind kind, const char *given_name)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (entrant->kind == kind && !entrant->retired &&
            !(entrant->untried && entrant->absence[0]) &&
            names_clash(given_name, entrant->given_name)) {
            return entrant;
        }
    }
    return NULL;
}

Entrant settings_newcomer(Settings *settings, EntrantKind kind, const char *given_name)
{
    Entrant entrant = {.kind = kind};
    char *name = entrant.spec.name;
    text_copy_printable(entrant.given_name, BOT_NAME_SIZE, given_name);
    text_copy_printable(name, BOT_NAME_SIZE, given_name);
    for (int copy = 2; settings_find(settings, name); copy++) {
        text_copy_printable(name, BOT_NAME_SIZE - strlen("#999"), given_name);
        text_append(name, BOT_NAME_SIZE, "#%d", copy);
    }
    return entrant;
}

static bool is_vacant_for(const Entrant *place, const Entrant *entrant)
{
    return entrant->kind == ENTRANT_ENTRY && place->untried && place->retired &&
           strcmp(place->spec.name, entrant->spec.name) == 0;
}

Entrant *settings_add(Settings *settings, const Entrant *entrant, Error *error)
{
    int place = 0;
    while (place < settings->entrant_count && !is_vacant_for(&settings->entrants[place], entrant)) {
        place++;
    }
    if (place == MAX_ENTRANTS) {
        error_set(error, "at most %d players and bots can take part, with those that have retired",
                  MAX_ENTRANTS);
        return NULL;
    }
    settings->entrant_count = MAX(settings->entrant_count, place + 1);
    settings->entrants[place] = *entrant;
    return &settings->entrants[place];
}

size_t settings_size(const Settings *settings)
{
    return offsetof(Settings, entrants) + (size_t)settings->entrant_count * sizeof(Entrant);
}

bool settings_have(const Settings *settings, EntrantKind kind)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        if (settings->entrants[i].kind == kind) {
            return true;
        }
    }
    return false;
}

bool settings_have_bots(const Settings *settings)
{
    return settings_have(settings, ENTRANT_COMMAND) || settings_have(settings, ENTRANT_ENTRY);
}

bool settings_sandbox(const Settings *settings, int entrant)
{
    const EntrantKind kind = settings->entrants[entrant].kind;
    return kind != ENTRANT_PLAYER &&
           confinement_has_sandbox(settings->confinement, kind == ENTRANT_ENTRY);
}

static bool runs_the_gauntlet(const Settings *settings, int index)
{
    const Entrant *first = &settings->entrants[0];
    return index == 0 ||
           (first->retired && strcmp(settings->entrants[index].given_name, first->given_name) == 0);
}

bool settings_pair_meets(const Settings *settings, int a, int b)
{
    return !settings->gauntlet || runs_the_gauntlet(settings, a) || runs_the_gauntlet(settings, b);
}

void settings_start_match(const Settings *settings, int64_t index, Match *match)
{
    match_start(match, settings->rules, rng_derive(settings->seed, (uint64_t)index));
}
