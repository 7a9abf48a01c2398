#include "sim/tournament/settings_file.h"

#include "os/file.h"
#include "report/json.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Raise it when a file's layout, the schedule or the use of the seed changes. */
enum { FORMAT = 1 };

static json_t *entrants_to_json(const Settings *settings)
{
    json_t *list = json_array();
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        const BotSpec *spec = &entrant->spec;
        json_t *item = entrant_is_bot(entrant)
                           ? json_pack("{s:s, s:s}", "name", spec->name, "command", spec->command)
                           : json_pack("{s:s, s:s, s:i}", "name", spec->name, "player",
                                       entrant->player, "version", entrant->version);
        if (json_array_append_new(list, item) != 0) {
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
        json_pack("{s:i, s:I, s:I, s:i, s:i, s:i, s:i, s:o, s:b, s:o}", "format", FORMAT, "seed",
                  (json_int_t)settings->seed, "games", (json_int_t)settings->games_per_pair, "size",
                  settings->rules.size, "win", settings->rules.win, "move-time",
                  settings->times.move_ms, "start-time", settings->times.start_ms, "sprt", sprt,
                  "gauntlet", settings->gauntlet, "players", entrants_to_json(settings));
    if (!json) {
        error_set(error, "the settings cannot be stored: a bot's command must be UTF-8");
    }
    return json;
}

bool settings_save(const Settings *settings, const char *path, Error *error)
{
    json_t *json = to_json(settings, error);
    Replacement file;
    bool saved = json && replacement_open(&file, path, error);
    if (saved) {
        /* Unlike a report, it keeps every digit of a number. */
        json_dumpf(json, file.stream, JSON_INDENT(2));
        fputc('\n', file.stream);
        saved = replacement_commit(&file, error);
    }
    json_decref(json);
    return saved;
}

static bool entrant_from_json(json_t *json, Entrant *entrant)
{
    const char *name = NULL;
    const char *command = NULL;
    const char *player = NULL;
    Error ignored;
    if (json_unpack(json, "{s:s, s:s}", "name", &name, "command", &command) == 0) {
        return bot_spec_set(&entrant->spec, span_of(name), command, &ignored);
    }
    if (json_unpack(json, "{s:s, s:s, s:i}", "name", &name, "player", &player, "version",
                    &entrant->version) != 0) {
        return false;
    }
    text_copy_printable(entrant->spec.name, sizeof entrant->spec.name, name);
    text_copy_printable(entrant->player, sizeof entrant->player, player);
    return !entrant_is_bot(entrant);
}

static bool within(int64_t value, int64_t min, int64_t max)
{
    return value >= min && value <= max;
}

static bool from_json(json_t *json, Settings *settings)
{
    json_int_t seed = 0;
    json_int_t games = 0;
    int gauntlet = 0;
    json_t *sprt = NULL;
    json_t *players = NULL;
    SubhuntRules *rules = &settings->rules;
    BotTimes *times = &settings->times;
    bool sound = json_unpack(json, "{s:I, s:I, s:i, s:i, s:i, s:i, s:o, s:b, s:o}", "seed", &seed,
                             "games", &games, "size", &rules->size, "win", &rules->win, "move-time",
                             &times->move_ms, "start-time", &times->start_ms, "sprt", &sprt,
                             "gauntlet", &gauntlet, "players", &players) == 0 &&
                 seed >= 0 && within(games, 1, MAX_GAMES_PER_PAIR) &&
                 within(rules->size, SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE) &&
                 within(rules->win, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN) &&
                 within(times->move_ms, 1, BOT_MAX_MS) && within(times->start_ms, 1, BOT_MAX_MS) &&
                 within((int64_t)json_array_size(players), 2, MAX_ENTRANTS);
    settings->seed = (uint64_t)seed;
    settings->games_per_pair = games;
    settings->gauntlet = gauntlet;
    settings->has_sprt = !json_is_null(sprt);
    settings->entrant_count = (int)json_array_size(players);
    for (int i = 0; sound && i < settings->entrant_count; i++) {
        sound = entrant_from_json(json_array_get(players, (size_t)i), &settings->entrants[i]);
    }
    Sprt *test = &settings->sprt;
    return sound &&
           (!settings->has_sprt || (json_unpack(sprt, "[F, F]", &test->elo0, &test->elo1) == 0 &&
                                    settings->entrant_count == 2 && test->elo0 < test->elo1 &&
                                    fmax(-test->elo0, test->elo1) <= MAX_SPRT_ELO));
}

bool settings_load(Settings *settings, const char *path, Error *error)
{
    Buffer text = {0};
    if (!file_read(path, &text, error)) {
        buffer_free(&text);
        return error_set(error, "there is no tournament to open: %s", error->text);
    }
    json_error_t syntax;
    json_t *json = json_loads(span_skip_bom(buffer_span(&text)).data, 0, &syntax);
    buffer_free(&text);
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    *settings = (Settings){.rules.turn_limit = SUBHUNT_TOURNAMENT_TURN_LIMIT};

    bool loaded = false;
    if (!json) {
        error_set(error, "%s: line %d: %s", path, syntax.line, syntax.text);
    } else if (format > FORMAT) {
        error_set(error, "%s has format %lld, and this program reads format %d; use a newer hunch",
                  path, format, FORMAT);
    } else {
        loaded = (format == FORMAT && from_json(json, settings)) ||
                 error_set(error, "%s does not hold the settings of a tournament", path);
    }
    json_decref(json);
    return loaded;
}

static bool values_agree(const char *key, const json_t *stored, const json_t *wanted, Error *error)
{
    if (json_equal(stored, wanted)) {
        return true;
    }
    if (json_array_size(stored) > 0 && json_array_size(stored) == json_array_size(wanted) &&
        json_is_object(json_array_get(stored, 0))) {
        for (size_t i = 0; i < json_array_size(stored); i++) {
            if (!values_agree(key, json_array_get(stored, i), json_array_get(wanted, i), error)) {
                return false;
            }
        }
    }
    char *before = json_dumps(stored, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    char *now = json_dumps(wanted, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    error_set(error, "cannot resume with different settings: --%s was %.320s, and is now %.320s",
              key, before ? before : "?", now ? now : "?");
    free(before);
    free(now);
    return false;
}

bool settings_agree(const Settings *stored, const Settings *wanted, Error *error)
{
    json_t *before = to_json(stored, error);
    json_t *now = to_json(wanted, error);
    bool agree = before && now;
    for (void *at = json_object_iter(before); agree && at; at = json_object_iter_next(before, at)) {
        const char *key = json_object_iter_key(at);
        agree = values_agree(key, json_object_iter_value(at), json_object_get(now, key), error);
    }
    json_decref(before);
    json_decref(now);
    return agree;
}
