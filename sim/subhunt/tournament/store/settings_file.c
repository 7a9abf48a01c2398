#include "sim/subhunt/tournament/store/settings_file.h"

#include "base/number.h"

#include <float.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A path need not be UTF-8, and is then a list of its bytes. */
static json_t *path_to_json(const char *path)
{
    json_t *json = json_string(path);
    if (!json) {
        json = json_array();
        for (; *path; path++) {
            json_array_append_new(json, json_integer((unsigned char)*path));
        }
    }
    return json;
}

/* A key that would hold its default is left out. */
static json_t *entrant_to_json(const Entrant *entrant)
{
    const BotSpec *spec = &entrant->spec;
    const char *given_name =
        strcmp(entrant->given_name, spec->name) != 0 ? entrant->given_name : NULL;
    json_t *retired = entrant->retired ? json_true() : NULL;
    if (entrant->kind == ENTRANT_PLAYER) {
        return json_pack("{s:s, s:s, s:i}", "name", spec->name, "player", entrant->given_name,
                         "version", entrant->version);
    }
    if (entrant->kind == ENTRANT_COMMAND) {
        return json_pack("{s:s, s:s*, s:s, s:o*, s:o*}", "name", spec->name, "given-name",
                         given_name, "command", spec->command, "folder",
                         entrant->folder.text[0] ? path_to_json(entrant->folder.text) : NULL,
                         "retired", retired);
    }
    return json_pack("{s:s, s:s*, s:o, s:o, s:o*, s:o*, s:s*}", "name", spec->name, "given-name",
                     given_name, "entry", path_to_json(spec->command), "fingerprint",
                     json_sprintf("%" PRIu64, entrant->fingerprint), "retired", retired, "untried",
                     entrant->untried ? json_true() : NULL, "absent",
                     entrant->absence[0] ? entrant->absence : NULL);
}

static json_t *entrants_to_json(const Settings *settings)
{
    json_t *list = json_array();
    for (int i = 0; i < settings->entrant_count; i++) {
        if (json_array_append_new(list, entrant_to_json(&settings->entrants[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

/* The keys are the names of the options. */
static json_t *to_json(const Settings *settings, Error *error)
{
    json_t *sprt = settings->has_sprt
                       ? json_pack("[f, f]", settings->sprt.elo0, settings->sprt.elo1)
                       : json_null();
    json_t *json =
        json_pack("{s:i, s:I, s:I, s:i, s:i, s:i, s:i, s:o, s:b, s:o}", "format", settings->format,
                  "seed", (json_int_t)settings->seed, "games", (json_int_t)settings->games_per_pair,
                  "size", settings->rules.size, "win", settings->rules.win, "move-time",
                  settings->times.move_ms, "start-time", settings->times.start_ms, "sprt", sprt,
                  "gauntlet", settings->gauntlet, "players", entrants_to_json(settings));
    if (!json) {
        error_set(error, "the settings cannot be stored: a bot's command must be UTF-8");
    }
    return json;
}

/* Where and how the bots run, which may change while a tournament goes on. */
static void add_surroundings(json_t *json, const Settings *settings)
{
    Path folder = settings->folder;
    if (settings_have(settings, ENTRANT_COMMAND) &&
        (folder.text[0] || getcwd(folder.text, sizeof folder.text))) {
        json_object_set_new(json, "folder", path_to_json(folder.text));
    }
    if (settings->entry_folder_count > 0) {
        json_t *folders = json_array();
        for (int i = 0; i < settings->entry_folder_count; i++) {
            json_array_append_new(folders, path_to_json(settings->entry_folders[i].text));
        }
        json_object_set_new(json, "bots", folders);
    }
    const Confinement confinement = settings->confinement;
    if (confinement.sandbox != SANDBOX_DEFAULT) {
        json_object_set_new(json, "sandbox", json_boolean(confinement.sandbox == SANDBOX_ON));
    }
    if (confinement.memory_mib > 0) {
        json_object_set_new(json, "bot-memory", json_integer(confinement.memory_mib));
    }
}

bool settings_to_text(const Settings *settings, Buffer *text, Error *error)
{
    json_t *json = to_json(settings, error);
    if (!json) {
        return false;
    }
    add_surroundings(json, settings);
    /* Unlike a report, it keeps every digit of a number. */
    char *dump = json_dumps(json, JSON_INDENT(2));
    json_decref(json);
    if (!dump) {
        return error_out_of_memory(error);
    }
    buffer_print(text, "%s\n", dump);
    free(dump);
    return !text->failed || error_out_of_memory(error);
}

/* Each of these readers says in `error` which key is wrong, and what it should hold. */
static bool read_int64(const json_t *json, const char *key, int64_t min, int64_t max,
                       int64_t *value, Error *error)
{
    const json_t *item = json_object_get(json, key);
    *value = json_integer_value(item);
    return (json_is_integer(item) && *value >= min && *value <= max) ||
           error_set(error, "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, key, min,
                     max);
}

static bool read_int(const json_t *json, const char *key, int min, int max, int *value,
                     Error *error)
{
    int64_t wide = 0;
    const bool sound = read_int64(json, key, min, max, &wide, error);
    *value = (int)wide;
    return sound;
}

static bool read_path(const json_t *item, const char *key, Path *path, Error *error)
{
    const size_t bytes = json_array_size(item);
    *path = (Path){""};
    if (json_is_string(item)) {
        span_copy(span_of(json_string_value(item)), path->text, sizeof path->text);
    }
    for (size_t i = 0; bytes < sizeof path->text && i < bytes; i++) {
        path->text[i] = (char)json_integer_value(json_array_get(item, i));
    }
    return path->text[0] == '/' ||
           error_set(error, "\"%s\" must be a path that starts with /", key);
}

/* The key is optional. */
static bool read_folder(const json_t *json, Path *folder, Error *error)
{
    const json_t *item = json_object_get(json, "folder");
    return !item || read_path(item, "folder", folder, error);
}

static const char *text_at(const json_t *json, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : otherwise;
}

static bool read_entry(const json_t *json, const char *name, Entrant *entrant, Error *error)
{
    Path path;
    entrant->untried = json_is_true(json_object_get(json, "untried"));
    text_copy_printable(entrant->absence, ABSENCE_SIZE, text_at(json, "absent", ""));
    if (number_parse_uint64(span_of(text_at(json, "fingerprint", "")), &entrant->fingerprint) !=
        NUMBER_OK) {
        return error_set(error, "\"fingerprint\" must be a string of digits");
    }
    const bool sound = read_path(json_object_get(json, "entry"), "entry", &path, error);
    bot_spec_set_entry(&entrant->spec, name, path.text);
    return sound;
}

static bool read_entrant(const json_t *json, Entrant *entrant, Error *error)
{
    const char *name = text_at(json, "name", NULL);
    const char *command = text_at(json, "command", NULL);
    const char *player = text_at(json, "player", "");
    if (!name) {
        return error_set(error, "\"name\" must be a string");
    }
    *entrant = (Entrant){.retired = json_is_true(json_object_get(json, "retired"))};
    text_copy_printable(entrant->given_name, BOT_NAME_SIZE, text_at(json, "given-name", name));
    if (json_object_get(json, "entry")) {
        entrant->kind = ENTRANT_ENTRY;
        return read_entry(json, name, entrant, error);
    }
    if (command) {
        entrant->kind = ENTRANT_COMMAND;
        return bot_spec_set(&entrant->spec, span_of(name), command, error) &&
               read_folder(json, &entrant->folder, error);
    }
    if (!player[0]) {
        return error_set(error, "\"command\" or \"player\" must be a string that is not empty");
    }
    text_copy_printable(entrant->spec.name, BOT_NAME_SIZE, name);
    text_copy_printable(entrant->given_name, BOT_NAME_SIZE, player);
    return read_int(json, "version", 0, INT_MAX, &entrant->version, error);
}

static bool read_entrants(const json_t *json, Settings *settings, Error *error)
{
    const json_t *players = json_object_get(json, "players");
    const size_t count = json_array_size(players);
    if (count < 2 || count > MAX_ENTRANTS) {
        return error_set(error, "\"players\" must be a list of 2 to %d", MAX_ENTRANTS);
    }
    settings->entrant_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        if (!read_entrant(json_array_get(players, i), &settings->entrants[i], error)) {
            return error_set(error, "entry %zu of \"players\": %s", i + 1, error->text);
        }
        const Entrant *entrant = &settings->entrants[i];
        if (settings->format == FORMAT_ROUNDS &&
            (entrant->retired || entrant->kind == ENTRANT_ENTRY)) {
            return error_set(error, "entry %zu of \"players\" needs format %d", i + 1,
                             FORMAT_LEAGUE);
        }
    }
    const json_t *gauntlet = json_object_get(json, "gauntlet");
    settings->gauntlet = json_is_true(gauntlet);
    return json_is_boolean(gauntlet) || error_set(error, "\"gauntlet\" must be true or false");
}

static bool read_sprt(const json_t *json, Settings *settings, Error *error)
{
    json_t *bounds = json_object_get(json, "sprt");
    Sprt *sprt = &settings->sprt;
    settings->has_sprt = !json_is_null(bounds);
    return !settings->has_sprt ||
           (json_unpack(bounds, "[F, F]", &sprt->elo0, &sprt->elo1) == 0 &&
            settings->entrant_count == 2 && sprt->elo0 < sprt->elo1 &&
            fmax(-sprt->elo0, sprt->elo1) <= MAX_SPRT_ELO) ||
           error_set(error,
                     "\"sprt\" must be null, or for two players two Elo values from %g to %g, the "
                     "lower first",
                     -MAX_SPRT_ELO, MAX_SPRT_ELO);
}

/* These keys are optional. */
static bool read_surroundings(const json_t *json, Settings *settings, Error *error)
{
    const json_t *folders = json_object_get(json, "bots");
    if ((folders && !json_is_array(folders)) || json_array_size(folders) > MAX_ENTRY_FOLDERS) {
        return error_set(error, "\"bots\" must be a list of up to %d paths", MAX_ENTRY_FOLDERS);
    }
    settings->entry_folder_count = (int)json_array_size(folders);
    for (size_t i = 0; i < json_array_size(folders); i++) {
        if (!read_path(json_array_get(folders, i), "bots", &settings->entry_folders[i], error)) {
            return false;
        }
    }
    const json_t *sandbox = json_object_get(json, "sandbox");
    if (sandbox && !json_is_boolean(sandbox)) {
        return error_set(error, "\"sandbox\" must be true or false");
    }
    if (sandbox) {
        settings->confinement.sandbox = json_is_true(sandbox) ? SANDBOX_ON : SANDBOX_OFF;
    }
    return read_folder(json, &settings->folder, error) &&
           (!json_object_get(json, "bot-memory") ||
            read_int(json, "bot-memory", BOT_MIN_MEMORY_MIB, BOT_MAX_MEMORY_MIB,
                     &settings->confinement.memory_mib, error));
}

static bool from_json(const json_t *json, Settings *settings, Error *error)
{
    SubhuntRules *rules = &settings->rules;
    BotTimes *times = &settings->times;
    int64_t seed = 0;
    int format = 0;
    const bool known = read_int(json, "format", FORMAT_ROUNDS, FORMAT_LEAGUE, &format, error);
    settings->format = (TournamentFormat)format;
    const bool sound =
        known && read_int64(json, "seed", 0, INT64_MAX, &seed, error) &&
        read_int64(json, "games", 1, MAX_GAMES_PER_PAIR, &settings->games_per_pair, error) &&
        read_int(json, "size", SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE, &rules->size, error) &&
        read_int(json, "win", SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN, &rules->win, error) &&
        read_int(json, "move-time", 1, BOT_MAX_MS, &times->move_ms, error) &&
        read_int(json, "start-time", 1, BOT_MAX_MS, &times->start_ms, error) &&
        read_entrants(json, settings, error) && read_sprt(json, settings, error) &&
        read_surroundings(json, settings, error);
    settings->seed = (uint64_t)seed;
    return sound;
}

bool settings_load(Settings *settings, const char *path, Error *error)
{
    Buffer text = {0};
    if (!file_read(path, &text, error)) {
        buffer_free(&text);
        return error_set(error, "there is no tournament to open: %s", error->text);
    }
    json_error_t syntax;
    const Span contents = span_skip_bom(buffer_span(&text));
    json_t *json = json_loadb(contents.data, contents.length, 0, &syntax);
    buffer_free(&text);
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    memset(settings, 0, offsetof(Settings, entrants));
    settings->rules.turn_limit = SUBHUNT_TOURNAMENT_TURN_LIMIT;

    bool loaded = false;
    if (!json) {
        error_set(error, "%s: line %d: %s", path, syntax.line, syntax.text);
    } else if (format > FORMAT_LEAGUE) {
        error_set(error, "%s has format %lld, and this program reads up to %d; use a newer hunch",
                  path, format, FORMAT_LEAGUE);
    } else {
        loaded = from_json(json, settings, error) ||
                 error_set(error, "%s does not hold the settings of a tournament: %s", path,
                           error->text);
    }
    json_decref(json);
    return loaded;
}

/* "mine (a bot), classic, random" */
static ShortText list_entrants(const Settings *settings)
{
    char whole[2 * sizeof(ShortText)] = "";
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        text_append(whole, sizeof whole, "%s%s%s", i > 0 ? ", " : "", entrant->spec.name,
                    entrant_is_bot(entrant) ? " (a bot)" : "");
    }
    ShortText list;
    text_copy_printable(list.text, sizeof list.text, whole);
    return list;
}

/* For entrants that differ. Returns false. */
static bool explain_entrants(const Settings *stored, const Settings *wanted, Error *error)
{
    if (stored->format == FORMAT_LEAGUE && wanted->entrant_count > stored->entrant_count) {
        return error_set(error, "%s is new to this tournament or has changed, and needs --extend",
                         wanted->entrants[stored->entrant_count].given_name);
    }
    for (int i = 0; i < MIN(stored->entrant_count, wanted->entrant_count); i++) {
        const BotSpec *before = &stored->entrants[i].spec;
        const BotSpec *now = &wanted->entrants[i].spec;
        if (strcmp(before->name, now->name) == 0 && before->command[0] && now->command[0] &&
            strcmp(before->command, now->command) != 0) {
            return error_set(error,
                             "cannot resume with different settings: the bot %s was '%.300s', and "
                             "is now '%.300s'",
                             now->name, before->command, now->command);
        }
    }
    return error_set(error,
                     "cannot resume with different settings: the players were %s; they are now %s",
                     list_entrants(stored).text, list_entrants(wanted).text);
}

static bool values_agree(const char *key, const json_t *stored, const json_t *wanted, Error *error)
{
    if (json_equal(stored, wanted)) {
        return true;
    }
    char *before = json_dumps(stored, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    char *now = json_dumps(wanted, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    error_set(error, "cannot resume with different settings: --%s was %.320s, and is now %.320s",
              key, before ? before : "?", now ? now : "?");
    free(before);
    free(now);
    return false;
}

static bool may_grow(const char *key)
{
    return strcmp(key, "format") == 0 || strcmp(key, "games") == 0 || strcmp(key, "players") == 0;
}

static bool keys_agree(const Settings *stored, const Settings *wanted, bool growing, Error *error)
{
    json_t *before = to_json(stored, error);
    json_t *now = to_json(wanted, error);
    bool agree = before && now;
    for (void *at = json_object_iter(before); agree && at; at = json_object_iter_next(before, at)) {
        const char *key = json_object_iter_key(at);
        agree = (growing && may_grow(key)) ||
                values_agree(key, json_object_iter_value(at), json_object_get(now, key), error) ||
                (strcmp(key, "players") == 0 && explain_entrants(stored, wanted, error));
    }
    json_decref(before);
    json_decref(now);
    return agree;
}

bool settings_agree(const Settings *stored, const Settings *wanted, Error *error)
{
    return keys_agree(stored, wanted, false, error);
}

bool settings_extend(const Settings *stored, const Settings *wanted, Error *error)
{
    if (wanted->games_per_pair < stored->games_per_pair) {
        return error_set(error, "--games was %" PRId64 ", and --extend can only raise it",
                         stored->games_per_pair);
    }
    /* The settings were first read before the run was locked. */
    for (int i = 0; i < stored->entrant_count; i++) {
        const Entrant *entrant = &stored->entrants[i];
        if (i >= wanted->entrant_count ||
            (!entrant->untried &&
             (entrant->fingerprint != wanted->entrants[i].fingerprint ||
              strcmp(entrant->spec.name, wanted->entrants[i].spec.name) != 0))) {
            return error_set(error, "another run has just extended this tournament; try again");
        }
    }
    return keys_agree(stored, wanted, true, error);
}
