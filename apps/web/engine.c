#include "apps/web/engine.h"

#include "apps/web/json_writer.h"
#include "apps/web/web_bulls.h"
#include "apps/web/web_subhunt.h"

#include <stdlib.h>

enum { GAME_SUBHUNT = KIND_RACE + 1, SHOWN_NAME = 80 };

struct Engine {
    int game; /* a BullsKind, or GAME_SUBHUNT */
    WebBulls bulls;
    WebSubhunt subhunt;
    Buffer input;
    Buffer json;
    Error error;
};

Engine *engine_open(void)
{
    return calloc(1, sizeof(Engine));
}

char *engine_input(Engine *engine, size_t length)
{
    buffer_clear(&engine->input);
    return buffer_extend(&engine->input, length);
}

static Buffer *begin_reply(Engine *engine)
{
    buffer_clear(&engine->json);
    json_writer_open(&engine->json, NULL, '{');
    return &engine->json;
}

static const char *end_reply(Engine *engine, bool succeeded)
{
    if (!succeeded) {
        json_writer_text(begin_reply(engine), "error", engine->error.text);
    }
    json_writer_close(&engine->json, '}');
    return engine->json.failed ? "{\"error\":\"out of memory\"}" : buffer_string(&engine->json);
}

static const char *describe(Engine *engine)
{
    Buffer *json = begin_reply(engine);
    return end_reply(engine, engine->game == GAME_SUBHUNT
                                 ? web_subhunt_describe(&engine->subhunt, json, &engine->error)
                                 : web_bulls_describe(&engine->bulls, json, &engine->error));
}

const char *engine_start(Engine *engine)
{
    static const char *const names[] = {[KIND_SOLO] = "bulls",
                                        [KIND_ASSIST] = "assist",
                                        [KIND_RACE] = "race",
                                        [GAME_SUBHUNT] = "subhunt",
                                        NULL};
    const Option game = option_choice("game", "NAME", &engine->game, names, "");
    Error *error = &engine->error;
    Span name;
    Span settings;
    span_cut(buffer_span(&engine->input), '\0', &name, &settings);
    if (!game.parse(&game, name.data, error)) {
        error_set(error, "game '%.*s': %s", SHOWN_NAME, name.data, error->text);
        return end_reply(engine, false);
    }
    const bool started =
        engine->game == GAME_SUBHUNT
            ? web_subhunt_start(&engine->subhunt, settings, error)
            : web_bulls_start(&engine->bulls, (BullsKind)engine->game, settings, error);
    return started ? describe(engine) : end_reply(engine, false);
}

const char *engine_play(Engine *engine)
{
    const Span line = span_trim(buffer_span(&engine->input));
    if (engine->game == GAME_SUBHUNT) {
        web_subhunt_play(&engine->subhunt, line);
    } else {
        web_bulls_play(&engine->bulls, line);
    }
    return describe(engine);
}

const char *engine_review(Engine *engine)
{
    return end_reply(engine, web_bulls_review(&engine->bulls, begin_reply(engine), &engine->error));
}

const char *engine_hand(Engine *engine, int index)
{
    web_bulls_hand(&engine->bulls, index, begin_reply(engine));
    return end_reply(engine, true);
}
