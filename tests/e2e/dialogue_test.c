/* replay --dialogue, against what the bots were really sent. */
#include "tests/support/expect.h"
#include "tests/support/tournament.h"

static const char *dialogue_of(int game, const char *name)
{
    const Outcome outcome =
        run(ARGV("hunch-sim", "replay", "out", scratch_text("%d", game), "--dialogue", name), NULL);
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    return outcome.out;
}

/* What the bot "mine" did in that game, in the words of its requests. */
static const char *moves_of(int game)
{
    json_t *turns = json_at(
        run_json(ARGV("hunch-sim", "replay", "out", scratch_text("%d", game), "--json")), "turns");
    const char *moves = "";
    for (size_t i = 0; i < json_array_size(turns); i++) {
        json_t *turn = json_array_get(turns, i);
        if (strcmp(json_text_at(turn, "by"), "mine") != 0) {
            continue;
        }
        moves = json_object_get(turn, "target")
                    ? scratch_text("%sFIRE %.0f %.0f\n", moves, json_number_at(turn, "target.0"),
                                   json_number_at(turn, "target.1"))
                    : scratch_text("%sMOVE %s\n", moves, json_text_at(turn, "direction"));
    }
    return moves;
}

Test(replay_dialogue, it_makes_a_bot_that_uses_its_seed_play_the_game_again)
{
    const char *bot = example_command("subhunt_bot");
    run_json(TOURNAMENT("--bot", scratch_text("mine=%s", bot), "--players=classic", "--games=4",
                        "--size=4", "--win=2", "--seed=1", "--out=out", "--json", PATIENT));
    for (int game = 3; game <= 4; game++) {
        const Outcome again = run(ARGV("sh", "-c", bot), dialogue_of(game, "mine"));
        cr_expect_eq(again.status, 0);
        cr_expect_str_eq(again.out, scratch_text("NEW\n%sNEW\n", moves_of(game)));
    }
    const Outcome wrong = run(ARGV("hunch-sim", "replay", "out", "1", "--dialogue=ace"), NULL);
    cr_expect(wrong.status == 1 && wrong.out[0] == '\0');
    expect_contains(wrong.err, "'classic'");
}

/* It notes the lines of its games in the file $1, and by its seeds gives up in every way. */
static const char spy[] =
    "while read -r line; do case $line in\n"
    "HELLO*) echo NEW; continue;; BYE|ERROR*) exit;; esac; echo \"$line\" >>$1\n"
    "case $line in OVER*) echo NEW; continue;;\n"
    "START*) n=${line#*seed=}; n=$((${n%% *} % 16));; esac; n=$((n - 3))\n"
    "case $n in -3|0) echo SURRENDER;; -2|1) echo FIRE 9 9;; 2) exit 3;; *) echo FIRE 1 1;; esac\n"
    "done\n";

Test(replay_dialogue, it_is_what_each_bot_was_sent_however_the_game_ended)
{
    enum { GAMES = 24 };
    scratch_write("spy.sh", spy);
    run_json(TOURNAMENT("--bot=a=sh spy.sh a.txt", "--bot=b=sh spy.sh b.txt", "--players=none",
                        scratch_text("--games=%d", GAMES), "--size=3", "--win=1", "--seed=1",
                        "--jobs=1", "--out=out", "--json", PATIENT));
    static const char *const endings[] = {",score,", ",surrender,", ",illegal\n", ",crash\n"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        expect_contains(scratch_read("out/games.csv"), endings[i]);
    }
    static const char hello[] = "HELLO subhunt 1\n";
    static const char *const names[] = {"a", "b"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *sent = "";
        for (int game = 1; game <= GAMES; game++) {
            const char *lines = dialogue_of(game, names[i]);
            const int length = (int)(strlen(lines) - strlen(hello) - strlen("BYE\n"));
            cr_assert(strncmp(lines, hello, strlen(hello)) == 0 && length >= 0, "%s", lines);
            cr_expect_str_eq(lines + strlen(hello) + length, "BYE\n");
            sent = scratch_text("%s%.*s", sent, length, lines + strlen(hello));
        }
        cr_expect_str_eq(sent, scratch_read(scratch_text("%s.txt", names[i])));
    }
}

Test(replay_dialogue, the_command_in_a_forfeits_report_can_be_pasted_whatever_the_names)
{
    const char *bot = bad_bot_command("exit");
    const Outcome report =
        run(TOURNAMENT("--bot", scratch_text("-O'Neil  $(x) #2=%s", bot), "--players=random",
                       "--games=8", "--seed=1", "--out=-my games", "--label=one", PATIENT),
            NULL);
    const char *command = strstr(report.out, "hunch-sim replay");
    cr_assert(command, "%s%s", report.out, report.err);
    command += strlen("hunch-sim");
    const Outcome again = run(
        ARGV("sh", "-c", scratch_text("\"$0\"%.*s | %s", (int)strcspn(command, "\n"), command, bot),
             built_path("hunch-sim")),
        NULL);
    cr_expect_eq(again.status, 3, "%s", again.err);
}
