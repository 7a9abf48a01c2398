/* hunch-sim: solvers for Bulls and Cows, and tournaments of Submarine Hunter. */
#include "cli/command.h"
#include "sim/bulls/optimal/ranks.h"
#include "sim/bulls/solve/population.h"
#include "sim/commands.h"
#include "sim/jobs/cluster.h"
#include "sim/subhunt/tournament/play/worker.h"

#include <stdlib.h>

static const Subcommand subcommands[] = {
    {"solve", "rank Bulls and Cows solvers", solve_command},
    {"optimal", "find the best Bulls and Cows strategy, and prove it", optimal_command},
    {"analyse", "rank the guesses of a Bulls and Cows position", analyse_command},
    {"verify", "replay a tree file and check it", verify_command},
    {"tournament", "rate Submarine Hunter players and bots", tournament_command},
    {"replay", "show a game of a tournament turn by turn", replay_command},
    {"check-bot", "try a bot, and say what is wrong with it", check_bot_command},
    {"exploit", "search for the best counter-strategy to a player or a bot", exploit_command},
    {"tune", "find good values for a bot's numbers", tune_command},
    {"train", "find the weights that admiral plays by", train_command},
};

static const Command program = {
    .name = "hunch-sim",
    .summary = "Study Bulls and Cows solvers, and rate Submarine Hunter players and bots.",
    .examples = "  hunch-sim solve --digits 4\n"
                "  hunch-sim tournament --games 10000 --out report\n",
};

const JobKind *const cluster_kinds[] = {&tournament_job, &variant_job, &optimal_job, NULL};

int main(int argc, char **argv)
{
    program_start();
    const bool leads = cluster_join();
    atexit(cluster_leave);
    return program_finish(
        leads ? command_dispatch(&program, subcommands, COUNT_OF(subcommands), argc, argv)
              : STATUS_DONE);
}
