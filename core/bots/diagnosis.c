#include "bots/diagnosis.h"

#include "os/file/file.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* The kernel reads no more of a #! line. */
enum { SHEBANG_SIZE = 256 };

enum { FEWEST_GAMES_AT_HOME = 10, MOST_GAMES_AT_HOME = 1000 };

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };

const char *diagnosis_remedy(int cause)
{
    switch (cause) {
    case EMFILE:
        return "the limit on open files (ulimit -Hn)";
    case ENFILE:
        return "the system's limit on open files (fs.file-max)";
    case EAGAIN:
        return "the limit on processes (ulimit -u, or the cgroup's pids.max)";
    case ENOMEM:
    case ENOBUFS:
        return "the limit on memory (ulimit -v, or the cgroup's memory.max)";
    default:
        return NULL;
    }
}

ShortText diagnosis_end(int status)
{
    /* The shell and bubblewrap exit with 128 more than the signal that their child died of. */
    const int signal =
        WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELL_SIGNAL_BASE;
    return WIFSIGNALED(status) || (signal > 0 && signal < SIGRTMIN)
               ? short_text("died of signal %d (%s)", signal, strsignal(signal))
               : short_text("exited with status %d", WEXITSTATUS(status));
}

/* The kernel reads this line, and all that the shell can then say is "not found". */
static bool check_first_line(const char *path, const char *name, Error *error)
{
    char start[SHEBANG_SIZE + 1] = "";
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return true;
    }
    const ssize_t length = read(file, start, SHEBANG_SIZE);
    close(file);
    if (length <= 0 || strncmp(start, ELFMAG, SELFMAG) == 0) {
        return true;
    }
    start[strcspn(start, "\n")] = '\0';
    if (span_skip_bom(span_of(start)).data != start) {
        return error_set(error, "%s begins with a byte order mark; save it without", name);
    }
    if (strncmp(start, "#!", 2) != 0) {
        /* The shell runs such a file as a script of its own. */
        const char *extension = strrchr(basename(name), '.');
        return !extension || strcmp(extension, ".sh") == 0 ||
               error_set(error,
                         "%s is no Linux program, and has no #! line to name its interpreter",
                         name);
    }
    if (strchr(start, '\r')) {
        return error_set(error, "the #! line of %s ends in CRLF; save it with LF line ends", name);
    }
    char *interpreter = start + 2 + strspn(start + 2, " \t");
    interpreter[strcspn(interpreter, " \t")] = '\0';
    return interpreter[0] != '/' || access(interpreter, X_OK) == 0 ||
           error_from_errno(error, "the #! line of %s names %s", name, interpreter);
}

static bool check_program(const char *path, const char *name, Error *error)
{
    struct stat about;
    if (stat(path, &about) != 0) {
        return error_from_errno(error, "%s", name);
    }
    if (!S_ISREG(about.st_mode)) {
        return error_set(error, "%s is %s", name, S_ISDIR(about.st_mode) ? "a folder" : "no file");
    }
    if (access(path, X_OK) != 0) {
        return error_set(error, "%s is not executable; run chmod +x on it", name);
    }
    return check_first_line(path, name, error);
}

/* False if the shell would do more to the first word than take off its quotes. */
static bool take_first_word(const char *command, char word[PATH_MAX])
{
    Span rest = span_trim(span_of(command));
    Span first = {0};
    const bool quoted = rest.length > 0 && strchr("'\"", rest.data[0]);
    const bool found = quoted ? span_cut(span_after(rest, 1), rest.data[0], &first, &rest)
                              : span_next_word(&rest, " \t\n;&|<>", &first);
    return found && (!quoted || rest.length == 0 || rest.data[0] == ' ') &&
           span_copy(first, word, PATH_MAX) && !strpbrk(word, "$`~=*?[({\\'\"");
}

Error diagnosis_command(const char *command, const char *folder, int status)
{
    Error cause = {""};
    char name[PATH_MAX];
    Path path;
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if ((code != SHELL_CANNOT_RUN && code != SHELL_NOT_FOUND) || !take_first_word(command, name) ||
        !path_format(&path, &cause, "%s/%s", name[0] == '/' ? "" : (folder ? folder : "."), name)) {
        return cause;
    }
    struct stat about;
    if (strchr(name, '/')) {
        check_program(path.text, name, &cause);
    } else if (stat(path.text, &about) == 0 && S_ISREG(about.st_mode)) {
        error_set(&cause, "the shell does not look in the current folder; write ./%s", name);
    }
    return cause;
}

const char *diagnosis_forfeit_advice(ForfeitCause cause)
{
    static const char *const advice[FORFEIT_CAUSE_COUNT] = {
        [FORFEIT_START] =
            "It started the first time, so look for what an earlier copy left behind.",
        [FORFEIT_CRASH] =
            "Run it by hand, and type the lines of a game that start with <, to see it end.",
        [FORFEIT_TIMEOUT] = "End each line with a newline and flush your output. If it does that, "
                            "it is stuck in a loop, or thinks for longer than --move-time allows.",
        [FORFEIT_MALFORMED] = "Spell each request as the protocol does, and write just one for "
                              "each line that you read. "
                              "Debugging output belongs on stderr.",
        [FORFEIT_ILLEGAL] = "Keep to the limits that START gives, and write one request for each "
                            "line that you read.",
        [FORFEIT_QUIT] = "To give up one game, say SURRENDER.",
        [FORFEIT_MEMORY] =
            "Keep less, and free what an earlier game used, to stay within --bot-memory.",
        [FORFEIT_PROCESSES] = "Start fewer, wait for those that have ended, and send no SIGCONT.",
    };
    return advice[cause];
}

const char *diagnosis_start_advice(ForfeitCause cause, bool sandboxed)
{
    switch (cause) {
    case FORFEIT_TIMEOUT:
        return "End each line with a newline, and flush: print(..., flush=True) in Python, or "
               "fflush(stdout) in C.";
    case FORFEIT_MALFORMED:
    case FORFEIT_ILLEGAL:
    case FORFEIT_QUIT:
        return "Its first line on stdout must be NEW. A banner or a prompt belongs on stderr.";
    case FORFEIT_MEMORY:
    case FORFEIT_PROCESSES:
        return diagnosis_forfeit_advice(cause);
    default:
        return sandboxed
                   ? "It must answer HELLO with NEW. In the sandbox it has only its own files and "
                     "the programs in /usr."
                   : "Run the command by hand and type the line that starts with <. It must answer "
                     "NEW.";
    }
}

int diagnosis_games_at_home(double played)
{
    return (int)fmin(fmax(played, FEWEST_GAMES_AT_HOME), MOST_GAMES_AT_HOME);
}
