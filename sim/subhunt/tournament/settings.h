/* sim/subhunt/tournament/settings.h: who takes part in a tournament, and on what terms. */
#pragma once

#include "bots/forfeit.h"
#include "bots/options.h"
#include "os/file.h"
#include "stats/ratings.h"
#include "stats/sprt.h"
#include "subhunt/player.h"

enum {
    MAX_ENTRANTS = RATINGS_MAX_PLAYERS, /* with those that have retired */
    MAX_ENTRY_FOLDERS = 16,
    MAX_TURNS = SEAT_COUNT * SUBHUNT_TOURNAMENT_TURN_LIMIT,
    ABSENCE_SIZE = 2 * FORFEIT_DETAIL_SIZE,
};

#define MAX_GAMES_PER_PAIR INT64_C(1000000000000)
#define MAX_SPRT_ELO 1000.0

/* The `format` of games.json. Add one when a file's layout or the use of the seed changes. */
typedef enum {
    FORMAT_ROUNDS = 1, /* a game's number says who plays it */
    FORMAT_LEAGUE = 2, /* only its row does, so entrants can come and go */
} TournamentFormat;

typedef enum {
    ENTRANT_PLAYER,  /* built in */
    ENTRANT_COMMAND, /* from --bot */
    ENTRANT_ENTRY,   /* from the folder of --bots */
} EntrantKind;

typedef struct {
    EntrantKind kind;
    BotSpec spec;                   /* only a name for a built-in player, and a path for an entry */
    char given_name[BOT_NAME_SIZE]; /* without the "#2" that a later one of that name gets */
    int version;                    /* of a built-in player, which is the one of the given name */
    Path folder;                    /* where a command that joined later runs, or empty */
    uint64_t fingerprint;           /* of an entry */
    bool untried;                   /* an entry that has never started, and so has no games */
    bool retired;
    char absence[ABSENCE_SIZE]; /* why an entry could not start, or empty */
} Entrant;

/* It is flat, so that it can be a job's settings. It is large: keep it on the heap, where the
 * entrants that are not used cost nothing. */
typedef struct {
    TournamentFormat format;
    uint64_t seed;
    int64_t games_per_pair;
    SubhuntRules rules;
    BotTimes times;
    Confinement confinement;
    bool gauntlet; /* only the pairs with entrant 0, or with a bot that has taken its place */
    bool has_sprt;
    Sprt sprt;
    Path folder; /* where the commands run; empty for the working folder */
    Path out;    /* which no sandbox may show; it is not stored */
    int entry_folder_count;
    Path entry_folders[MAX_ENTRY_FOLDERS]; /* the latest first; some may be gone */
    int entrant_count;
    Entrant entrants[MAX_ENTRANTS];
} Settings;

static inline bool entrant_is_bot(const Entrant *entrant)
{
    return entrant->kind != ENTRANT_PLAYER;
}

static inline const char *settings_name(const Settings *settings, int entrant)
{
    return settings->entrants[entrant].spec.name;
}

/* The built-in player that it is. NULL if this program lacks that player, or that version. */
const Player *entrant_player(const Entrant *entrant, Error *error);

/* Fails if an entry is no longer what it was when it entered. */
bool entrant_check_unchanged(const Entrant *entrant, Error *error);

/* The entrant that holds this name, or one that differs only in letter case or that games.csv would
 * write alike. An entry that has never started gives its name up once it is set aside or gone. */
Entrant *settings_find(Settings *settings, const char *name);

/* The one of that kind that was given this name and has not retired, or NULL. */
Entrant *settings_find_current(Settings *settings, EntrantKind kind, const char *given_name);

/* A blank entrant with the first of "name", "name#2", "name#3" ... that is free. */
Entrant settings_newcomer(Settings *settings, EntrantKind kind, const char *given_name);

/* The list only grows, since an entrant's number is in the name of its log. But an entry takes the
 * place of one with its name that never started and has retired. */
Entrant *settings_add(Settings *settings, const Entrant *entrant, Error *error);

/* The bytes of it that are in use. */
size_t settings_size(const Settings *settings);

bool settings_have(const Settings *settings, EntrantKind kind);
bool settings_have_bots(const Settings *settings);

/* Whether it is a bot that runs in the sandbox. */
bool settings_sandbox(const Settings *settings, int entrant);

/* False for the pairs that a gauntlet leaves out. */
bool settings_pair_meets(const Settings *settings, int a, int b);

/* Games are indexed from 0. People see them numbered from 1. */
void settings_start_match(const Settings *settings, int64_t index, Match *match);
