#include "sim/subhunt/tournament/store/store.h"

#include "bots/diagnosis.h"
#include "os/descriptors.h"
#include "sim/subhunt/tournament/store/settings_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool open_to_append(AppendFile *file, bool create, Error *error)
{
    descriptors_raise_limit();
    file->descriptor =
        open(file->path->text, O_RDWR | O_APPEND | O_CLOEXEC | (create ? O_CREAT : 0), DEFFILEMODE);
    if (file->descriptor < 0) {
        error_from_errno(error, "cannot %s %s", create ? "write" : "open", file->path->text);
        const char *remedy = diagnosis_remedy(errno);
        if (remedy) {
            error_set(error, "%s; raise %s", error->text, remedy);
        }
    }
    return file->descriptor >= 0;
}

static void close_file(AppendFile *file)
{
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    buffer_free(&file->pending);
}

/* Writes what is pending. */
static bool append(AppendFile *file, Error *error)
{
    if (file->pending.failed) {
        return error_out_of_memory(error);
    }
    if (!file_write_all(file->descriptor, buffer_span(&file->pending))) {
        return error_from_errno(error, "cannot write %s", file->path->text);
    }
    buffer_clear(&file->pending);
    return true;
}

/* Whether it holds anything but `header`. A run that played no game is not worth keeping. */
static bool holds_data(const Path *path, const char *header)
{
    const int descriptor = open(path->text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return errno != ENOENT;
    }
    char start[sizeof ROWS_HEADER + 1];
    const ssize_t count = read(descriptor, start, sizeof start);
    close(descriptor);
    return count < 0 || (size_t)count > strlen(header) || memcmp(start, header, (size_t)count) != 0;
}

static bool check_earlier_run(TournamentStore *store, Error *error)
{
    const RunFiles *files = &store->files;
    const bool has_rows = holds_data(&files->games, ROWS_HEADER "\n");
    store->had_games = has_rows || holds_data(&files->moves, "");
    return store->mode != STORE_NEW || !store->had_games ||
           error_set(error,
                     "%s holds an earlier run; add to it with --extend, finish it with --resume, "
                     "replace it with --overwrite, or keep both with --label",
                     has_rows ? files->games.text : files->moves.text);
}

static bool check_storable(const TournamentStore *store, Error *error)
{
    Buffer text = {0};
    const bool storable = settings_to_text(store->settings, &text, error);
    buffer_free(&text);
    return storable && file_check_replaceable(store->files.settings.text, error);
}

bool store_open(TournamentStore *store, const char *folder, const char *label,
                const Settings *settings, StoreMode mode, Error *error)
{
    *store = (TournamentStore){settings, mode, .games = {&store->files.games, .descriptor = -1},
                               .moves = {&store->files.moves, .descriptor = -1},
                               .times = {&store->files.times, .descriptor = -1}};
    rows_open(&store->rows, settings);
    const RunFiles *files = &store->files;
    if (!run_files_locate(&store->files, folder, label, error) ||
        (mode != STORE_RESUME && !check_storable(store, error)) ||
        !open_to_append(&store->games, !store_goes_on(mode), error)) {
        return false;
    }
    /* Some network file systems have no locks. That is no reason to refuse. */
    if (flock(store->games.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return error_set(error, "another tournament is writing %s now", files->games.text);
    }
    return check_earlier_run(store, error);
}

static void keep(AppendFile *file, const StoredLines *source)
{
    file->kept = source->sound_length;
    buffer_print(&file->pending, "%s", source->unended ? "\n" : "");
}

void store_keep(TournamentStore *store, const Reader *reader, const StoredLines *times)
{
    if (reader->has_header) {
        keep(&store->games, &reader->games);
    }
    keep(&store->moves, &reader->moves);
    keep(&store->times, times);
}

static bool cut(const AppendFile *file, Error *error)
{
    return file->descriptor < 0 || ftruncate(file->descriptor, file->kept) == 0 ||
           error_from_errno(error, "cannot write %s", file->path->text);
}

static bool truncate_files(const TournamentStore *store, Error *error)
{
    return cut(&store->games, error) && cut(&store->moves, error) && cut(&store->times, error);
}

/* Resuming changes no setting but where and how the bots run. */
static bool continue_run(const TournamentStore *store, const Buffer *text, Error *error)
{
    const bool unchanged = store->mode == STORE_RESUME && !settings_have_bots(store->settings);
    return truncate_files(store, error) &&
           (unchanged || file_replace(store->files.settings.text, text, error));
}

/* The new settings are written before the old games go, and take their place after that. So a full
 * disk costs nothing, and no crash can leave the two mixed. */
static bool replace_run(const TournamentStore *store, const Buffer *text, Error *error)
{
    const RunFiles *files = &store->files;
    Replacement settings;
    if (!replacement_open(&settings, files->settings.text, error)) {
        return false;
    }
    const bool drafted =
        (fputs(buffer_string(text), settings.stream) != EOF && fflush(settings.stream) == 0) ||
        error_from_errno(error, "cannot write %s", files->settings.text);
    if (!drafted || !truncate_files(store, error)) {
        replacement_abandon(&settings);
        return false;
    }
    if (store->moves.descriptor < 0) {
        unlink(files->moves.text);
        unlink(files->times.text);
    }
    Path log;
    for (int i = 0; i < MAX_ENTRANTS && run_files_log(files, i, &log, error); i++) {
        unlink(log.text);
    }
    return replacement_commit(&settings, error);
}

bool store_begin(TournamentStore *store, Error *error)
{
    if (store->begun) {
        return true;
    }
    if (settings_have_bots(store->settings) && !(open_to_append(&store->moves, true, error) &&
                                                 open_to_append(&store->times, true, error))) {
        return false;
    }
    if (store->games.kept == 0) {
        buffer_print(&store->games.pending, ROWS_HEADER "\n");
    }
    Buffer text = {0};
    store->begun = settings_to_text(store->settings, &text, error) &&
                   (store_goes_on(store->mode) ? continue_run : replace_run)(store, &text, error) &&
                   store_flush(store, error);
    buffer_free(&text);
    return store->begun;
}

void store_add(TournamentStore *store, const Game *game)
{
    rows_write(&store->rows, game, &store->games.pending);
    if (fixture_has_bot(game->fixture, store->settings)) {
        rows_write_moves(game, &store->moves.pending);
    }
}

void store_add_thinking(TournamentStore *store, const ThinkingRow *row)
{
    if (row->thinking.moves > 0) {
        rows_write_thinking(row, &store->times.pending);
    }
}

/* The rows go last, so that each has its times and its moves. */
bool store_flush(TournamentStore *store, Error *error)
{
    return append(&store->times, error) && append(&store->moves, error) &&
           append(&store->games, error);
}

bool store_log(const TournamentStore *store, int entrant, const char *occasion, Span text,
               Error *error)
{
    if (text.length == 0) {
        return true;
    }
    Path path;
    AppendFile log = {.path = &path};
    if (!run_files_log(&store->files, entrant, &path, error) ||
        !open_to_append(&log, true, error)) {
        return false;
    }
    const off_t size = lseek(log.descriptor, 0, SEEK_END);
    Buffer *entry = &log.pending;
    if (size < STORE_LOG_LIMIT) {
        buffer_print(entry, "[%s, %s]\n", settings_name(store->settings, entrant), occasion);
        buffer_append(entry, text.data, text.length);
        buffer_print(entry, "%s", text.data[text.length - 1] == '\n' ? "" : "\n");
        if (size + (off_t)entry->length >= STORE_LOG_LIMIT) {
            buffer_print(entry, "[the log is full]\n");
        }
    }
    const bool written = append(&log, error);
    close_file(&log);
    return written;
}

bool store_sync(const TournamentStore *store, Error *error)
{
    return ((store->moves.descriptor < 0 || fsync(store->moves.descriptor) == 0) &&
            fsync(store->games.descriptor) == 0) ||
           error_from_errno(error, "cannot write %s", store->files.games.text);
}

void store_close(TournamentStore *store)
{
    close_file(&store->moves);
    close_file(&store->games);
    close_file(&store->times);
    rows_free(&store->rows);
}
