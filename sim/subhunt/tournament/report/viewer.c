#include "sim/subhunt/tournament/report/viewer.h"

#include "report/escape.h"
#include "report/html.h"
#include "wire/frames.h"

#include <inttypes.h>

Buffer viewer_describe_ending(const Game *game, const Settings *settings)
{
    const Scorecard *card = &game->card;
    const Seat loser = scorecard_loser(card);
    const Seat winner = seat_other(loser);
    Buffer text = {0};
    if (card->end == END_LIMIT) {
        buffer_print(&text, "A draw, after %d turns each.\n", card->turns / SEAT_COUNT);
        return text;
    }
    if (card->end == END_SURRENDER) {
        buffer_print(&text, "%s surrenders.\n", game_name_at(game, settings, loser));
    } else if (card->end == END_FORFEIT) {
        char detail[FORFEIT_DETAIL_SIZE];
        span_copy_printable(game->detail, detail, sizeof detail);
        buffer_print(&text, "%s forfeits (%s)%s%s\n", game_name_at(game, settings, loser),
                     forfeit_cause_name(card->forfeit), detail[0] ? ": it " : "", detail);
    }
    const bool conceded = card->end == END_SURRENDER || card->end == END_FORFEIT;
    buffer_print(&text, "%s wins", game_name_at(game, settings, winner));
    if (conceded) {
        buffer_print(&text, " by %s,", card->end == END_FORFEIT ? "forfeit" : "surrender");
    } else {
        buffer_print(&text, ", with %d hit%s to %d,", card->hits[winner],
                     text_plural(card->hits[winner]), card->hits[loser]);
    }
    buffer_print(&text, " after %d turn%s.\n", card->turns, text_plural(card->turns));
    return text;
}

void viewer_begin(Buffer *html)
{
    html_viewer_begin(html);
}

void viewer_add_game(Buffer *html, const Game *game, const Settings *settings)
{
    const char *first = game_name_at(game, settings, SEAT_FIRST);
    const char *second = game_name_at(game, settings, SEAT_SECOND);
    buffer_print(html, "<option data-size=\"%d\"", settings->rules.size);
    html_add(html, " data-first=\"", first, "\"");
    html_add(html, " data-second=\"", second, "\"");
    Buffer ending = viewer_describe_ending(game, settings);
    buffer_print(html, " data-ending=\"");
    escape_html(html, buffer_string(&ending));
    html->failed |= ending.failed;
    buffer_free(&ending);

    Replay replay;
    game_replay(game, settings, &replay);
    buffer_print(html, "\" data-frames=\"");
    frames_format(&replay, html);

    buffer_print(html, "\">Game %" PRId64 ": ", game->index + 1);
    escape_html(html, first);
    buffer_print(html, " %d:%d", game->card.hits[SEAT_FIRST], game->card.hits[SEAT_SECOND]);
    html_add(html, " ", second,
             game->card.end == END_FORFEIT ? " (a forfeit)</option>" : "</option>");
}

void viewer_end(Buffer *html)
{
    html_viewer_end(html);
}
