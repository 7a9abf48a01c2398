#include "sim/subhunt/tournament/entrants/entrants.h"

#include "sim/subhunt/tournament/entrants/entry_folders.h"
#include "sim/subhunt/tournament/entrants/submissions.h"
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
        copies += !entrant_is_bot(entrant) && strcmp(entrant->given_name, player->name) == 0;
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

/* Another command under a known name is a new bot, and the old one retires. */
static bool add_command(Settings *settings, const BotSpec *spec, Error *error)
{
    Entrant *known = settings_find_current(settings, ENTRANT_COMMAND, spec->name);
    if (known && strcmp(known->spec.command, spec->command) == 0) {
        return true;
    }
    if (known) {
        known->retired = true;
    } else if (settings_find(settings, spec->name)) {
        return refuse_name(spec->name, error);
    }
    Entrant entrant = settings_newcomer(settings, ENTRANT_COMMAND, spec->name);
    memcpy(entrant.spec.command, spec->command, sizeof spec->command);
    return settings_add(settings, &entrant, error);
}

static bool add_given(const EntrantOptions *given, const char *players, Settings *settings,
                      Error *error)
{
    for (int i = 0; i < given->bots.count; i++) {
        if (!add_command(settings, &given->bots.items[i], error)) {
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
    if (settings->has_sprt && settings->entry_folder_count > 0) {
        return error_set(error, "--sprt tests one player against one other; name them with "
                                "--players and --bot, and not with --bots");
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

bool entrants_enter(const EntrantOptions *given, Settings *settings, Error *error)
{
    const char *players = given->players || settings->has_sprt ? given->players : DEFAULT_PLAYERS;
    settings->format = given->folder ? FORMAT_LEAGUE : FORMAT_ROUNDS;
    if (!add_given(given, players, settings, error) ||
        !submissions_read(settings, given->folder, error)) {
        return false;
    }
    return (!given->gauntlet || set_gauntlet(settings, given->gauntlet, error)) &&
           check_count(settings, error);
}

static bool check_same_gauntlet(const EntrantOptions *given, const Settings *settings, Error *error)
{
    return !given->gauntlet ||
           (settings->gauntlet &&
            span_is(span_of(given->gauntlet), settings->entrants[0].given_name)) ||
           error_set(error, "cannot go on with different settings: %s did not run the --gauntlet",
                     given->gauntlet);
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

bool entrants_restate(const EntrantOptions *given, Settings *settings, Error *error)
{
    if (given->folder && !entry_folders_include(settings, given->folder)) {
        return error_set(error, "--bots %s is new to this tournament, and needs --extend",
                         given->folder);
    }
    if (settings->format == FORMAT_LEAGUE) {
        return check_same_gauntlet(given, settings, error) &&
               add_given(given, given->players, settings, error);
    }
    Settings *stored = malloc(sizeof *stored);
    if (!stored) {
        return error_out_of_memory(error);
    }
    memcpy(stored, settings, settings_size(settings));
    const bool sound = enter_again(given, stored, settings, error);
    free(stored);
    return sound;
}

bool entrants_extend(const EntrantOptions *given, Settings *settings, Error *error)
{
    const int earlier = settings->entrant_count;
    if (!check_same_gauntlet(given, settings, error) ||
        !add_given(given, given->players, settings, error)) {
        return false;
    }
    /* The earlier commands may have been given in another folder. */
    for (int i = earlier; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (entrant->kind == ENTRANT_COMMAND && !getcwd(entrant->folder.text, sizeof(Path))) {
            return error_from_errno(error, "cannot find the current folder");
        }
    }
    if (!submissions_read(settings, given->folder, error)) {
        return false;
    }
    if (settings->entrant_count > earlier || given->folder) {
        settings->format = FORMAT_LEAGUE;
    }
    return check_count(settings, error);
}
