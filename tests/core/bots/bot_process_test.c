#include "bots/bot_process.h"
#include "os/cpu/cores.h"
#include "tests/support/run.h"

#include <criterion/criterion.h>

static void start(BotProcess *copy, BotCore *core, const char *command)
{
    BotSpec spec = {0};
    Error error;
    cr_assert(bot_spec_set(&spec, span_of("bot"), command, &error));
    const Launch launch = {.spec = &spec, .folder = scratch_folder()};
    cr_assert(bot_process_start(copy, core, launch, &error), "%s", error.text);
}

static void expect_answer(BotProcess *copy, const char *question)
{
    Span line;
    cr_assert(bot_process_send(copy, span_of(question)));
    cr_assert_eq(bot_process_receive(copy, PATIENCE_SECONDS * SECOND, &line), CHANNEL_OK);
}

Test(bot_process, while_an_answer_is_slow_every_other_bot_of_the_core_is_paused)
{
    const int cores = cores_allowed();
    BotCore core = {0};
    BotProcess copies[3] = {0};
    start(&copies[0], &core, "echo $$ >0; exec cat");
    start(&copies[1], &core, "echo $$ >1; exec cat");
    /* It answers only once it has seen that both of the others are stopped. */
    start(&copies[2], &core,
          "while read line; do for i in 0 1; do"
          "  until grep -q 'State:.[Tt]' /proc/$(cat $i)/status; do sleep 0.02; done;"
          "done; echo alone; done");
    cr_expect_eq(cores_allowed(), 1);
    for (int round = 0; round < 2; round++) {
        expect_answer(&copies[0], "first\n");
        expect_answer(&copies[1], "second\n");
        core.wary_answers *= round;
        expect_answer(&copies[2], "third\n");
    }
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        cr_expect_eq(bot_process_stop(&copies[i], clock_after(PATIENCE_SECONDS)), 0);
        buffer_free(&copies[i].log);
    }
    cr_expect_eq(cores_allowed(), cores);
}
