#include "os/process/descendants.h"

#include "base/number.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_STOPPED = 1024 };

/* A folder of /proc whose names are numbers. opendir would allocate. */
typedef struct {
    int descriptor;
    ssize_t at;
    ssize_t length;
    alignas(struct dirent64) char buffer[PROC_BUFFER_SIZE];
} ProcFolder;

typedef struct {
    Descendant *items;
    int count;
    int capacity;
    pid_t group_to_stop; /* or 0 */
} DescendantList;

void proc_open(ProcFile *file, const char *path)
{
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    file->rest = (Span){file->buffer, 0};
}

void proc_close(ProcFile *file)
{
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
}

bool proc_next(ProcFile *file, char separator, Span *piece)
{
    while (!memchr(file->rest.data, separator, file->rest.length)) {
        /* A piece that fills the whole buffer loses its beginning. */
        const size_t kept = file->rest.length % sizeof file->buffer;
        memmove(file->buffer, file->rest.data, kept);
        const ssize_t count = file->descriptor < 0 ? 0
                                                   : read(file->descriptor, file->buffer + kept,
                                                          sizeof file->buffer - kept);
        if (count <= 0) {
            return false;
        }
        file->rest = (Span){file->buffer, kept + (size_t)count};
    }
    return span_cut(file->rest, separator, piece, &file->rest);
}

ShortText proc_path(const Descendant *descendant, const char *name)
{
    return short_text("/proc/%d/task/%d/%s", descendant->pid, descendant->thread, name);
}

int64_t proc_number(Span line, int index)
{
    Span word;
    int64_t number = 0;
    for (int i = 0; span_next_word(&line, " \t", &word); i++) {
        if (i == index) {
            number_parse_int64(word, 0, INT64_MAX, &number);
            break;
        }
    }
    return number;
}

static bool starts_with_key(Span line, const char *keys)
{
    Span rest = span_of(keys);
    for (Span key; span_next_word(&rest, " ", &key);) {
        if (line.length >= key.length && memcmp(line.data, key.data, key.length) == 0) {
            return true;
        }
    }
    return false;
}

int64_t proc_sum(const char *path, const char *keys)
{
    ProcFile file;
    proc_open(&file, path);
    int64_t sum = -1;
    for (Span line; proc_next(&file, '\n', &line);) {
        if (starts_with_key(line, keys)) {
            sum = MAX(sum, 0) + proc_number(line, 1);
        }
    }
    proc_close(&file);
    return sum;
}

static void folder_open(ProcFolder *folder, const char *path)
{
    folder->descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    folder->at = folder->length = 0;
}

/* Gives the next number, or else closes the folder. */
static bool folder_next(ProcFolder *folder, int *number)
{
    while (folder->descriptor >= 0) {
        if (folder->at == folder->length) {
            folder->at = 0;
            folder->length = getdents64(folder->descriptor, folder->buffer, sizeof folder->buffer);
        }
        if (folder->length <= 0) {
            close(folder->descriptor);
            break;
        }
        const struct dirent64 *entry = (const struct dirent64 *)&folder->buffer[folder->at];
        folder->at += entry->d_reclen;
        if (entry->d_name[0] != '.') {
            *number = (int)proc_number(span_of(entry->d_name), 0);
            return true;
        }
    }
    return false;
}

static void add_children(DescendantList *list, const Descendant *parent)
{
    ProcFile file;
    proc_open(&file, proc_path(parent, "children").text);
    for (Span word; list->count < list->capacity && proc_next(&file, ' ', &word);) {
        const pid_t child = (pid_t)proc_number(word, 0);
        list->items[list->count++] = (Descendant){.pid = child, .thread = child};
    }
    proc_close(&file);
}

static bool has_memory(const Descendant *descendant)
{
    return proc_sum(proc_path(descendant, "status").text, "VmPTE:") >= 0;
}

static void stop_threads(pid_t pid)
{
    ProcFolder folder;
    folder_open(&folder, short_text("/proc/%d/task", pid).text);
    for (int thread; folder_next(&folder, &thread);) {
        tgkill(pid, thread, SIGSTOP);
    }
}

/* The kernel lists a child under the thread that forked it. */
static void visit_threads(DescendantList *list, Descendant *process)
{
    ProcFolder folder;
    folder_open(&folder, short_text("/proc/%d/task", process->pid).text);
    bool alive = false;
    for (int thread; folder_next(&folder, &thread);) {
        if (process->threads++ > 0 && !alive) {
            alive = has_memory(process);
            process->thread = alive ? process->thread : thread;
        }
        add_children(list, &(Descendant){.pid = process->pid, .thread = thread});
    }
}

static int walk(pid_t ancestor, DescendantList found)
{
    visit_threads(&found, &(Descendant){.pid = ancestor, .thread = ancestor});
    for (int i = 0; i < found.count; i++) {
        if (found.group_to_stop > 0 && getpgid(found.items[i].pid) == found.group_to_stop) {
            stop_threads(found.items[i].pid);
        }
        visit_threads(&found, &found.items[i]);
    }
    return found.count;
}

int descendants_list(pid_t ancestor, Descendant *list, int capacity)
{
    return walk(ancestor, (DescendantList){.items = list, .capacity = capacity});
}

void descendants_stop_group(pid_t ancestor, pid_t group)
{
    Descendant list[MAX_STOPPED];
    walk(ancestor, (DescendantList){list, 0, MAX_STOPPED, group});
}

int descendant_count_descriptors(const Descendant *descendant)
{
    ProcFolder folder;
    folder_open(&folder, proc_path(descendant, "fd").text);
    int count = 0;
    for (int descriptor; folder_next(&folder, &descriptor);) {
        count++;
    }
    return count;
}

int descendant_count_pipes(const Descendant *descendant)
{
    ProcFolder folder;
    folder_open(&folder, proc_path(descendant, "fd").text);
    int count = folder.descriptor < 0 ? -1 : 0;
    for (int descriptor; folder_next(&folder, &descriptor);) {
        struct stat about;
        count += fstatat(folder.descriptor, short_text("%d", descriptor).text, &about, 0) == 0 &&
                 S_ISFIFO(about.st_mode);
    }
    return count;
}

char descendant_state(const Descendant *descendant)
{
    ProcFile file;
    proc_open(&file, proc_path(descendant, "status").text);
    char state = 0;
    for (Span line; state == 0 && proc_next(&file, '\n', &line);) {
        if (starts_with_key(line, "State:")) {
            state = line.data[strlen("State:\t")];
        }
    }
    proc_close(&file);
    return state;
}

/* The line has its id in each namespace, from that of /proc inwards. */
bool descendant_is_sandboxed(const Descendant *descendant)
{
    ProcFile file;
    proc_open(&file, proc_path(descendant, "status").text);
    bool nested = false;
    for (Span line; proc_next(&file, '\n', &line);) {
        nested |= starts_with_key(line, "NSpid:") && proc_number(line, 2) > 0;
    }
    proc_close(&file);
    return nested;
}
