#include "sim/tournament/reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool run_files_locate(RunFiles *files, const char *folder, const char *label, Error *error)
{
    const char *stem = files->stem.text;
    return path_format(&files->stem, error, "%s/games%s%s", folder, label ? "-" : "",
                       label ? label : "") &&
           path_format(&files->settings, error, "%s.json", stem) &&
           path_format(&files->games, error, "%s.csv", stem) &&
           path_format(&files->moves, error, "%s.moves", stem);
}

static bool open_source(LineSource *source, const Path *path, Error *error)
{
    source->path = path->text;
    source->stream = fopen(path->text, "re");
    return source->stream || error_from_errno(error, "cannot read %s", path->text);
}

/* READ_GAME stands for a whole line. */
static ReadStatus next_line(LineSource *source, Span *line, Error *error)
{
    const ssize_t length = getline(&source->line, &source->capacity, source->stream);
    if (length < 0 && !feof(source->stream)) {
        error_from_errno(error, "cannot read %s", source->path);
        return READ_FAILED;
    }
    *line = (Span){source->line, (size_t)MAX(length, 0)};
    return length > 0 && source->line[length - 1] == '\n' ? READ_GAME : READ_END;
}

bool reader_open(Reader *reader, const RunFiles *files, const Settings *settings, Error *error)
{
    *reader = (Reader){.settings = settings};
    rows_open(&reader->rows, settings);
    if (!open_source(&reader->games, &files->games, error) ||
        (settings_have_bots(settings) && !open_source(&reader->moves, &files->moves, error))) {
        return false;
    }
    Span header;
    const ReadStatus status = next_line(&reader->games, &header, error);
    if (status != READ_GAME) {
        return status == READ_END;
    }
    reader->games.sound_length = (off_t)header.length;
    return strcmp(header.data, ROWS_HEADER) == 0 ||
           error_set(error, "%s: line 1 is not the header that a tournament writes",
                     files->games.text);
}

ReadStatus reader_next(Reader *reader, Game *game, Error *error)
{
    const Settings *settings = reader->settings;
    const int64_t index = reader->next_index;
    Span row;
    ReadStatus status = next_line(&reader->games, &row, error);
    if (status != READ_GAME) {
        return status;
    }
    *game = (Game){index, settings_fixture(settings, index), {0}, span_of(""), span_of("")};
    if (index >= settings_game_count(settings) || !rows_read(&reader->rows, row, game)) {
        error_set(error,
                  "%s: line %" PRId64 " is not a row for game %" PRId64 " of this tournament",
                  reader->games.path, index + 2, index + 1);
        return READ_FAILED;
    }
    if (settings_is_bot_game(settings, game->fixture)) {
        Span moves;
        status = next_line(&reader->moves, &moves, error);
        if (status != READ_GAME) {
            return status;
        }
        if (!rows_read_moves(moves, game)) {
            error_set(error, "%s lacks the moves of game %" PRId64, reader->moves.path, index + 1);
            return READ_FAILED;
        }
        reader->moves.sound_length += (off_t)moves.length;
    }
    reader->games.sound_length += (off_t)row.length;
    reader->next_index++;
    return READ_GAME;
}

static void close_source(LineSource *source)
{
    if (source->stream) {
        fclose(source->stream);
    }
    free(source->line);
}

void reader_close(Reader *reader)
{
    close_source(&reader->games);
    close_source(&reader->moves);
    rows_free(&reader->rows);
}
