#include "report/run_options.h"

#include "os/cpu/cores.h"

#include <string.h>

static bool parse_label(const Option *option, const char *text, Error *error)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
    const size_t length = strlen(text);
    *(const char **)option->target = text;
    return (length > 0 && length <= RUN_LABEL_LIMIT && strspn(text, allowed) == length) ||
           error_set(error, "expected 1 to %d letters, digits and dashes", RUN_LABEL_LIMIT);
}

int run_options_quota(void)
{
    return MIN(cores_quota("/proc/self/cgroup", "/sys/fs/cgroup"), RUN_MAX_JOBS);
}

char **run_options_parse(RunOptions *options, const Command *command, int argc, char **argv)
{
    int format = IMAGE_SVG;
    const int default_jobs = options->jobs > 0 ? MIN(options->jobs, RUN_MAX_JOBS)
                                               : MIN(cores_allowed(), run_options_quota());
    /* The man pages are made from the help, which so must not name this machine's cores. */
    options->jobs = 0;
    const Option all[] = {
        option_group(command->options),
        seed_option(&options->seed),
        option_int("jobs", "N", &options->jobs, 1, RUN_MAX_JOBS,
                   options->jobs_help ? options->jobs_help
                                      : "threads to work with; by default one for each core"),
        option_text("out", "DIR", &options->out, "write data, plots and index.html there"),
        option_custom("label", "NAME", &options->label, parse_label,
                      "keep this run apart from others of the same command in DIR"),
        option_flag("overwrite", &options->overwrite,
                    "replace what other runs of this command have written"),
        option_choice("format", "FORMAT", &format, image_format_names, "of the plots"),
        option_flag("json", &options->json, "print one JSON object instead of tables"),
        option_flag("quiet", &options->quiet, "show no progress"),
        {0},
    };
    Command whole = *command;
    whole.options = all;
    work_learn_syntax(&options->syntax, &whole);
    char **operands = command_parse(&whole, argc, argv);
    options->jobs = options->jobs > 0 ? options->jobs : default_jobs;
    options->command = command->name;
    options->arguments = argv + 1;
    options->format = (ImageFormat)format;
    seed_settle(&options->seed);
    return operands;
}
