#include "sim/tournament/store.h"

#include "report/progress.h"
#include "sim/tournament/settings_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_to_append(const Path *path, Error *error)
{
    const int descriptor = open(path->text, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0) {
        error_from_errno(error, "cannot write %s", path->text);
    }
    return descriptor;
}

/* Writes and empties `pending`. */
static bool append(int descriptor, Buffer *pending, const Path *path, Error *error)
{
    if (pending->failed) {
        return error_out_of_memory(error);
    }
    for (size_t done = 0; done < pending->length;) {
        const ssize_t count = write(descriptor, pending->data + done, pending->length - done);
        if (count < 0 && errno != EINTR) {
            return error_from_errno(error, "cannot write %s", path->text);
        }
        done += (size_t)MAX(count, 0);
    }
    buffer_clear(pending);
    return true;
}

/* Whether it holds anything but our header. A run that played no game is not worth keeping. */
static bool holds_data(int descriptor)
{
    char start[sizeof ROWS_HEADER];
    const ssize_t count = pread(descriptor, start, sizeof start, 0);
    return count < 0 || count == sizeof start || memcmp(start, ROWS_HEADER, (size_t)count) != 0;
}

bool store_open(Store *store, const char *folder, const char *label, const Settings *settings,
                StoreMode mode, Error *error)
{
    *store = (Store){settings, mode, .games.descriptor = -1, .moves.descriptor = -1};
    rows_open(&store->rows, settings);
    if (!run_files_locate(&store->files, folder, label, error)) {
        return false;
    }
    const Path *path = &store->files.games;
    store->games.descriptor = open_to_append(path, error);
    if (store->games.descriptor < 0) {
        return false;
    }
    /* Some network file systems have no locks. That is no reason to refuse. */
    if (flock(store->games.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return error_set(error, "another tournament is writing %s now", path->text);
    }
    store->had_games = holds_data(store->games.descriptor);
    return mode != STORE_NEW || !store->had_games ||
           error_set(error,
                     "%s holds an earlier run; go on with --resume, replace it with --overwrite, "
                     "or keep both with --label",
                     path->text);
}

static bool check_settings(const Store *store, Error *error)
{
    Settings *stored = malloc(sizeof *stored);
    if (!stored) {
        return error_out_of_memory(error);
    }
    bool sound = settings_load(stored, store->files.settings.text, error);
    for (int i = 0; sound && i < stored->entrant_count; i++) {
        sound = entrant_is_bot(&stored->entrants[i]) || entrant_player(&stored->entrants[i], error);
    }
    sound = sound && settings_agree(stored, store->settings, error);
    free(stored);
    return sound;
}

bool store_recover(Store *store, Standings *standings, bool quiet, Error *error)
{
    if (!check_settings(store, error)) {
        return false;
    }
    Reader reader;
    Buffer moves = {0};
    Progress progress = progress_start(quiet);
    ReadStatus status =
        reader_open(&reader, &store->files, store->settings, error) ? READ_GAME : READ_FAILED;
    for (Game game; status == READ_GAME && !standings_are_final(standings) &&
                    (status = reader_next(&reader, &game, error)) == READ_GAME;) {
        if (game.fixture.round < WATCHED_ROUNDS &&
            !game_recall(&game, store->settings, &moves, error)) {
            status = READ_FAILED;
        } else {
            standings_add(standings, &game);
        }
        progress_line(&progress, "reading game %" PRId64, standings->games);
    }
    progress_clear(&progress);
    store->games.kept = reader.games.sound_length;
    store->moves.kept = reader.moves.sound_length;
    buffer_free(&moves);
    reader_close(&reader);
    return status != READ_FAILED;
}

static bool log_path(const Store *store, int entrant, Path *path, Error *error)
{
    return path_format(path, error, "%s.%d.log", store->files.stem.text, entrant + 1);
}

static bool cut(const Journal *journal, const Path *path, Error *error)
{
    return ftruncate(journal->descriptor, journal->kept) == 0 ||
           error_from_errno(error, "cannot write %s", path->text);
}

/* The old games go before the settings change, so that no crash can leave the two mixed. */
bool store_begin(Store *store, Error *error)
{
    if (store->begun) {
        return true;
    }
    const RunFiles *files = &store->files;
    if (!cut(&store->games, &files->games, error)) {
        return false;
    }
    if (store->mode != STORE_RESUME) {
        unlink(files->moves.text);
        Path log;
        for (int i = 0; i < MAX_ENTRANTS && log_path(store, i, &log, error); i++) {
            unlink(log.text);
        }
    }
    if (settings_have_bots(store->settings)) {
        store->moves.descriptor = open_to_append(&files->moves, error);
        if (store->moves.descriptor < 0 || !cut(&store->moves, &files->moves, error)) {
            return false;
        }
    }
    if (store->games.kept == 0) {
        buffer_print(&store->games.pending, ROWS_HEADER);
    }
    store->begun = (store->mode == STORE_RESUME ||
                    settings_save(store->settings, files->settings.text, error)) &&
                   store_flush(store, error);
    return store->begun;
}

void store_add(Store *store, const Game *game)
{
    rows_write(&store->rows, game, &store->games.pending);
    if (settings_is_bot_game(store->settings, game->fixture)) {
        rows_write_moves(game, &store->moves.pending);
    }
}

/* The moves go first, so that every row has them. */
bool store_flush(Store *store, Error *error)
{
    return append(store->moves.descriptor, &store->moves.pending, &store->files.moves, error) &&
           append(store->games.descriptor, &store->games.pending, &store->files.games, error);
}

bool store_log(const Store *store, const Game *game, Seat seat, Span text, Error *error)
{
    const int entrant = game->fixture.seated[seat];
    Path path;
    const int descriptor =
        log_path(store, entrant, &path, error) ? open_to_append(&path, error) : -1;
    if (descriptor < 0) {
        return false;
    }
    const off_t size = lseek(descriptor, 0, SEEK_END);
    Buffer entry = {0};
    if (size < STORE_LOG_LIMIT) {
        buffer_print(&entry, "[%s, game %" PRId64 "]\n",
                     store->settings->entrants[entrant].spec.name, game->index + 1);
        buffer_append(&entry, text.data, text.length);
        buffer_print(&entry, "%s", text.data[text.length - 1] == '\n' ? "" : "\n");
        if (size + (off_t)entry.length >= STORE_LOG_LIMIT) {
            buffer_print(&entry, "[the log is full]\n");
        }
    }
    const bool written = append(descriptor, &entry, &path, error);
    buffer_free(&entry);
    close(descriptor);
    return written;
}

bool store_sync(const Store *store, Error *error)
{
    return ((store->moves.descriptor < 0 || fsync(store->moves.descriptor) == 0) &&
            fsync(store->games.descriptor) == 0) ||
           error_from_errno(error, "cannot write %s", store->files.games.text);
}

static void close_journal(Journal *journal)
{
    if (journal->descriptor >= 0) {
        close(journal->descriptor);
    }
    buffer_free(&journal->pending);
}

void store_close(Store *store)
{
    close_journal(&store->moves);
    close_journal(&store->games);
    rows_free(&store->rows);
}
