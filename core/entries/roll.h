/* entries/roll.h: the names under which a class's entries are listed. */
#pragma once

#include "entries/entries.h"
#include "entries/group.h"

/* Gives each entry its names and number, from the submission in the same place, and its `same_as`
 * from its contents. Of two with one name and no ids to tell them apart, the later gets a problem.
 */
void roll_name_entries(const SubmissionList *submissions, EntryList *entries);
