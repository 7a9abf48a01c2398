/* sim/bulls/optimal/checkpoint_1.h: reads checkpoint format 1, which release 1.1.0 wrote. It
 * describes those bytes by itself, so that the search is free to change. */
#pragma once

#include "bulls/optimal/findings.h"

/* `bytes` are those between the file's first line and its checksum. Fills zeroed findings. Either
 * way findings_free must follow. */
bool checkpoint_1_read(Findings *findings, Span bytes, Error *error);
