#include "apps/common/farewell.h"

#include <inttypes.h>
#include <stdio.h>

void farewell_report_seed(Seed seed)
{
    if (!seed.given) {
        fflush(stdout);
        fprintf(stderr, "To play the same again, add --seed %" PRIu64 "\n", seed.value);
    }
}
