/* The way in: sixty small C entries from Moodle's zip to the first game, beside their compiles. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"
#include "os/cpu/cores.h"

enum { ALLOWANCE_SECONDS = 3 };

/* Each of these gets the scratch folder as $0. No two entries are alike, so each must be built. */
static const char make_class[] =
    "mkdir -p \"$0/class\" && cd \"$0/class\" || exit\n"
    "for i in $(seq 60); do\n"
    "  folder=S${i}_${i}_assignsubmission_file && mkdir $folder || exit\n"
    "  printf '#include <stdio.h>\\nint main(void) {\\n  char line[999];\\n"
    "  for (int n = %d; fgets(line, sizeof line, stdin) && *line != 66; fflush(stdout), n++)\\n"
    "    printf(*line == 72 || *line == 79 ? \"NEW\\\\n\" : \"FIRE %%d 1\\\\n\", n %% 3);\\n}\\n' "
    "$i >$folder/bot.c\n"
    "done\n"
    "python3 -m zipfile -c ../class.zip *";
static const char bare_loop[] =
    "cd \"$0/class\" && ls | xargs -P \"$1\" -I {} cc -O2 -pthread -o {}/bot {}/bot.c -lm";

void measure_entries(Speed *speed)
{
    const char *scratch = speed->scratch.text;
    const ShortText jobs = short_text("%d", cores_allowed());
    Path zip;
    speed->ok = speed->ok && path_format(&zip, &speed->error, "%s/class.zip", scratch);
    timing_run(speed, WORDS("/bin/sh", "-c", make_class, scratch), NULL);
    const Timing bare =
        timing_best(speed, WORDS("/bin/sh", "-c", bare_loop, scratch, jobs.text), TIMING_ROUNDS);
    /* One game each is the least that can be asked for. Those 60 games count against us. */
    const Timing ours =
        timing_best(speed,
                    WORDS("hunch-sim", "tournament", "--bots", zip.text, "--players", "random",
                          "--gauntlet", "random", "--games", "1", "--size", "3", "--win", "1",
                          "--jobs", jobs.text, "--quiet"),
                    TIMING_ROUNDS);
    speed_add_plain(speed, "bare_s", "Compiling 60 small C bots in a bare loop", bare.seconds, "s");
    speed_add(speed,
              (Figure){"seconds", "The same from a zip, in the sandbox, with a game for each",
                       ours.seconds, "s", AT_MOST, 1.5 * bare.seconds + ALLOWANCE_SECONDS});
}
