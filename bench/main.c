/* hunch-bench: checks and load tests of a Submarine Hunter server. */
#include "bench/commands.h"
#include "cli/command.h"
#include "os/interrupt.h"

static const Subcommand subcommands[] = {
    {"check-server", "say what is wrong with a server, or with those of a class",
     check_server_command},
    {"load", "play many games at once against a server, and check and time them", load_command},
    {"search", "find the highest rate of turns that meets a latency limit", search_command},
    {"compare", "set several kinds of server side by side", compare_command},
};

static const Command program = {
    .name = "hunch-bench",
    .summary = "Check or load-test a Submarine Hunter server with clients that play real games.",
    .examples = "  hunch-bench check-server --server 'mine=./server $PORT'\n"
                "  hunch-bench load --clients 1000\n"
                "  hunch-bench compare --servers iterative,fork --think 200 --out report\n",
};

int main(int argc, char **argv)
{
    program_start();
    interrupt_catch();
    return program_finish(
        command_dispatch(&program, subcommands, COUNT_OF(subcommands), argc, argv));
}
