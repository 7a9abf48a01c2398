/* bench/speed/sections.h: the benchmarks. Each is one file here and one row in main.c. */
#pragma once

#include "bench/speed/speed.h"
