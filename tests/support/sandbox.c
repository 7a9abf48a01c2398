#include "tests/support/sandbox.h"

#include "os/sandbox/sandbox.h"
#include "tests/support/run.h"

#include <criterion/criterion.h>

void require_sandbox(void)
{
    Error error;
    if (!sandbox_check(&error)) {
        cr_skip_test("%s", error.text);
    }
}

void require_sandbox_with(const char *program)
{
    require_sandbox();
    if (!sandbox_has(program)) {
        cr_skip_test("it needs %s", program);
    }
}

const BotSpec *frozen_spec(const char *folder, const char *command)
{
    BotSpec *spec = malloc(sizeof *spec);
    scratch_defer(free, spec);
    Error error = {""};
    cr_assert(spec && bot_spec_set(spec, span_of("entry"), command, &error) &&
                  path_format(&spec->files, &error, "%s.tar", scratch_path(folder)),
              "%s", error.text);
    const Outcome packed = run(ARGV("tar", "-cf", spec->files.text, "-C", folder, "."), NULL);
    cr_assert_eq(packed.status, 0, "%s", packed.err);
    return spec;
}
