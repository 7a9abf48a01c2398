#include "sim/subhunt/tournament/entrants/entrants.h"

#include "sim/subhunt/tournament/entrants/sources.h"
#include "subhunt/roster.h"

#include <string.h>
#include <unistd.h>

static bool refuse_name(const char *name, Error *error)
{
    return error_set(error, "a bot has the same name as the player %s; give it another", name);
}

static int count_copies(const Settings *settings, const Player *player)
{
    int copies = 0;
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        copies += !entrant_is_bot(entrant) && !entrant->retired &&
                  strcmp(entrant->given_name, player->name) == 0;
    }
    return copies;
}

/* A player may meet itself: its second entry is called "classic#2". */
static bool add_player(Settings *settings, const Player *player, Error *error)
{
    const Entrant *holder = settings_find(settings, player->name);
    if (holder && entrant_is_bot(holder)) {
        return refuse_name(player->name, error);
    }
    Entrant entrant = settings_newcomer(settings, ENTRANT_PLAYER, player->name);
    entrant.version = player->version;
    return settings_add(settings, &entrant, error);
}

static int count_mentions(Span names, const Player *player)
{
    int mentions = 0;
    for (Span name; span_next_word(&names, ", ", &name);) {
        mentions += span_is(name, player->name);
    }
    return mentions;
}

/* Adds those that are not there as often as they are named. */
static bool add_players(Settings *settings, const char *names, Error *error)
{
    Span rest = span_of(span_is(span_of(names), "none") ? "" : names);
    for (Span name; span_next_word(&rest, ", ", &name);) {
        const Player *player = roster_find(name, error);
        if (!player) {
            return error_set(error, "--players '%.*s': %s", (int)MIN(name.length, BOT_NAME_SIZE),
                             name.data, error->text);
        }
        const Span so_far = {names, (size_t)(name.data - names) + name.length};
        if (count_copies(settings, player) < count_mentions(so_far, player) &&
            !add_player(settings, player, error)) {
            return false;
        }
    }
    return true;
}

/* Another command under a known name is a new version, and the old one retires. A command that
 * joins a stored tournament notes its folder, since the earlier ones may have run in another. */
static bool add_command(Settings *settings, const BotSpec *spec, bool joins, Error *error)
{
    const Entrant *holder = settings_find(settings, spec->name);
    if (holder && holder->kind != ENTRANT_COMMAND) {
        return refuse_name(spec->name, error);
    }
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *known = &settings->entrants[i];
        if (known->kind == ENTRANT_COMMAND && !known->retired &&
            entrant_names_match(spec->name, known->given_name)) {
            if (strcmp(known->spec.command, spec->command) == 0) {
                return true;
            }
            known->retired = true;
        }
    }
    Entrant entrant = settings_newcomer(settings, ENTRANT_COMMAND, spec->name);
    memcpy(entrant.spec.command, spec->command, sizeof spec->command);
    if (joins && !getcwd(entrant.folder.text, sizeof entrant.folder.text)) {
        return error_from_errno(error, "cannot find the current folder");
    }
    return settings_add(settings, &entrant, error);
}

static bool add_given(const EntrantOptions *given, const char *players, Settings *settings,
                      Error *error)
{
    const bool joins = settings->entrant_count > 0;
    for (int i = 0; i < given->bots.count; i++) {
        if (!add_command(settings, &given->bots.items[i], joins, error)) {
            return false;
        }
    }
    return !players || add_players(settings, players, error);
}

/* Puts that entrant first. A built-in player need not be among the --players too. */
static bool set_gauntlet(Settings *settings, const char *name, Error *error)
{
    const Player *player = roster_find(span_of(name), error);
    if (!settings_find(settings, name) && player && !add_player(settings, player, error)) {
        return false;
    }
    const Entrant *found = settings_find(settings, name);
    if (!found) {
        return error_set(
            error, "--gauntlet '%s': neither a bot that can start nor a built-in player", name);
    }
    const Entrant runner = *found;
    memmove(&settings->entrants[1], &settings->entrants[0],
            (size_t)(found - settings->entrants) * sizeof runner);
    settings->entrants[0] = runner;
    settings->gauntlet = true;
    return true;
}

static bool check_count(const Settings *settings, Error *error)
{
    const int count = settings->entrant_count;
    int playing = 0;
    for (int i = 0; i < count; i++) {
        playing += !settings->entrants[i].retired;
    }
    if (playing > MAX_PLAYING) {
        return error_set(error,
                         "at most %d players and bots can take part at once, not %d; "
                         "--retire makes room",
                         MAX_PLAYING, playing);
    }
    if (settings->has_sprt && count != 2) {
        return error_set(error,
                         "--sprt tests one player against one other, so --players and --bot must "
                         "name exactly two, not %d",
                         count);
    }
    return count >= 2 ||
           error_set(error, "a tournament needs at least two players or bots, not %d", count);
}

static bool check_same_gauntlet(const EntrantOptions *given, const Settings *settings, Error *error)
{
    return !given->gauntlet ||
           (settings->gauntlet &&
            span_is(span_of(given->gauntlet), settings->entrants[0].given_name)) ||
           error_set(error, "cannot go on with different settings: %s did not run the --gauntlet",
                     given->gauntlet);
}

bool entrants_name(const EntrantOptions *given, Settings *settings, Error *error)
{
    const bool is_new = settings->entrant_count == 0;
    const char *default_players = is_new && !settings->has_sprt ? DEFAULT_PLAYERS : NULL;
    if (settings->has_sprt && given->source) {
        return error_set(error, "--sprt tests one player against one other; name them with "
                                "--players and --bot, and not with --bots");
    }
    return (is_new || check_same_gauntlet(given, settings, error)) &&
           add_given(given, given->players ? given->players : default_players, settings, error) &&
           (!given->source || sources_add(settings, given->source, error));
}

static ShortText name_with_id(const Entrant *entrant)
{
    return short_text("%s (%s)", entrant->hand_in.student, entrant->hand_in.id);
}

static bool has_id_and_name(const Entrant *entrant, const char *name)
{
    return entrant->hand_in.id[0] && entrant_names_match(name, entrant->hand_in.student);
}

static bool check_one_student(const Settings *settings, const char *name, Error *error)
{
    const Entrant *first = NULL;
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        if (!has_id_and_name(entrant, name)) {
            continue;
        }
        first = first ? first : entrant;
        if (strcmp(first->hand_in.id, entrant->hand_in.id) != 0) {
            return error_set(
                error,
                "--retire '%s': several students have that name; add the id, as in '%s' or '%s'",
                name, name_with_id(first).text, name_with_id(entrant).text);
        }
    }
    return true;
}

static bool answers_to(const Entrant *entrant, const char *name)
{
    return entrant_names_match(name, entrant->given_name) ||
           entrant_names_match(name, entrant->spec.name) || has_id_and_name(entrant, name) ||
           (entrant->hand_in.id[0] && entrant_names_match(name, name_with_id(entrant).text));
}

/* "bob" stands for whichever version of bob plays. To name one that has retired does no harm. */
static bool retire(Settings *settings, const char *name, Error *error)
{
    if (!check_one_student(settings, name, error)) {
        return false;
    }
    const Entrant *named = settings_find(settings, name);
    const bool is_playing = named && !named->retired;
    bool known = named != NULL;
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (is_playing ? entrant == named : answers_to(entrant, name)) {
            entrant->retired = known = true;
        }
    }
    return known ||
           error_set(error, "--retire '%s': this tournament has no entrant of that name", name);
}

bool entrants_settle(const EntrantOptions *given, const Settings *stored, Settings *settings,
                     Error *error)
{
    const bool is_new = stored->entrant_count == 0;
    if (is_new && given->gauntlet && !set_gauntlet(settings, given->gauntlet, error)) {
        return false;
    }
    for (int i = 0; i < given->retire.count; i++) {
        if (!retire(settings, given->retire.names[i], error)) {
            return false;
        }
    }
    const bool has_grown = !is_new && settings->entrant_count > stored->entrant_count;
    if (given->source || given->retire.count > 0 || has_grown) {
        settings->order = ORDER_BLOCKS;
    }
    return check_count(settings, error);
}

static bool add_stored(Settings *settings, const Settings *stored, EntrantKind kind, Error *error)
{
    for (int i = 0; i < stored->entrant_count; i++) {
        if (stored->entrants[i].kind == kind &&
            !settings_add(settings, &stored->entrants[i], error)) {
            return false;
        }
    }
    return true;
}

/* The stored commands stay unless some are given, and likewise the players. */
static bool enter_again(const EntrantOptions *given, const Settings *stored, Settings *settings,
                        Error *error)
{
    const char *runner =
        given->gauntlet || !stored->gauntlet ? given->gauntlet : stored->entrants[0].spec.name;
    settings->entrant_count = 0;
    return (given->bots.count > 0 || add_stored(settings, stored, ENTRANT_COMMAND, error)) &&
           add_given(given, given->players, settings, error) &&
           (given->players || add_stored(settings, stored, ENTRANT_PLAYER, error)) &&
           (!runner || set_gauntlet(settings, runner, error)) && check_count(settings, error);
}

/* A command that is given again is still the stored one. */
static void keep_policies(const Settings *stored, Settings *settings)
{
    for (int i = 0; i < MIN(stored->entrant_count, settings->entrant_count); i++) {
        settings->entrants[i].never_set_aside = stored->entrants[i].never_set_aside;
    }
}

bool entrants_restate(const EntrantOptions *given, const Settings *stored, Settings *settings,
                      Error *error)
{
    if (given->source && sources_find(settings, given->source) < 0) {
        return error_set(error, "--bots %s is new to this tournament, and needs --extend",
                         given->source);
    }
    if (given->retire.count > 0) {
        return error_set(error, "--retire changes who plays, and needs --extend");
    }
    if (settings->order == ORDER_BLOCKS) {
        return check_same_gauntlet(given, settings, error) &&
               add_given(given, given->players, settings, error);
    }
    const bool sound = enter_again(given, stored, settings, error);
    keep_policies(stored, settings);
    return sound;
}
