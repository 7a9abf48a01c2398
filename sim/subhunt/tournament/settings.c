#include "sim/subhunt/tournament/settings.h"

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

bool entrant_same_student(const Entrant *entrant, const Entrant *other)
{
    return entrant_is_version(entrant) && entrant_is_version(other) &&
           strcmp(entrant->given_name, other->given_name) == 0;
}

static Span bare_name(const char *name)
{
    const Span whole = span_trim(span_of(name));
    const Span rest = whole.data[0] == '\'' ? span_trim(span_after(whole, 1)) : span_of("");
    return rest.length > 0 && strchr("=+-@", rest.data[0]) ? rest : whole;
}

bool entrant_names_match(const char *name, const char *other)
{
    const Span a = bare_name(name);
    const Span b = bare_name(other);
    return a.length == b.length && strncasecmp(a.data, b.data, a.length) == 0;
}

Entrant *settings_find(const Settings *settings, const char *name)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        const bool holds_name =
            !entrant->untried || !(entrant->retired || entrant->set_aside_reason[0]);
        if (holds_name && entrant_names_match(name, entrant->spec.name)) {
            return entrant;
        }
    }
    return NULL;
}

Entrant settings_newcomer(const Settings *settings, EntrantKind kind, const char *given_name)
{
    Entrant entrant = {.kind = kind};
    char *name = entrant.spec.name;
    text_copy_printable(entrant.given_name, BOT_NAME_SIZE, given_name);
    text_copy_printable(name, BOT_NAME_SIZE, given_name);
    for (int copy = 2; settings_find(settings, name); copy++) {
        text_copy_printable(name, BOT_NAME_SIZE - strlen("#9999"), given_name);
        text_append(name, BOT_NAME_SIZE, "#%d", copy);
    }
    return entrant;
}

bool settings_add(Settings *settings, const Entrant *entrant, Error *error)
{
    if (settings->entrant_count == MAX_ENTRANTS) {
        return error_set(error,
                         "a league keeps at most %d versions over its life; start a new one with "
                         "another --out or --label",
                         MAX_ENTRANTS);
    }
    if (!array_reserve(&settings->entrants, &settings->entrant_capacity,
                       (size_t)settings->entrant_count + 1, sizeof *entrant)) {
        return error_out_of_memory(error);
    }
    settings->entrants[settings->entrant_count++] = *entrant;
    return true;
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

const Entrant *settings_same_as(const Settings *settings, int entrant)
{
    const Entrant *copy = &settings->entrants[entrant];
    for (int i = 0; i < entrant; i++) {
        const Entrant *other = &settings->entrants[i];
        if (digest_equals(&other->hand_in.contents, &copy->hand_in.contents)) {
            return strcmp(other->given_name, copy->given_name) != 0 ? other : NULL;
        }
    }
    return NULL;
}

static void pack_list(Buffer *flat, const void *items, size_t count, size_t item_size)
{
    if (count > 0) {
        buffer_append(flat, items, count * item_size);
    }
}

/* The lists follow in the order of their alignment, the strictest first. */
void settings_pack(const Settings *settings, Buffer *flat)
{
    buffer_append(flat, settings, sizeof *settings);
    pack_list(flat, settings->secret_seeds.items, settings->secret_seeds.count, sizeof(SecretSeed));
    pack_list(flat, settings->entrants, (size_t)settings->entrant_count, sizeof(Entrant));
    pack_list(flat, settings->sources.items, settings->sources.count, sizeof(Path));
}

Settings settings_unpack(const void *flat)
{
    const Settings *packed = flat;
    Settings settings = *packed;
    settings.secret_seeds.items = (void *)(packed + 1);
    settings.entrants = (void *)(settings.secret_seeds.items + settings.secret_seeds.count);
    settings.sources.items = (void *)(settings.entrants + settings.entrant_count);
    return settings;
}

void settings_free(Settings *settings)
{
    free(settings->secret_seeds.items);
    free(settings->sources.items);
    free(settings->entrants);
}
