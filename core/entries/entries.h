/* entries/entries.h: the one way in for what people hand in.
 *
 *   folder or archive -> unpack -> group by student -> unwrap -> build in the sandbox -> freeze
 *
 * What comes out is a BotSpec, a tar file and a command, which bots/launch.h can start. From then
 * on nobody looks at the original. */
#pragma once

#include "entries/frozen.h"
#include "entries/names.h"

typedef struct {
    BotSpec spec;                /* its name is unique in the list, unless that is its problem */
    char student[BOT_NAME_SIZE]; /* the name without the " (1001)" that tells namesakes apart */
    char id[ENTRY_ID_SIZE];      /* Moodle's or Canvas's number, or empty */
    bool late;
    char same_as[BOT_NAME_SIZE];   /* the first entry with the same contents, or empty */
    char submission[NAME_MAX + 1]; /* Moodle's folder, or else the name; fit to name a file */
    char file[NAME_MAX + 1];       /* the first file or folder that was handed in; printable */
    /* Of its bare files, hidden ones too. Both are empty if it could not be unpacked. The first
     * names its frozen copy. The second is the same for two that hand in one program. */
    Digest hash;
    Digest contents;
    Error problem;        /* empty, or why it cannot start, as a clause: "it does not build" */
    Excerpt build_errors; /* the first of them */
} Entry;

typedef ARRAY(Entry) EntryList;

typedef struct {
    EntryRole role;
    const char *out; /* borrowed; NULL without --out */
    Confinement confinement;
    int jobs;
} Intake;

/* Fills a zeroed list, whose items the caller frees. A bad submission only has a problem. It fails
 * for what must stop the run: no sandbox, a path that is no class, Ctrl-C, a full disk. */
bool entries_take_class(const Intake *intake, const char *path, EntryList *entries, Error *error);

/* One student's file, folder or archive, taken in just the same way. */
bool entries_take_one(const Intake *intake, const char *path, Entry *entry, Error *error);
