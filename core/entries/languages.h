/* entries/languages.h: how source that comes without a `run` script is built and run. */
#pragma once

#include "base/buffer.h"
#include "entries/bundle.h"

/* `compile` and `link` are commands for sh, which run in the sandbox, in the entry's folder. Each
 * gets names as its arguments, and prints names, one a line. What they say on stderr is shown if
 * the build fails. They may keep what they make in the folder .hunch. */
typedef struct {
    const char *sources; /* a pattern for the paths of its files */
    /* Gets the sources, and prints whichever could be the main one. If it is NULL, all could be. */
    const char *compile;
    const char *link; /* gets the main one, and prints the program; NULL if that is the same */
    const char *run;  /* what comes before the program in the command */
} Language;

/* The first that fits an entry applies. One that finds nothing to run gives way to the next. */
extern const Language languages[];
extern const size_t language_count;

/* An entry with a `run` script gets the first row too. */
#define LANGUAGE_MAKE (&languages[0])
#define LANGUAGE_C (&languages[1])

/* The entry's own files in that language, as lines such as "./src/bot.c". It leaves out hidden
 * ones, tests and installed packages. The caller frees it. */
Buffer language_sources(const Language *language, const Bundle *bundle);

/* Picks from lines of names: the only one, or else the one called `role`, or else the one called
 * "main". Of two with that name it takes the one nearer the top. False if that settles nothing. */
bool language_choose_main(Span names, const char *role, Span *chosen);
