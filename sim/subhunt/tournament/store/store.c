#include "sim/subhunt/tournament/store/store.h"

#include "bots/diagnosis.h"
#include "os/descriptors.h"
#include "os/file/file_lock.h"
#include "sim/subhunt/tournament/store/settings_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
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

/* The lock is on a file of its own. On an SMB share, a lock on games.csv would bar us from reading
 * that through any other descriptor. */
static bool lock_run(TournamentStore *store, Error *error)
{
    const RunFiles *files = &store->files;
    if (store_goes_on(store->mode) && access(files->settings.text, F_OK) != 0) {
        error_from_errno(error, "there is no tournament to open: cannot read %s",
                         files->settings.text);
        if (access(files->games.text, F_OK) == 0 && !holds_data(&files->games, ROWS_HEADER "\n")) {
            error_set(
                error,
                "the run in that folder stopped before its first game, so there is nothing to "
                "go on with; give its command again, which builds no entry twice");
        }
        return false;
    }
    store->lock = file_lock_take(files->lock.text, FILE_LOCK_TRY);
    if (store->lock < 0 && errno == EWOULDBLOCK) {
        return error_set(error, "another tournament is writing %s now", files->games.text);
    }
    return store->lock >= 0 || error_from_errno(error, "cannot write %s", files->lock.text);
}

bool store_open(TournamentStore *store, const char *folder, const char *label,
                const Settings *settings, StoreMode mode, Error *error)
{
    *store = (TournamentStore){settings,
                               mode,
                               .lock = -1,
                               .games = {&store->files.games, .descriptor = -1},
                               .moves = {&store->files.moves, .descriptor = -1},
                               .times = {&store->files.times, .descriptor = -1},
                               .rows_to_rewrite = -1};
    return run_files_locate(&store->files, folder, label, error) && lock_run(store, error) &&
           (mode == STORE_RESUME || file_check_replaceable(store->files.settings.text, error)) &&
           open_to_append(&store->games, !store_goes_on(mode), error) &&
           check_earlier_run(store, error);
}

static void keep(AppendFile *file, const StoredLines *source)
{
    file->kept = source->sound_length;
    buffer_print(&file->pending, "%s", source->unended ? "\n" : "");
}

void store_keep(TournamentStore *store, const Reader *reader, const StoredLines *times)
{
    store->games.kept = reader->has_header ? reader->spelled_length : 0;
    store->rows_to_rewrite = reader_found_resaved(reader) ? reader->next_index : -1;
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

static bool copy_rows(const TournamentStore *store, FILE *out, Error *error)
{
    Reader *reader = malloc(sizeof *reader);
    if (!reader) {
        return error_out_of_memory(error);
    }
    bool sound = reader_open(reader, &store->files, store->settings, error);
    fputs(ROWS_HEADER "\n", out);
    while (sound && reader->next_index < store->rows_to_rewrite) {
        Game game;
        error_set(error, "%s has changed since it was read", store->files.games.text);
        sound = reader_next(reader, &game, error) == READ_GAME &&
                (!reader->spelled.failed || error_out_of_memory(error));
        fputs(buffer_string(&reader->spelled), out);
    }
    reader_close(reader);
    free(reader);
    return sound;
}

/* Gives a games.csv that another program has saved our own spelling again, so that it has only one.
 */
static bool rewrite_rows(TournamentStore *store, Error *error)
{
    Replacement rows;
    if (!replacement_open(&rows, store->files.games.text, error)) {
        return false;
    }
    if (!copy_rows(store, rows.stream, error)) {
        replacement_abandon(&rows);
        return false;
    }
    close(store->games.descriptor);
    store->games.descriptor = -1;
    return replacement_commit(&rows, error) && open_to_append(&store->games, false, error);
}

/* Without bots, --resume changes no setting. */
static bool continue_run(TournamentStore *store, const Buffer *text, Error *error)
{
    const bool unchanged = store->mode == STORE_RESUME && !settings_have_bots(store->settings);
    return (store->rows_to_rewrite < 0 || rewrite_rows(store, error)) &&
           truncate_files(store, error) &&
           (unchanged || file_replace(store->files.settings.text, text, error));
}

/* The new settings are written before the old games go, and take their place after that. So a full
 * disk costs nothing, and no crash can leave the two mixed. */
static bool replace_run(TournamentStore *store, const Buffer *text, Error *error)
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
    const bool had_run = access(files->settings.text, F_OK) == 0;
    Path log;
    for (int i = 0; had_run && i < MAX_ENTRANTS && run_files_log(files, i, &log, error); i++) {
        unlink(log.text);
    }
    return replacement_commit(&settings, error);
}

static bool log_build_errors(TournamentStore *store, int entrant, Error *error)
{
    const Excerpt *errors = &store->settings->entrants[entrant].hand_in.build_errors;
    Buffer text = {0};
    for (int i = 0; i < errors->count; i++) {
        buffer_print(&text, "%s\n", errors->lines[i]);
    }
    const BotReport report = {.cause = FORFEIT_START, .log = buffer_span(&text)};
    const bool written = store_log(store, entrant, "build", &report, error);
    buffer_free(&text);
    return written;
}

/* A log goes on where it ended, and a new one begins with the errors of the build. */
static bool begin_logs(TournamentStore *store, Error *error)
{
    bool sound = true;
    for (int i = 0; sound && i < store->settings->entrant_count; i++) {
        Path path;
        struct stat about;
        sound = run_files_log(&store->files, i, &path, error);
        if (sound && stat(path.text, &about) == 0) {
            store->logs[i].size = (size_t)about.st_size;
        } else {
            sound = sound && log_build_errors(store, i, error);
        }
    }
    return sound;
}

static bool open_bot_files(TournamentStore *store, Error *error)
{
    return !settings_have_bots(store->settings) || (open_to_append(&store->moves, true, error) &&
                                                    open_to_append(&store->times, true, error));
}

bool store_begin(TournamentStore *store, Error *error)
{
    if (store->begun) {
        return true;
    }
    rows_open(&store->rows, store->settings);
    if (store->games.kept == 0) {
        buffer_print(&store->games.pending, ROWS_HEADER "\n");
    }
    Buffer text = {0};
    store->begun = settings_to_text(store->settings, &text, error) &&
                   open_bot_files(store, error) &&
                   (store_goes_on(store->mode) ? continue_run : replace_run)(store, &text, error) &&
                   store_flush(store, error) && begin_logs(store, error);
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

bool store_log(TournamentStore *store, int entrant, const char *occasion, const BotReport *report,
               Error *error)
{
    Path path;
    AppendFile log = {.path = &path, .descriptor = -1};
    const ShortText heading =
        short_text("%s, %s", settings_name(store->settings, entrant), occasion);
    bot_log_add(&store->logs[entrant], heading.text, report, &log.pending);
    const bool written =
        log.pending.length == 0 || (run_files_log(&store->files, entrant, &path, error) &&
                                    open_to_append(&log, true, error) && append(&log, error));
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
    if (store->lock >= 0) {
        file_lock_release(store->files.lock.text, store->lock);
    }
}
