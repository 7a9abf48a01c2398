#include "sim/subhunt/tournament/store/entrant_json.h"

#include "sim/subhunt/tournament/store/json_values.h"

#include <string.h>

static void set_text(json_t *json, const char *key, const char *text)
{
    if (text[0]) {
        json_object_set_new(json, key, path_to_json(text));
    }
}

static void set_flag(json_t *json, const char *key, bool flag)
{
    if (flag) {
        json_object_set_new(json, key, json_true());
    }
}

static void add_entry(json_t *json, const Entrant *entrant)
{
    const HandIn *hand_in = &entrant->hand_in;
    json_object_set_new(json, "entry", path_to_json(hand_in->file));
    json_object_set_new(json, "source", json_integer(hand_in->source));
    set_text(json, "submission", hand_in->submission);
    set_text(json, "student", hand_in->student);
    set_text(json, "id", hand_in->id);
    set_flag(json, "late", hand_in->late);
    set_text(json, "hash", hand_in->hash.hex);
    set_text(json, "contents", hand_in->contents.hex);
    set_flag(json, "turned-away", hand_in->turned_away);
    set_flag(json, "untried", entrant->untried);
    set_text(json, "absent", entrant->set_aside_reason);
    if (hand_in->build_errors.count > 0) {
        json_t *lines = json_array();
        for (int i = 0; i < hand_in->build_errors.count; i++) {
            json_array_append_new(lines, json_string(hand_in->build_errors.lines[i]));
        }
        json_object_set_new(json, "build-errors", lines);
    }
}

json_t *entrant_to_json(const Entrant *entrant)
{
    const BotSpec *spec = &entrant->spec;
    const char *given_name =
        strcmp(entrant->given_name, spec->name) != 0 ? entrant->given_name : NULL;
    json_t *json = NULL;
    if (entrant->kind == ENTRANT_PLAYER) {
        json = json_pack("{s:s, s:s, s:i}", "name", spec->name, "player", entrant->given_name,
                         "version", entrant->version);
    } else if (entrant->kind == ENTRANT_COMMAND) {
        json = json_pack("{s:s, s:s*, s:s}", "name", spec->name, "given-name", given_name,
                         "command", spec->command);
        set_text(json, "folder", entrant->folder.text);
        set_flag(json, "never-set-aside", entrant->never_set_aside);
    } else {
        json = json_pack("{s:s, s:s*}", "name", spec->name, "given-name", given_name);
        add_entry(json, entrant);
    }
    set_flag(json, "retired", entrant->retired);
    return json;
}

/* A hash names a folder, so it must be nothing but its digits. The key is optional. */
static bool read_digest(const json_t *json, const char *key, Digest *digest, Error *error)
{
    return !json_object_get(json, key) || digest_parse(value_text(json, key, ""), digest) ||
           error_set(error, "\"%s\" must be a SHA-256 in hexadecimal", key);
}

static void read_file_name(const json_t *json, const char *key, char name[NAME_MAX + 1])
{
    Path path;
    path_from_json(json_object_get(json, key), &path);
    span_copy(span_of(basename(path.text)), name, NAME_MAX + 1);
}

static bool read_entry(const json_t *json, Entrant *entrant, Error *error)
{
    HandIn *hand_in = &entrant->hand_in;
    read_file_name(json, "entry", hand_in->file);
    read_file_name(json, "submission", hand_in->submission);
    text_copy_printable(hand_in->student, BOT_NAME_SIZE, value_text(json, "student", ""));
    text_copy_printable(hand_in->id, ENTRY_ID_SIZE, value_text(json, "id", ""));
    hand_in->source = (int)json_integer_value(json_object_get(json, "source"));
    hand_in->late = value_flag(json, "late");
    hand_in->turned_away = value_flag(json, "turned-away");
    entrant->untried = value_flag(json, "untried");
    text_copy_printable(entrant->set_aside_reason, REASON_SIZE, value_text(json, "absent", ""));
    const json_t *lines = json_object_get(json, "build-errors");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        excerpt_add(&hand_in->build_errors, span_of(line ? line : ""));
    }
    return read_digest(json, "hash", &hand_in->hash, error) &&
           read_digest(json, "contents", &hand_in->contents, error);
}

bool entrant_from_json(const json_t *json, Entrant *entrant, Error *error)
{
    const char *name = value_text(json, "name", NULL);
    const char *command = value_text(json, "command", NULL);
    const char *player = value_text(json, "player", "");
    if (!name) {
        return error_set(error, "\"name\" must be a string");
    }
    *entrant = (Entrant){.retired = value_flag(json, "retired")};
    text_copy_printable(entrant->spec.name, BOT_NAME_SIZE, name);
    text_copy_printable(entrant->given_name, BOT_NAME_SIZE, value_text(json, "given-name", name));
    if (json_object_get(json, "entry")) {
        entrant->kind = ENTRANT_ENTRY;
        return read_entry(json, entrant, error);
    }
    if (command) {
        const json_t *folder = json_object_get(json, "folder");
        entrant->kind = ENTRANT_COMMAND;
        entrant->never_set_aside = value_flag(json, "never-set-aside");
        return bot_spec_set(&entrant->spec, span_of(name), command, error) &&
               (!folder || value_read_absolute_path(folder, "folder", &entrant->folder, error));
    }
    if (!player[0]) {
        return error_set(error, "\"command\" or \"player\" must be a string that is not empty");
    }
    text_copy_printable(entrant->given_name, BOT_NAME_SIZE, player);
    return value_read_int(json, "version", 0, INT_MAX, &entrant->version, error);
}
