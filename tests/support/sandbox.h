/* tests/support/sandbox.h: for tests of programs that run in the sandbox. */
#pragma once

#include "bots/options.h"

/* Skips the test, with the reason, on a machine where no sandbox can be had. */
void require_sandbox(void);

/* The same, and also if the sandbox lacks a program such as "/usr/bin/python3". */
void require_sandbox_with(const char *program);

/* An entry that has the files of a folder within the scratch folder, and runs `command`. */
const BotSpec *frozen_spec(const char *folder, const char *command);
