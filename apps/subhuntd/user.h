/* subhuntd/user.h: giving up root. */
#pragma once

#include "base/error.h"

/* Takes the user's ids for good, with no supplementary groups. The name is looked up in /etc/passwd
 * alone, because a static program cannot load the modules behind getpwnam. */
bool user_become(const char *name, Error *error);
