#include "bench/compare/trial.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

Test(server, the_load_generator_reaches_an_entry_in_its_own_network)
{
    require_sandbox_with("/usr/bin/python3");
    run(ARGV("/bin/sh", "-c", "mkdir entry && cp \"$0\" entry",
             source_path("tests/fakes/threaded_server.py")),
        NULL);
    const Launch launch = {.spec = frozen_spec("entry", "exec python3 threaded_server.py")};
    const ServerProgram program = {.name = "entry", .entry = &launch};
    LoadPlan plan = plan_default();
    plan.workload = WORKLOAD_CHURN;
    plan.clients = plan.jobs = 2;
    plan.duration = is_instrumented() ? 3 : 1;
    static LoadResult result;
    Progress silent = progress_start(true);
    Error error;
    cr_assert(trial_run(&program, &plan, &silent, "", &result, &error), "%s", error.text);
    cr_expect_gt(result.games, 0);
    cr_expect_eq(result_errors(&result) + result.failures[FAILURE_LOCAL], 0);
}
