/* A tournament's folder, as --resume and replay read it. The input is games.json, games.csv and
 * games.moves, with a # after each of the first two. */
#include "sim/subhunt/tournament/store/reader.h"
#include "sim/subhunt/tournament/store/settings_file.h"
#include "tests/fuzz/fuzz.h"

static Path next_file(Span *rest, int slot)
{
    Span contents;
    span_cut(*rest, '#', &contents, rest);
    return fuzz_file(slot, contents);
}

static void restore_moves(const RunFiles *files, const Settings *settings)
{
    Reader reader;
    Error error = {""};
    Buffer moves = {0};
    Game game;
    bool going = reader_open(&reader, files, settings, &error);
    while (going && reader_next(&reader, &game, &error) == READ_GAME) {
        REQUIRE(game.card.turns >= 0 && game.card.turns <= MAX_TURNS);
        buffer_clear(&moves);
        game_restore_moves(&game, settings, &moves, &error);
    }
    REQUIRE(fuzz_is_printable(error.text));
    buffer_free(&moves);
    reader_close(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Span rest = {(const char *)data, size};
    RunFiles files;
    files.settings = next_file(&rest, 0);
    files.games = next_file(&rest, 1);
    files.moves = next_file(&rest, 2);

    Settings settings = {0};
    Error error;
    if (settings_load(&settings, files.settings.text, &error)) {
        REQUIRE(settings_agree(&settings, &settings, &error));
        restore_moves(&files, &settings);
    } else {
        REQUIRE(fuzz_is_printable(error.text));
    }
    settings_free(&settings);
    return 0;
}
