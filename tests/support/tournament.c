#include "tests/support/tournament.h"

#include "tests/support/expect.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *json_text_at(json_t *json, const char *path)
{
    const char *text = json_string_value(json_at(json, path));
    cr_assert_not_null(text, "%s is not a string", path);
    return text;
}

const char *example_command(const char *name)
{
    return strstr(name, ".py") ? scratch_text("python3 \"$HUNCH_SOURCE/sim/examples/%s\"", name)
                               : scratch_text("\"$HUNCH_BUILD/examples/%s\"", name);
}

const char *bad_bot_command(const char *arguments)
{
    return scratch_text("exec \"$HUNCH_BUILD/tests/fakes/bad_bot\" %s", arguments);
}

static void release_lifeline(void *what)
{
    Channel *lifeline = what;
    close(lifeline->input);
    free(lifeline);
}

Channel *lifeline_open(void)
{
    const char *path = scratch_path("lifeline");
    unlink(path);
    cr_assert_eq(mkfifo(path, S_IRUSR | S_IWUSR), 0);
    Channel *lifeline = malloc(sizeof *lifeline);
    if (!lifeline) {
        abort();
    }
    channel_open(lifeline, open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), -1);
    scratch_defer(release_lifeline, lifeline);
    return lifeline;
}

void expect_lifeline_closes(Channel *lifeline)
{
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    Span line;
    ChannelStatus status = CHANNEL_OK;
    while ((status = channel_read(lifeline, deadline, &line)) == CHANNEL_OK) {
    }
    cr_expect_eq(status, CHANNEL_CLOSED, "a bot, or a child of one, is still running");
}

void expect_same_run(const char *folder, const char *other)
{
    static const char *const names[] = {"games.csv",
                                        "games.moves",
                                        "tournament_pairs.csv",
                                        "tournament_sprt.gp",
                                        "tournament_ratings.gp",
                                        "tournament_cross.gp",
                                        "tournament_shots.gp",
                                        "tournament_hides.gp",
                                        "tournament_lengths.gp",
                                        "tournament_ratings.csv",
                                        "tournament_marks.csv"};
    cr_expect(scratch_exists(scratch_text("%s/tournament_hides.gp", folder)));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = scratch_text("%s/%s", folder, names[i]);
        const char *other_path = scratch_text("%s/%s", other, names[i]);
        if (scratch_exists(path) || scratch_exists(other_path)) {
            cr_expect(strcmp(scratch_read(path), scratch_read(other_path)) == 0, "%s and %s differ",
                      path, other_path);
        }
    }
}
