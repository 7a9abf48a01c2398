/* tests/core/entries/handins.h: what a class might hand in, made in the scratch folder. */
#pragma once

#include "entries/entries.h"

/* A member of an archive. With a final slash it is a folder. */
typedef struct {
    const char *path;
    const char *text;
    const char *link;      /* makes it a symbolic link */
    const char *hard_link; /* likewise a hard one */
    const char *from;      /* the scratch file that has its contents, in place of `text` */
    int zero_mib;          /* makes it that much of nothing */
} Item;

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#define ITEMS(...) ((const Item[]){__VA_ARGS__, {0}})

/* The format follows the name's extension. A name that starts with "locked" gets a password. */
void make_archive(const char *name, const Item *items);

/* The same items in a folder. */
void make_folder(const char *name, const Item *items);

/* Takes the class in, with its copies in the scratch folder "out". The list lasts for the test. */
EntryList take_class(const char *name, EntryRole role, SandboxChoice sandbox);

/* Why it was refused as a whole. */
const char *class_refusal(const char *name);

/* The entry must be there. */
const Entry *entry_called(EntryList entries, const char *name);

/* What the entry prints when it is started, or else its problem. */
const char *entry_output(const Entry *entry, SandboxChoice sandbox);
