/* sim/subhunt/tournament/settings.h: who takes part in a tournament, and on what terms. */
#pragma once

#include "bots/forfeit.h"
#include "entries/entries.h"
#include "stats/ratings.h"
#include "stats/sprt.h"
#include "subhunt/match.h"
#include "subhunt/player.h"

enum {
    MAX_PLAYING = 512,                  /* those that have not retired */
    MAX_ENTRANTS = RATINGS_MAX_PLAYERS, /* every version that a league has ever had */
    MAX_TURNS = SEAT_COUNT * SUBHUNT_TOURNAMENT_TURN_LIMIT,
    REASON_SIZE = ERROR_TEXT_SIZE,
};

#define MAX_GAMES_PER_PAIR INT64_C(1000000000000)
#define MAX_SPRT_ELO 1000.0

/* play/schedule.h describes them. */
typedef enum { ORDER_ROUNDS, ORDER_BLOCKS } GameOrder;

typedef enum {
    ENTRANT_PLAYER,  /* built in */
    ENTRANT_COMMAND, /* from --bot */
    ENTRANT_ENTRY,   /* from --bots */
} EntrantKind;

/* What a league keeps of an Entry. The members that both have mean the same. */
typedef struct {
    char student[BOT_NAME_SIZE];
    char id[ENTRY_ID_SIZE];
    bool late;
    char submission[NAME_MAX + 1];
    char file[NAME_MAX + 1];
    Digest hash; /* part of the secret seed, so no report may show it */
    Digest contents;
    Excerpt build_errors;
    int source;       /* its index in the settings' sources */
    bool turned_away; /* its name is another's, so it is nobody's version */
} HandIn;

/* Each version of a bot is an entrant of its own. */
typedef struct {
    EntrantKind kind;
    BotSpec spec;                   /* only a name for a built-in player */
    char given_name[BOT_NAME_SIZE]; /* without the "#2" that a later one of that name gets */
    bool retired;

    int version; /* of a built-in player, which is the one of the given name */

    Path folder;          /* where a command that joined later runs, or empty */
    bool never_set_aside; /* a command that plays on, however often it forfeits */

    HandIn hand_in;                     /* of an entry */
    bool untried;                       /* an entry that has never started, and so has no games */
    char set_aside_reason[REASON_SIZE]; /* why an entry cannot play at all, or empty */
} Entrant;

/* The seed of the games from `first_index` up to the next secret seed. See seeds.h. */
typedef struct {
    int64_t first_index;
    uint64_t value;
} SecretSeed;

/* A zeroed one is empty. It owns its three lists. */
typedef struct {
    uint64_t seed; /* the one that is shown */
    int64_t games_per_pair;
    GameOrder order;
    SubhuntRules rules;
    BotTimes times;
    Confinement confinement;
    bool gauntlet; /* only the pairs with entrant 0, or with a bot that has taken its place */
    bool has_sprt;
    Sprt sprt;
    Path folder; /* where the commands run; empty for the working folder */
    ARRAY(SecretSeed) secret_seeds;
    ARRAY(Path) sources; /* each PATH that --bots has named, the earliest first; some may be gone */
    Entrant *entrants;
    int entrant_count;
    size_t entrant_capacity;
} Settings;

static inline bool entrant_is_bot(const Entrant *entrant)
{
    return entrant->kind != ENTRANT_PLAYER;
}

static inline const char *settings_name(const Settings *settings, int entrant)
{
    return settings->entrants[entrant].spec.name;
}

/* Whether it is an entry, and not one that was turned away for its name. */
static inline bool entrant_is_version(const Entrant *entrant)
{
    return entrant->kind == ENTRANT_ENTRY && !entrant->hand_in.turned_away;
}

/* Whether both are versions of one student's entry. */
bool entrant_same_student(const Entrant *entrant, const Entrant *other);

/* The built-in player that it is. NULL if this program lacks that player, or that version. */
const Player *entrant_player(const Entrant *entrant, Error *error);

/* Whether two names differ at most in letter case, in spaces around them, and in the apostrophe
 * that CSV puts before what a spreadsheet would take for a formula. */
bool entrant_names_match(const char *name, const char *other);

/* The entrant that holds this name, or NULL. An entry that has never started gives its name up once
 * it is set aside or retires. */
Entrant *settings_find(const Settings *settings, const char *name);

/* A blank entrant with the first of "name", "name#2", "name#3" ... that is free. */
Entrant settings_newcomer(const Settings *settings, EntrantKind kind, const char *given_name);

/* The list only grows, since an entrant's number is in the names of its log and its page. Adding
 * may move the list, so earlier pointers into it are no longer valid. */
bool settings_add(Settings *settings, const Entrant *entrant, Error *error);

bool settings_have(const Settings *settings, EntrantKind kind);
bool settings_have_bots(const Settings *settings);

/* Whether it is a bot that runs in the sandbox. */
bool settings_sandbox(const Settings *settings, int entrant);

/* False for the pairs that a gauntlet leaves out. */
bool settings_pair_meets(const Settings *settings, int a, int b);

/* The first entry that somebody else handed in with the same contents, or NULL. */
const Entrant *settings_same_as(const Settings *settings, int entrant);

/* Appends the settings and their lists, as a job needs them. */
void settings_pack(const Settings *settings, Buffer *flat);

/* The result borrows its lists from `flat`, and must be neither changed nor freed. */
Settings settings_unpack(const void *flat);

void settings_free(Settings *settings);
