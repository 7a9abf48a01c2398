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
           path_format(&files->times, error, "%s.times", stem);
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
    const ReadStatus status = next_line(&reader->games, &header, error);
    if (status != READ_GAME) {
        return status == READ_END;
    }
    const bool begins = header.length <= strlen(ROWS_HEADER) &&
                        memcmp(header.data, ROWS_HEADER, header.length) == 0;
    reader->has_header = begins && header.length == strlen(ROWS_HEADER);
    if (reader->has_header) {
        reader->games.unended = games->unended;
    }
    return reader->has_header || (begins && games->unended) ||
           error_set(error,
                     "%s: line %" PRId64
                     " is not the header that a tournament writes, " ROWS_HEADER,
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
        (reader->settings->format == FORMAT_LEAGUE ||
         fixture_has_bot(game->fixture, reader->settings)) &&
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

/* In a league any two may play, if they still lack a game. */
static bool read_fixture(Reader *reader, Span row, Fixture *fixture)
{
    int *seated = reader->latest;
    if (!rows_read_names(&reader->rows, reader->settings, row, seated)) {
        return false;
    }
    const int pair = pair_number(seated[SEAT_FIRST], seated[SEAT_SECOND]);
    *fixture = fixture_of(seated[SEAT_FIRST], seated[SEAT_SECOND], reader->rounds[pair]++);
    return fixture->round < reader->settings->games_per_pair;
}

static ReadStatus read_game(Reader *reader, Game *game, bool game_is_due, Error *error)
{
    const Settings *settings = reader->settings;
    const int64_t index = reader->next_index;
    StoredLines *games = &reader->games;
    const bool league = settings->format == FORMAT_LEAGUE;
    const Fixture fixture = league ? (Fixture){0} : fixture_in_rounds(settings, index);
    *game = (Game){index, fixture, .moves = span_of(""), .detail = span_of("")};
    Span row;
    ReadStatus status = reader->has_header ? next_line(games, &row, error) : READ_END;
    if (status != READ_GAME) {
        return status == READ_END ? end_games(reader, game, game_is_due, error) : status;
    }
    if (!game_is_due || (league && !read_fixture(reader, row, &game->fixture)) ||
        !rows_read(&reader->rows, row, game)) {
        if (game_is_due && games->lines.unended &&
            rows_begins(&reader->rows, row, index, league ? NULL : &game->fixture)) {
            return end_games(reader, game, true, error);
        }
        error_set(error, "%s: line %" PRId64 " %s game %" PRId64 " of this tournament",
                  games->lines.name, games->lines.number,
                  game_is_due ? "is not a row for" : "follows the end, at", index + game_is_due);
        return READ_FAILED;
    }
    status = fixture_has_bot(game->fixture, settings) ? take_moves(reader, game, error) : READ_GAME;
    if (status == READ_GAME) {
        games->unended = games->lines.unended;
        reader->next_index++;
    }
    return status;
}

ReadStatus reader_next(Reader *reader, Game *game, Error *error)
{
    const Settings *settings = reader->settings;
    const bool game_is_due =
        settings->format == FORMAT_LEAGUE || reader->next_index < fixture_count_in_rounds(settings);
    return read_game(reader, game, game_is_due, error);
}

bool reader_expect_end(Reader *reader, Error *error)
{
    Game none;
    return read_game(reader, &none, false, error) == READ_END;
}

void reader_close(Reader *reader)
{
    line_reader_close(&reader->games.lines);
    line_reader_close(&reader->moves.lines);
    rows_free(&reader->rows);
    free(reader->rounds);
}
