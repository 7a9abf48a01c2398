#include "sim/jobs/team_options.h"

#include "os/cpu/team.h"
#include "sim/jobs/job.h"

char **team_options_parse(RunOptions *options, const Command *command, int argc, char **argv)
{
    if (options->jobs == 0) {
        options->jobs = team_default_size(job_core_count());
    }
    char **operands = run_options_parse(options, command, argc, argv);
    team_start(options->jobs);
    return operands;
}
