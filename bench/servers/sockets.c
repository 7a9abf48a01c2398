#include "bench/servers/sockets.h"

#include "base/macros.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LOCAL_COLUMN = 1, REMOTE_COLUMN = 2, INODE_COLUMN = 9, HEXADECIMAL = 16 };

static bool holds_socket(const Descendant *process, int64_t inode)
{
    DIR *folder = opendir(proc_path(process, "fd").text);
    bool held = false;
    for (const struct dirent *entry = NULL; folder && !held && (entry = readdir(folder));) {
        struct stat about;
        held = fstatat(dirfd(folder), entry->d_name, &about, 0) == 0 && S_ISSOCK(about.st_mode) &&
               about.st_ino == (ino_t)inode;
    }
    if (folder) {
        closedir(folder);
    }
    return held;
}

/* The column reads as "0100007F:1E45". It is -1 for the heading. */
static int port_in(Span line, int column)
{
    Span word = {0};
    for (int i = 0; i <= column && span_next_word(&line, " ", &word); i++) {
    }
    Span host;
    Span port;
    char digits[sizeof "FFFF"];
    return span_cut(word, ':', &host, &port) && span_copy(port, digits, sizeof digits)
               ? (int)strtol(digits, NULL, HEXADECIMAL)
               : -1;
}

/* The local port of a socket that it holds, with that remote port, and at `port` or else not. A
 * listening socket has the remote port 0. */
static int find_socket(const Descendant *process, int remote_port, int port, bool at_port)
{
    static const char *const tables[] = {"net/tcp", "net/tcp6"};
    int found = 0;
    for (size_t i = 0; found == 0 && i < COUNT_OF(tables); i++) {
        ProcFile table;
        proc_open(&table, proc_path(process, tables[i]).text);
        for (Span line; found == 0 && proc_next(&table, '\n', &line);) {
            const int local_port = port_in(line, LOCAL_COLUMN);
            if (port_in(line, REMOTE_COLUMN) == remote_port && (local_port == port) == at_port &&
                holds_socket(process, proc_number(line, INODE_COLUMN))) {
                found = local_port;
            }
        }
        proc_close(&table);
    }
    return found;
}

bool sockets_hold_connection(const Descendant *process, int server_port, int client_port)
{
    return find_socket(process, client_port, server_port, true) > 0;
}

int sockets_other_listening_port(const Descendant *process, int port)
{
    return find_socket(process, 0, port, false);
}
