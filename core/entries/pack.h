/* entries/pack.h: writes a bundle as the tar file that a sandbox unpacks. */
#pragma once

#include "entries/bundle.h"

/* Every file in it may be run, and all have one time, long ago. Scripts, Makefiles and Java sources
 * lose the byte order mark and the CRLF that their tools would choke on. */
bool bundle_pack(Bundle *bundle, int descriptor);
