#include "sim/subhunt/tournament/store/settings_file.h"

#include "base/number.h"
#include "sim/subhunt/tournament/store/entrant_json.h"
#include "sim/subhunt/tournament/store/json_values.h"
#include "sim/subhunt/tournament/store/old_formats.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const order_names[] = {[ORDER_ROUNDS] = "rounds", [ORDER_BLOCKS] = "blocks"};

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

/* Most keys are the names of options. */
static json_t *to_json(const Settings *settings, Error *error)
{
    json_t *sprt = settings->has_sprt
                       ? json_pack("[f, f]", settings->sprt.elo0, settings->sprt.elo1)
                       : json_null();
    json_t *json =
        json_pack("{s:i, s:s, s:I, s:I, s:i, s:i, s:i, s:i, s:o, s:b, s:o}", "format",
                  SETTINGS_FORMAT, "order", order_names[settings->order], "seed",
                  (json_int_t)settings->seed, "games", (json_int_t)settings->games_per_pair, "size",
                  settings->rules.size, "win", settings->rules.win, "move-time",
                  settings->times.move_ms, "start-time", settings->times.start_ms, "sprt", sprt,
                  "gauntlet", settings->gauntlet, "players", entrants_to_json(settings));
    if (!json) {
        error_set(error, "the settings cannot be stored: a bot's command must be UTF-8");
    }
    return json;
}

/* A seed is a string, since a JSON number may not hold 64 bits. */
static json_t *seeds_to_json(const Settings *settings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < settings->secret_seeds.count; i++) {
        const SecretSeed *seed = &settings->secret_seeds.items[i];
        json_array_append_new(list,
                              json_pack("{s:I, s:o}", "from", (json_int_t)seed->first_index + 1,
                                        "seed", json_sprintf("%" PRIu64, seed->value)));
    }
    return list;
}

/* The keys that --resume does not compare, since they may change while a tournament goes on. */
static void add_changeable(json_t *json, const Settings *settings)
{
    if (settings->secret_seeds.count > 0) {
        json_object_set_new(json, "secret-seeds", seeds_to_json(settings));
    }
    Path folder = settings->folder;
    if (settings_have(settings, ENTRANT_COMMAND) &&
        (folder.text[0] || getcwd(folder.text, sizeof folder.text))) {
        json_object_set_new(json, "folder", path_to_json(folder.text));
    }
    if (settings->sources.count > 0) {
        json_t *sources = json_array();
        for (size_t i = 0; i < settings->sources.count; i++) {
            json_array_append_new(sources, path_to_json(settings->sources.items[i].text));
        }
        json_object_set_new(json, "bots", sources);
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
    add_changeable(json, settings);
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

static bool read_entrants(const json_t *json, Settings *settings, Error *error)
{
    const json_t *players = json_object_get(json, "players");
    const size_t count = json_array_size(players);
    if (count < 2 || count > MAX_ENTRANTS) {
        return error_set(error, "\"players\" must be a list of 2 to %d", MAX_ENTRANTS);
    }
    for (size_t i = 0; i < count; i++) {
        Entrant entrant;
        if (!entrant_from_json(json_array_get(players, i), &entrant, error) ||
            !settings_add(settings, &entrant, error)) {
            return error_set(error, "entry %zu of \"players\": %s", i + 1, error->text);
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

static bool read_order(const json_t *json, Settings *settings, Error *error)
{
    const char *order = value_text(json, "order", "");
    settings->order = strcmp(order, order_names[ORDER_ROUNDS]) == 0 ? ORDER_ROUNDS : ORDER_BLOCKS;
    return strcmp(order, order_names[settings->order]) == 0 ||
           error_set(error, "\"order\" must be \"rounds\" or \"blocks\"");
}

static bool read_seeds(const json_t *json, Settings *settings, Error *error)
{
    const json_t *list = json_object_get(json, "secret-seeds");
    int64_t from = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        uint64_t value = 0;
        if (!value_read_int64(item, "from", from + 1, INT64_MAX - 1, &from, error) ||
            number_parse_uint64(span_of(value_text(item, "seed", "")), &value) != NUMBER_OK) {
            return error_set(error,
                             "each of \"secret-seeds\" must have a later \"from\" than the one "
                             "before, and a string of digits as its \"seed\"");
        }
        if (!ARRAY_PUSH(&settings->secret_seeds, (SecretSeed){from - 1, value})) {
            return error_out_of_memory(error);
        }
    }
    return true;
}

static bool read_sources(const json_t *json, Settings *settings, Error *error)
{
    const json_t *list = json_object_get(json, "bots");
    if (list && !json_is_array(list)) {
        return error_set(error, "\"bots\" must be a list of paths");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        Path path;
        if (!value_read_absolute_path(json_array_get(list, i), "bots", &path, error)) {
            return false;
        }
        if (!ARRAY_PUSH(&settings->sources, path)) {
            return error_out_of_memory(error);
        }
    }
    return true;
}

/* Where and how the bots run. These keys are optional. */
static bool read_surroundings(const json_t *json, Settings *settings, Error *error)
{
    const json_t *folder = json_object_get(json, "folder");
    const json_t *sandbox = json_object_get(json, "sandbox");
    if (sandbox && !json_is_boolean(sandbox)) {
        return error_set(error, "\"sandbox\" must be true or false");
    }
    if (sandbox) {
        settings->confinement.sandbox = json_is_true(sandbox) ? SANDBOX_ON : SANDBOX_OFF;
    }
    return (!folder || value_read_absolute_path(folder, "folder", &settings->folder, error)) &&
           (!json_object_get(json, "bot-memory") ||
            value_read_int(json, "bot-memory", BOT_MIN_MEMORY_MIB, BOT_MAX_MEMORY_MIB,
                           &settings->confinement.memory_mib, error));
}

static bool from_json(const json_t *json, Settings *settings, Error *error)
{
    SubhuntRules *rules = &settings->rules;
    BotTimes *times = &settings->times;
    int64_t seed = 0;
    int format = 0;
    const bool sound =
        value_read_int(json, "format", 1, SETTINGS_FORMAT, &format, error) &&
        value_read_int64(json, "seed", 0, INT64_MAX, &seed, error) &&
        value_read_int64(json, "games", 1, MAX_GAMES_PER_PAIR, &settings->games_per_pair, error) &&
        value_read_int(json, "size", SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE, &rules->size, error) &&
        value_read_int(json, "win", SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN, &rules->win, error) &&
        value_read_int(json, "move-time", 1, BOT_MAX_MS, &times->move_ms, error) &&
        value_read_int(json, "start-time", 1, BOT_MAX_MS, &times->start_ms, error) &&
        read_entrants(json, settings, error) && read_sprt(json, settings, error) &&
        read_order(json, settings, error) && read_seeds(json, settings, error) &&
        read_sources(json, settings, error) && read_surroundings(json, settings, error);
    settings->seed = (uint64_t)seed;
    return sound;
}

json_t *settings_read_json(const char *path, Error *error)
{
    Buffer text = {0};
    if (!file_read(path, &text, error)) {
        buffer_free(&text);
        error_set(error, "there is no tournament to open: %s", error->text);
        return NULL;
    }
    json_error_t syntax;
    const Span contents = span_skip_bom(buffer_span(&text));
    json_t *json = json_loadb(contents.data, contents.length, 0, &syntax);
    buffer_free(&text);
    if (!json) {
        error_set(error, "%s: line %d: %s", path, syntax.line, syntax.text);
    }
    return json;
}

bool settings_load(Settings *settings, const char *path, Error *error)
{
    json_t *json = settings_read_json(path, error);
    if (!json) {
        return false;
    }
    old_formats_upgrade(json);
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    settings->rules.turn_limit = SUBHUNT_TOURNAMENT_TURN_LIMIT;
    bool loaded = false;
    if (format > SETTINGS_FORMAT) {
        error_set(error, "%s has format %lld, and this program reads up to %d; use a newer hunch",
                  path, format, SETTINGS_FORMAT);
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
    if (stored->order == ORDER_BLOCKS && wanted->entrant_count > stored->entrant_count) {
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
    return strcmp(key, "games") == 0 || strcmp(key, "players") == 0;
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
    return keys_agree(stored, wanted, true, error);
}
