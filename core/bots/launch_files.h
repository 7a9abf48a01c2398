/* bots/launch_files.h: the files that a program starts with, for bots/launch.c. We open them
 * ourselves and pass descriptors, so that they may lie where the program's user has no rights. */
#pragma once

#include "bots/launch.h"
#include "os/sandbox/sandbox.h"

/* It must not be moved once it is open. */
typedef struct {
    int tar;         /* of an entry, or -1 */
    Sandbox sandbox; /* with the size of the files, and the copies that a command gets */
    char words[BOT_COMMAND_SIZE + 1]; /* the paths of those copies */
} LaunchFiles;

/* launch_files_close must follow, even if it fails. Both leave the cause of a failure in errno. */
bool launch_files_open(LaunchFiles *files, const Launch *launch, Error *error);
void launch_files_close(LaunchFiles *files);

/* Makes an empty temporary folder, for an entry that runs without the sandbox. */
bool launch_files_make_folder(Path *folder, Error *error);
