#include "sim/subhunt/tournament/store/rows.h"

#include "base/number.h"
#include "os/line_reader.h"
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
    buffer_free(&rows->scratch);
}

/* Only one thread at a time writes rows, so this avoids printf: it limits how many can play. */
static void write_fixture(const RowFormat *rows, int64_t index, const Fixture *fixture, Buffer *out)
{
    WireLine piece;
    wire_line_begin(&piece, "");
    wire_line_add_number(&piece, "", (uint64_t)index + 1);
    buffer_append(out, piece.text, piece.length);
    for (int seat = 0; fixture && seat < SEAT_COUNT; seat++) {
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

/* Going from the right, no field is quoted until the names. */
static Span take_last_field(Span *rest)
{
    const char *comma = memrchr(rest->data, ',', rest->length);
    const size_t start = comma ? (size_t)(comma - rest->data) + 1 : 0;
    const Span field = {rest->data + start, rest->length - start};
    rest->length = comma ? start - 1 : 0;
    return field;
}

/* It takes what it can make of each field. A row is sound if that gives the same row again. */
bool rows_read(RowFormat *rows, Span line, Game *game)
{
    Scorecard *card = &game->card;
    *card = (Scorecard){.end = END_SCORE};
    Span rest = line;
    const Span forfeit = take_last_field(&rest);
    number_parse_int(take_last_field(&rest), 0, MAX_TURNS, &card->turns);
    number_parse_int(take_last_field(&rest), 0, SUBHUNT_MAX_WIN, &card->hits[SEAT_SECOND]);
    number_parse_int(take_last_field(&rest), 0, SUBHUNT_MAX_WIN, &card->hits[SEAT_FIRST]);
    const Span end = take_last_field(&rest);
    const Span result = take_last_field(&rest);
    while (card->forfeit < FORFEIT_CAUSE_COUNT - 1 &&
           !span_is(forfeit, forfeit_cause_name(card->forfeit))) {
        card->forfeit++;
    }
    while (card->end < END_LIMIT && !span_is(end, match_end_name(card->end))) {
        card->end++;
    }
    while (card->result < RESULT_DRAW && !span_is(result, match_result_name(card->result))) {
        card->result++;
    }

    Buffer *again = &rows->scratch;
    buffer_clear(again);
    rows_write(rows, game, again);
    return again->length == line.length + 1 && memcmp(again->data, line.data, line.length) == 0 &&
           (card->end == END_FORFEIT) == (card->forfeit != FORFEIT_NONE) &&
           (card->end == END_LIMIT) == (card->result == RESULT_DRAW);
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

/* `rest` starts with the comma before the name. */
static bool take_name(const RowFormat *rows, const Settings *settings, Span *rest, int *entrant)
{
    for (int tried = 0; tried < settings->entrant_count; tried++) {
        const Span name = buffer_span(&rows->names[*entrant]);
        if (rest->length > name.length && rest->data[name.length] == ',' &&
            memcmp(rest->data, name.data, name.length) == 0 &&
            !settings->entrants[*entrant].untried) {
            *rest = span_after(*rest, name.length);
            return true;
        }
        *entrant = (*entrant + 1) % settings->entrant_count;
    }
    return false;
}

bool rows_read_names(const RowFormat *rows, const Settings *settings, Span line,
                     int seated[SEAT_COUNT])
{
    Span number;
    Span rest;
    span_cut(line, ',', &number, &rest);
    rest = span_after(line, number.length);
    return take_name(rows, settings, &rest, &seated[SEAT_FIRST]) &&
           take_name(rows, settings, &rest, &seated[SEAT_SECOND]) &&
           seated[SEAT_FIRST] != seated[SEAT_SECOND];
}

bool rows_begins(RowFormat *rows, Span line, int64_t index, const Fixture *fixture)
{
    Buffer *start = &rows->scratch;
    buffer_clear(start);
    write_fixture(rows, index, fixture, start);
    return !start->failed && memcmp(start->data, line.data, MIN(start->length, line.length)) == 0;
}
