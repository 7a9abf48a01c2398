/* bench/load/testbed.h: the options and the server under test, which `load` and `search` share. */
#pragma once

#include "bench/load/verdict.h"
#include "bench/servers/catalog.h"
#include "os/net/endpoint.h"
#include "report/report.h"

typedef struct {
    const char *title; /* "Load test" */
    RunOptions run;
    Endpoint endpoint;
    ServerList given; /* one at most */
    LoadPlan plan;
    LoadLimits limits;
    Report report;
    Server server;     /* if no endpoint was given */
    LoadResult result; /* of the latest run */
} Testbed;

/* Like command_parse, with the shared options after those of `command`. Start from a zeroed testbed
 * with a title, whose plan holds the defaults. */
void testbed_parse(Testbed *testbed, const Command *command, int argc, char **argv);

/* Opens the report under `name`, finds or starts the server, does the work and cleans up. */
ExitStatus testbed_run(Testbed *testbed, const char *name, ExitStatus (*work)(Testbed *testbed));

/* Gives the report its subject, and a heading: "Load test: 5 clients against 127.0.0.1:7749". */
void testbed_introduce(Testbed *testbed);
