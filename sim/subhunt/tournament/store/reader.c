#include "sim/subhunt/tournament/store/reader.h"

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
           path_format(&files->moves, error, "%s.moves", stem) &&
           path_format(&files->times, error, "%s.times", stem) &&
           path_format(&files->lock, error, "%s/.%s.lock", folder, basename(stem));
}

bool run_files_log(const RunFiles *files, int entrant, Path *path, Error *error)
{
    return path_format(path, error, "%s.%d.log", files->stem.text, entrant + 1);
}

/* READ_GAME stands for a line that is not blank. Until the next call, the sound bytes end before
 * it. */
static ReadStatus next_line(StoredLines *source, Span *line, Error *error)
{
    LineReader *lines = &source->lines;
    LineStatus status = LINE_READ;
    while ((status = line_reader_next(lines, line, error)) == LINE_READ) {
        /* A machine that lost power may leave zeros in place of the last bytes. */
        if (lines->unended && line->length > 0 && line->data[line->length - 1] == '\0') {
            line->length = 0;
        }
        *line = span_trim(*line);
        line->length = csv_row_is_empty(*line) ? 0 : line->length;
        if (line->length > 0 || lines->unended) {
            break;
        }
    }
    if (status != LINE_READ && status != LINE_END) {
        return READ_FAILED;
    }
    source->sound_length = lines->offset;
    return status == LINE_READ && line->length > 0 ? READ_GAME : READ_END;
}

/* `ours` is the line as we write it, with its end. Blank lines and spaces show in the lengths. */
static void compare_spelling(Reader *reader, Span line, Span ours)
{
    reader->resaved |= reader->games.lines.after_cr || ours.length != line.length + 1 ||
                       memcmp(ours.data, line.data, line.length) != 0;
    reader->spelled_length += (int64_t)ours.length;
}

bool reader_open(Reader *reader, const RunFiles *files, const Settings *settings, Error *error)
{
    *reader = (Reader){.settings = settings};
    rows_open(&reader->rows, settings);
    reader->rounds = calloc((size_t)pair_count(settings->entrant_count), sizeof *reader->rounds);
    if (!reader->rounds) {
        return error_out_of_memory(error);
    }
    LineReader *games = &reader->games.lines;
    if (!line_reader_open(games, files->games.text, error) ||
        (settings_have_bots(settings) &&
         !line_reader_open(&reader->moves.lines, files->moves.text, error))) {
        return false;
    }
    Span header;
    ReadStatus status = next_line(&reader->games, &header, error);
    /* Excel takes a first line such as "sep=;" as a hint. */
    if (status == READ_GAME && span_is((Span){header.data, MIN(header.length, 4)}, "sep=")) {
        status = next_line(&reader->games, &header, error);
    }
    if (status != READ_GAME) {
        return status == READ_END;
    }
    CsvRow row;
    reader->separator = csv_row_separator(header);
    reader->has_header = csv_row_split(header, reader->separator, &row) && rows_read_header(&row);
    if (reader->has_header) {
        compare_spelling(reader, header, span_of(ROWS_HEADER "\n"));
    }
    const bool is_torn = games->unended && header.length < strlen(ROWS_HEADER) &&
                         memcmp(header.data, ROWS_HEADER, header.length) == 0;
    return reader->has_header || is_torn ||
           error_set(error,
                     "%s: line %" PRId64 " is not the header " ROWS_HEADER
                     ", so it has been sorted away, put under a title, or had its columns changed; "
                     "undo that, and save the file as CSV in UTF-8",
                     games->name, games->number);
}

/* The rows have ended before `game`, so only its own moves may be left over. */
static ReadStatus end_games(Reader *reader, Game *game, bool game_was_due, Error *error)
{
    if (!settings_have_bots(reader->settings)) {
        return READ_END;
    }
    StoredLines *moves = &reader->moves;
    Span line;
    ReadStatus status = next_line(moves, &line, error);
    if (status == READ_GAME && game_was_due &&
        (rows_read_moves(line, game) ||
         (moves->lines.unended && !memchr(line.data, ' ', line.length)))) {
        const off_t before = moves->sound_length;
        status = next_line(moves, &line, error);
        moves->sound_length = before;
    }
    if (status != READ_GAME) {
        return status;
    }
    error_set(error,
              "%s ends after game %" PRId64 ", but %s goes on with later games in line %" PRId64
              "; restore the rows, or remove the later moves to play those games again",
              reader->games.lines.name, game->index, moves->lines.name, moves->lines.number);
    return READ_FAILED;
}

/* The row of `game` has been read. If its moves are torn, it must be the last. */
static ReadStatus take_moves(Reader *reader, Game *game, Error *error)
{
    StoredLines *moves = &reader->moves;
    Span line;
    const ReadStatus status = next_line(moves, &line, error);
    if (status == READ_FAILED) {
        return status;
    }
    const bool unended = status == READ_GAME && moves->lines.unended;
    if (status == READ_GAME && rows_read_moves(line, game) &&
        (!unended || (game_moves_fit(game, reader->settings) &&
                      (game->card.end != END_FORFEIT || game->detail.length > 0)))) {
        moves->unended = moves->lines.unended;
        return READ_GAME;
    }
    StoredLines *games = &reader->games;
    const off_t before = games->sound_length;
    const int64_t row = games->lines.number;
    if (unended && next_line(games, &line, error) == READ_END) {
        games->sound_length = before;
        return READ_END;
    }
    error_set(error,
              "%s lacks the moves of game %" PRId64 ", which is line %" PRId64 " of %s; restore "
              "them, or cut both files before that game to play on from there",
              moves->lines.name, game->index + 1, row, games->lines.name);
    return READ_FAILED;
}

/* Any two may play, if they still lack a game and it is the first one's turn to move first. */
static bool check_place(Reader *reader, Game *game, bool game_is_due, Error *error)
{
    const LineReader *lines = &reader->games.lines;
    const int first = game->fixture.seated[SEAT_FIRST];
    const int second = game->fixture.seated[SEAT_SECOND];
    if (game->index != reader->next_index) {
        return error_set(error,
                         "%s: line %" PRId64 " has game %" PRId64 " where game %" PRId64
                         " belongs, so rows have been sorted, added or removed; sort them by the "
                         "column game, with one row for each number",
                         lines->name, lines->number, game->index + 1, reader->next_index + 1);
    }
    game->fixture = fixture_of(first, second, reader->rounds[pair_number(first, second)]++);
    return (game_is_due && game->fixture.round < reader->settings->games_per_pair &&
            game->fixture.seated[SEAT_FIRST] == first) ||
           error_set(error,
                     "%s: line %" PRId64
                     " has been changed or added: %s against %s is not due there",
                     lines->name, lines->number, settings_name(reader->settings, first),
                     settings_name(reader->settings, second));
}

static ReadStatus read_game(Reader *reader, Game *game, bool game_is_due, Error *error)
{
    const Settings *settings = reader->settings;
    const LineReader *lines = &reader->games.lines;
    const int64_t index = reader->next_index;
    /* The two of a block take turns to move first. */
    const Fixture guess = {.seated = {reader->latest[SEAT_SECOND], reader->latest[SEAT_FIRST]}};
    *game = (Game){index, guess, .moves = span_of(""), .detail = span_of("")};
    Span line;
    ReadStatus status = reader->has_header ? next_line(&reader->games, &line, error) : READ_END;
    if (status != READ_GAME) {
        return status == READ_END ? end_games(reader, game, game_is_due, error) : status;
    }
    CsvRow row;
    const bool parsed = csv_row_split(line, reader->separator, &row)
                            ? rows_read(settings, &row, game, error)
                            : error_set(error, "it does not have the columns of the header");
    if (game_is_due && lines->unended && (!parsed || row.count < CSV_ROW_FIELDS) &&
        rows_begins(line, index)) {
        game->index = index;
        return end_games(reader, game, true, error);
    }
    if (!parsed) {
        error_set(error, "%s: line %" PRId64 " has been changed: %s", lines->name, lines->number,
                  error->text);
    }
    if (!parsed || !check_place(reader, game, game_is_due, error)) {
        return READ_FAILED;
    }
    memcpy(reader->latest, game->fixture.seated, sizeof reader->latest);
    status = fixture_has_bot(game->fixture, settings) ? take_moves(reader, game, error) : READ_GAME;
    if (status == READ_GAME) {
        buffer_clear(&reader->spelled);
        rows_write(&reader->rows, game, &reader->spelled);
        compare_spelling(reader, line, buffer_span(&reader->spelled));
        reader->next_index++;
    }
    return status;
}

ReadStatus reader_next(Reader *reader, Game *game, Error *error)
{
    return read_game(reader, game, true, error);
}

bool reader_expect_end(Reader *reader, Error *error)
{
    Game none;
    return read_game(reader, &none, false, error) == READ_END;
}

bool reader_found_resaved(const Reader *reader)
{
    return reader->has_header &&
           (reader->resaved || reader->spelled_length != reader->games.sound_length);
}

void reader_close(Reader *reader)
{
    line_reader_close(&reader->games.lines);
    line_reader_close(&reader->moves.lines);
    rows_free(&reader->rows);
    buffer_free(&reader->spelled);
    free(reader->rounds);
}
