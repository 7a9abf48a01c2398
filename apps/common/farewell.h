/* apps/common/farewell.h: what both games say last. */
#pragma once

#include "os/seed.h"

/* Reports a seed that was drawn, on stderr. Any earlier, it would give the game away. */
void farewell_report_seed(Seed seed);
