/* sim/subhunt/tournament/entrants/entry_folders.h: the order of a league's folders of entries,
 * which may move or go while it lasts. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

bool entry_folders_include(const Settings *settings, const char *folder);

/* A new one comes first. One that is known, or has only moved, keeps its place. So does each folder
 * that is gone, while there is room. */
bool entry_folders_add(Settings *settings, const char *folder, Error *error);

bool entry_folder_is_gone(const Path *folder);

/* If entries of it still play, that is an error, or a warning once the user has `named` a folder.
 */
bool entry_folder_may_be_gone(const Settings *settings, const Path *gone, bool named, Error *error);
