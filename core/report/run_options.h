/* report/run_options.h: the options that every simulation and load test shares. */
#pragma once

#include "cli/command.h"
#include "cli/seed.h"
#include "report/gnuplot.h"
#include "report/work.h"

enum { RUN_MAX_JOBS = 1024, RUN_LABEL_LIMIT = 40 };

typedef struct {
    Seed seed;
    int jobs;
    const char *jobs_help; /* for --help, if the jobs are not just threads */
    const char *out;       /* NULL if nothing is to be written */
    const char *label;     /* may be NULL */
    bool overwrite;
    bool
        accumulates; /* set by a command that adds to its earlier results, and guards them itself */
    ImageFormat format;
    bool json;
    bool quiet;
    const char *command; /* "hunch-sim solve", and the words that followed it; borrowed */
    char *const *arguments;
    WorkSyntax syntax;
} RunOptions;

/* The most jobs that a default may be: the cores that our control group may use. */
int run_options_quota(void);

/* command_parse with these options added. Start from a zeroed `options`, or one whose `jobs` holds
 * the command's own default. Afterwards the seed is settled, and `jobs` is the number of cores
 * that we may use unless something else was set. */
char **run_options_parse(RunOptions *options, const Command *command, int argc, char **argv);
