#include "bots/bot.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <unistd.h>

static Bot patient_bot(const BotSpec *spec)
{
    return (Bot){.launch = {.spec = spec, .folder = scratch_folder()},
                 .game = "subhunt",
                 .times = {PATIENCE_SECONDS * 1000, PATIENCE_SECONDS * 1000}};
}

Test(bot, one_that_breaks_a_limit_forfeits_for_that)
{
    require_sandbox();
    signal(SIGPIPE, SIG_IGN);
    const BotSpec spec = {.name = "ada",
                          .command = "for i in $(seq 80); do sleep 300 & done; wait"};
    Bot bot = patient_bot(&spec);
    bot.launch.confinement.sandbox = SANDBOX_ON;
    Error error;
    cr_expect_not(bot_open(&bot, &error));
    cr_expect(bot_check_resources(&bot, &error), "%s", error.text);
    cr_expect_eq(bot.forfeit.cause, FORFEIT_PROCESSES, "%s", bot.forfeit.detail);
    bot_close(&bot);
}

Test(bot, a_sandboxed_one_has_a_session_and_so_a_share_of_the_processor_of_its_own)
{
    require_sandbox();
    signal(SIGPIPE, SIG_IGN);
    const BotSpec spec = {.name = "ada", .command = "echo NEW; read hello; read bye"};
    Bot bot = patient_bot(&spec);
    bot.launch.confinement.sandbox = SANDBOX_ON;
    Error error;
    cr_assert(bot_open(&bot, &error), "%s", error.text);
    cr_expect_eq(getsid(bot.link.process.pid), bot.link.process.pid);
    bot_close(&bot);
}

Test(bot, files_that_we_have_lost_are_not_its_fault_and_nothing_that_it_writes_is_ours)
{
    signal(SIGPIPE, SIG_IGN);
    const BotSpec lost = {.name = "ada", .command = "./bot", .files = {"/no/such/files.tar"}};
    const BotSpec liar = {.name = "bob", .command = "echo '/bin/sh: 1: Cannot fork' >&2; exit 2"};
    Bot bots[] = {patient_bot(&lost), patient_bot(&liar)};
    for (size_t i = 0; i < COUNT_OF(bots); i++) {
        Error error;
        cr_expect_not(bot_open(&bots[i], &error));
        cr_expect_eq(bot_check_resources(&bots[i], &error), i == 1);
        expect_contains(error.text, i == 0 ? "not its fault" : "Cannot fork");
        bot_close(&bots[i]);
    }
}
