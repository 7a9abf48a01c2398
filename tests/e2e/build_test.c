/* What the build asks of a machine. .ci/packages.sh meets a PATH with a fake apt and little else.
 */
#include "tests/support/expect.h"
#include "tests/support/run.h"

/* $1 is the groups, $2 the programs that exist, and $3 what dpkg-query prints. */
static const char on_fake_machine[] =
    "rm -rf bin; mkdir bin; : >calls; printf %b \"$3\" >packages\n"
    "fake() { printf '#!/bin/sh\\n%s\\n' \"$2\" >\"bin/$1\"; chmod +x \"bin/$1\"; }\n"
    "for name in sh cat env grep sed tr; do ln -s \"$(command -v $name)\" bin; done\n"
    "fake id 'echo 0'; fake dpkg-query 'cat packages'; fake apt-get 'echo \"$*\" >>calls'\n"
    "for name in $2; do fake $name true; done\n"
    "exec env -i PATH=\"$PWD/bin\" sh \"$HUNCH_SOURCE/.ci/packages.sh\" $1";

#define FONTS "installed fonts-dejavu-core, \\n"

Test(build, only_what_is_really_missing_is_installed_and_nothing_is_removed)
{
    const struct {
        const char *groups, *programs, *packages, *installs;
    } cases[] = {
        {"run", "zip", "", "gnuplot-nox fonts-dejavu-core bubblewrap"},
        {"run", "bwrap zip", FONTS "config-files gnuplot-qt, gnuplot, gnuplot-nox\\n",
         "gnuplot-nox"},
        {"run", "bwrap zip", FONTS "installed gnuplot-x11, gnuplot (= 5), gnuplot-nox (= 5)\\n",
         NULL},
        {"run", "gnuplot bwrap zip", FONTS, NULL},
        {"run", "gnuplot bwrap zip", "installed fonts-dejavu-core-extra, \\n", "fonts-dejavu-core"},
        {"mpi", "mpicc mpirun", "", NULL},
        {"mpi", "mpirun", "", "libopenmpi-dev"},
        {"peers peers", "tcpserver", "", "socat"},
        {"build", "cc", "", NULL}, /* this compiler finds every header */
        {"build", "", "installed libc6-dev, libc-dev\\n",
         "gcc libncurses-dev libjansson-dev libevent-dev libseccomp-dev libarchive-dev nettle-dev "
         "libfontconfig-dev"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(ARGV("sh", "-c", on_fake_machine, "sh", cases[i].groups,
                                         cases[i].programs, cases[i].packages),
                                    NULL);
        cr_expect_eq(outcome.status, 0, "case %zu: %s", i, outcome.err);
        const char *calls = scratch_read("calls");
        const char *expected =
            cases[i].installs
                ? scratch_text(
                      "update -qq\ninstall -y -qq --no-remove --no-install-recommends %s\n",
                      cases[i].installs)
                : "";
        cr_expect_str_eq(calls, expected, "case %zu called apt-get with:\n%s", i, calls);
    }
}

Test(build, an_old_c_library_is_named_before_anything_is_compiled)
{
    scratch_write("limits.h", "#define __GLIBC__ 2\n#define __GLIBC_MINOR__ 33\n");
    const Outcome outcome =
        run(ARGV("sh", "-c",
                 "old=$(mktemp -d) && cp limits.h \"$old\" && unset MAKEFLAGS && "
                 "make -C \"$HUNCH_SOURCE\" BUILD=\"$old\" CPPFLAGS=\"-I$old\""),
            NULL);
    cr_expect_neq(outcome.status, 0);
    expect_contains(outcome.err, "needs Linux with glibc 2.34 or later");
    expect_lacks(outcome.out, "  CC  ");
}
