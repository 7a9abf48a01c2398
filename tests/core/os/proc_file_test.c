#include "os/process/descendants.h"

#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <stdio.h>

Test(proc_file, lines_are_found_across_reads_and_after_one_that_overflows)
{
    FILE *stream = fopen(scratch_path("status"), "we");
    cr_assert_not_null(stream);
    fprintf(stream, "Groups: %0*d\n", 3 * PROC_BUFFER_SIZE, 0);
    for (int i = 0; i < PROC_BUFFER_SIZE; i++) {
        fputs("One:\t1 kB\nOther:  7 kB\nTwo:  2 kB\n", stream);
    }
    cr_assert_eq(fclose(stream), 0);
    cr_expect_eq(proc_sum(scratch_path("status"), "One: Two:"), 3L * PROC_BUFFER_SIZE);
    cr_expect_eq(proc_sum(scratch_path("status"), "Three:"), -1);
    cr_expect_eq(proc_sum(scratch_path("gone"), "One:"), -1);
}
