/* bench/servers/catalog.h: the servers that hunch-bench knows by name: its own, each with the
 * command that runs it at its best, and those that a user gives with --server NAME=COMMAND. */
#pragma once

#include "bench/servers/server.h"
#include "cli/option.h"

typedef enum {
    SERVER_ITERATIVE,
    SERVER_FORK,
    SERVER_FLOOR,
    SERVER_TCPSERVER,
    SERVER_SOCAT,
    SERVER_PREFORK,
    SERVER_THREADS,
    SERVER_EPOLL,
} ServerKind;
enum { SERVER_KINDS = SERVER_EPOLL + 1 };

#define CATALOG_NAMES "iterative, fork, prefork, threads, epoll, floor, tcpserver or socat"

const ServerProgram *catalog_server(ServerKind kind);

/* Looks for a program among our own, and then in PATH. The path is absolute. */
bool catalog_find(const char *executable, Path *path, Error *error);

/* Whether it needs no program that is missing. If it does, the error says where to get that. */
bool catalog_is_installed(const ServerProgram *program, Error *error);

/* Fills in the command of a server that is no entry. For one of ours, that begins by setting the
 * shell variables that its row uses. */
bool catalog_write_command(const ServerPlan *plan, BotSpec *spec, Error *error);

enum { SERVER_LIST_MAX = 32, SERVER_NAME_SIZE = 128 };

/* Start from a zeroed one, and do not move it. The commands are borrowed from argv. */
typedef struct {
    int count;
    ServerProgram programs[SERVER_LIST_MAX];
    char names[SERVER_LIST_MAX][SERVER_NAME_SIZE];
} ServerList;

/* The --server option, which may be repeated. */
Option server_list_option(ServerList *list, const char *help);
