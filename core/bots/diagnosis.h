/* bots/diagnosis.h: why somebody else's program did not start, or ended. It goes by files and
 * statuses. What the program wrote is for people to read: see base/excerpt.h. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "bots/forfeit.h"

/* What to raise when an errno value means that we ran out of something, and otherwise NULL. */
const char *diagnosis_remedy(int cause);

/* How a program ended, from its status of waitpid, in words that follow "it". */
ShortText diagnosis_end(int status);

/* If that status is the shell's for a program that it cannot run, this looks at the file that the
 * command begins with. It says what is wrong, as in "./bot is not executable", or is empty.
 * `folder` is where the shell ran, or NULL. */
Error diagnosis_command(const char *command, const char *folder, int status);

/* The usual cause of a forfeit and its remedy, in sentences for the bot's author. */
const char *diagnosis_forfeit_advice(ForfeitCause cause);

/* The same for a bot that failed with this cause before its first NEW. */
const char *diagnosis_start_advice(ForfeitCause cause, bool sandboxed);

/* The --games of check-bot for a bot that has played so many. A rare failure needs about as many
 * games to show at home as it had in the class. */
int diagnosis_games_at_home(double played);
