#include "sim/subhunt/tournament/store/rows.h"

#include "base/number.h"
#include "os/file/line_reader.h"
#include "report/escape.h"
#include "wire/line.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* The longest line is one of moves, in which every turn is a shot. */
static_assert(sizeof "9223372036854775807 " + (size_t)2 * MAX_TURNS + FORFEIT_DETAIL_SIZE <
                  LINE_READER_LIMIT,
              "every line that is written must be readable");

void rows_open(RowFormat *rows, const Settings *settings)
{
    *rows = (RowFormat){0};
    for (int i = 0; i < settings->entrant_count; i++) {
        buffer_print(&rows->names[i], ",");
        escape_csv(&rows->names[i], settings_name(settings, i));
    }
}

void rows_free(RowFormat *rows)
{
    for (int i = 0; i < MAX_ENTRANTS; i++) {
        buffer_free(&rows->names[i]);
    }
}

/* Only one thread at a time writes rows, so this avoids printf: it limits how many can play. */
static void write_fixture(const RowFormat *rows, int64_t index, const Fixture *fixture, Buffer *out)
{
    WireLine piece;
    wire_line_begin(&piece, "");
    wire_line_add_number(&piece, "", (uint64_t)index + 1);
    buffer_append(out, piece.text, piece.length);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        const Buffer *name = &rows->names[fixture->seated[seat]];
        buffer_append(out, name->data, name->length);
        out->failed |= name->failed;
    }
}

void rows_write(const RowFormat *rows, const Game *game, Buffer *out)
{
    write_fixture(rows, game->index, &game->fixture, out);
    const Scorecard *card = &game->card;
    WireLine piece;
    wire_line_begin(&piece, ",");
    wire_line_add(&piece, match_result_name(card->result));
    wire_line_add(&piece, ",");
    wire_line_add(&piece, match_end_name(card->end));
    wire_line_add_number(&piece, ",", (uint64_t)card->hits[SEAT_FIRST]);
    wire_line_add_number(&piece, ",", (uint64_t)card->hits[SEAT_SECOND]);
    wire_line_add_number(&piece, ",", (uint64_t)card->turns);
    wire_line_add(&piece, ",");
    wire_line_add(&piece, forfeit_cause_name(card->forfeit));
    wire_line_end(&piece);
    buffer_append(out, piece.text, piece.length);
}

void rows_write_moves(const Game *game, Buffer *out)
{
    const Span moves = game->moves.length > 0 ? game->moves : span_of("-");
    buffer_print(out, "%" PRId64 " %.*s%s%.*s\n", game->index + 1, (int)moves.length, moves.data,
                 game->detail.length > 0 ? " " : "", (int)game->detail.length, game->detail.data);
}

void rows_write_thinking(const ThinkingRow *row, Buffer *out)
{
    buffer_print(out, "%" PRId64 " %d %" PRId64 " %" PRId64 " %" PRId64 "\n", row->index + 1,
                 row->entrant + 1, row->thinking.moves, row->thinking.total, row->thinking.longest);
}

enum {
    COLUMN_GAME,
    COLUMN_NAMES,
    COLUMN_RESULT = COLUMN_NAMES + SEAT_COUNT,
    COLUMN_REASON,
    COLUMN_HITS,
    COLUMN_TURNS = COLUMN_HITS + SEAT_COUNT,
    COLUMN_FORFEIT,
};

static CsvRow header_row(void)
{
    CsvRow header;
    csv_row_split(span_of(ROWS_HEADER), ',', &header);
    return header;
}

bool rows_read_header(const CsvRow *row)
{
    const CsvRow header = header_row();
    bool same = true;
    for (int i = 0; i < CSV_ROW_FIELDS; i++) {
        same &= span_is(span_of(row->fields[i]), header.fields[i]);
    }
    return same;
}

static bool refuse_field(const CsvRow *row, int column, Error *error)
{
    const CsvRow header = header_row();
    return error_set(error, "'%s' cannot be its %s", row->fields[column], header.fields[column]);
}

/* A spreadsheet's format may add one or two decimals. Three zeros could be thousands. */
static Span whole_number(const CsvRow *row, int column)
{
    const char *field = row->fields[column];
    const size_t digits = strcspn(field, ".,");
    const char *decimals = field[digits] ? field + digits + 1 : "0";
    return strcmp(decimals, "0") == 0 || strcmp(decimals, "00") == 0 ? (Span){field, digits}
                                                                     : span_of(field);
}

static bool read_number(const CsvRow *row, int column, int most, int *value, Error *error)
{
    return number_parse_int(whole_number(row, column), 0, most, value) == NUMBER_OK ||
           refuse_field(row, column, error);
}

static bool read_name(const Settings *settings, const CsvRow *row, Seat seat, Game *game,
                      Error *error)
{
    const int column = COLUMN_NAMES + (int)seat;
    int *entrant = &game->fixture.seated[seat];
    for (int tried = 0; tried < settings->entrant_count; tried++) {
        if (!settings->entrants[*entrant].untried &&
            entrant_names_match(row->fields[column], settings_name(settings, *entrant))) {
            return true;
        }
        *entrant = (*entrant + 1) % settings->entrant_count;
    }
    return error_set(error, "'%s' is no player of this tournament", row->fields[column]);
}

static bool read_ending(const CsvRow *row, Scorecard *card, Error *error)
{
    const Span result = span_of(row->fields[COLUMN_RESULT]);
    const Span reason = span_of(row->fields[COLUMN_REASON]);
    const Span forfeit = span_of(row->fields[COLUMN_FORFEIT]);
    *card = (Scorecard){.end = END_SCORE};
    while (card->result < RESULT_DRAW && !span_is(result, match_result_name(card->result))) {
        card->result++;
    }
    while (card->end < END_LIMIT && !span_is(reason, match_end_name(card->end))) {
        card->end++;
    }
    while (card->forfeit < FORFEIT_CAUSE_COUNT - 1 &&
           !span_is(forfeit, forfeit_cause_name(card->forfeit))) {
        card->forfeit++;
    }
    if (!span_is(reason, match_end_name(card->end))) {
        return refuse_field(row, COLUMN_REASON, error);
    }
    if (!span_is(result, match_result_name(card->result)) ||
        (card->end == END_LIMIT) != (card->result == RESULT_DRAW)) {
        return refuse_field(row, COLUMN_RESULT, error);
    }
    return (span_is(forfeit, forfeit_cause_name(card->forfeit)) &&
            (card->end == END_FORFEIT) == (card->forfeit != FORFEIT_NONE)) ||
           refuse_field(row, COLUMN_FORFEIT, error);
}

bool rows_read(const Settings *settings, const CsvRow *row, Game *game, Error *error)
{
    Scorecard *card = &game->card;
    const int *seated = game->fixture.seated;
    int64_t number = 0;
    if (number_parse_int64(whole_number(row, COLUMN_GAME), 1, INT64_MAX, &number) != NUMBER_OK) {
        return refuse_field(row, COLUMN_GAME, error);
    }
    game->index = number - 1;
    return read_name(settings, row, SEAT_FIRST, game, error) &&
           read_name(settings, row, SEAT_SECOND, game, error) &&
           (seated[SEAT_FIRST] != seated[SEAT_SECOND] ||
            refuse_field(row, COLUMN_NAMES + SEAT_SECOND, error)) &&
           read_ending(row, card, error) &&
           read_number(row, COLUMN_HITS, SUBHUNT_MAX_WIN, &card->hits[SEAT_FIRST], error) &&
           read_number(row, COLUMN_HITS + 1, SUBHUNT_MAX_WIN, &card->hits[SEAT_SECOND], error) &&
           read_number(row, COLUMN_TURNS, MAX_TURNS, &card->turns, error);
}

bool rows_read_moves(Span line, Game *game)
{
    Span number;
    span_cut(line, ' ', &number, &line);
    span_cut(line, ' ', &game->moves, &game->detail);
    if (span_is(game->moves, "-")) {
        game->moves.length = 0;
    }
    int64_t found = 0;
    return number_parse_int64(number, game->index + 1, game->index + 1, &found) == NUMBER_OK;
}

bool rows_read_thinking(Span line, int entrant_count, ThinkingRow *row)
{
    const int64_t longest = BOT_MAX_MS * MILLISECOND;
    const int64_t highest[] = {INT64_MAX, entrant_count, MAX_TURNS, MAX_TURNS * longest, longest};
    int64_t fields[COUNT_OF(highest)];
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Span word;
        if (!span_next_word(&line, " \t", &word) ||
            number_parse_int64(word, i < 2, highest[i], &fields[i]) != NUMBER_OK) {
            return false;
        }
    }
    *row = (ThinkingRow){fields[0] - 1, (int)fields[1] - 1, {fields[2], fields[3], fields[4]}};
    return true;
}

bool rows_begins(Span line, int64_t index)
{
    const ShortText start = short_text("%" PRId64 ",", index + 1);
    return memcmp(start.text, line.data, MIN(strlen(start.text), line.length)) == 0;
}
