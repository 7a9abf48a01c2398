#include "sim/bulls/solve/solver_ranking.h"

#include "report/gradebook.h"

double ranking_demerit(const json_t *row)
{
    double demerit = row_number(row, "failed") * row_number(row, "games") * TALLY_MAX_GUESSES;
    const json_t *histogram = json_object_get(row, "histogram");
    for (size_t i = 0; i < json_array_size(histogram); i++) {
        demerit += (double)(i + 1) * json_number_value(json_array_get(histogram, i));
    }
    return demerit;
}

static GameList games_of(const json_t *row)
{
    const json_t *record = row_record(row);
    return (GameList){gradebook_text(record, "games"), gradebook_text(record, "draw"),
                      row_flag(row, "sampled")};
}

BotGap ranking_gap(const json_t *ahead, const json_t *behind)
{
    return luck_compare(games_of(ahead), games_of(behind));
}

static json_t *gap_json(const json_t *ahead, const json_t *behind)
{
    const BotGap gap = ranking_gap(ahead, behind);
    return json_pack("{s:s, s:o, s:o, s:b}", "behind", gradebook_text(ahead, "name"), "mean",
                     json_measure(gap.guesses.mean), "error", json_measure(gap.guesses.error),
                     "within_luck", gap.within_luck);
}

json_t *ranking_sort(const json_t *rows)
{
    json_t *ranked = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (row_is_absent(row)) {
            continue;
        }
        size_t place = json_array_size(ranked);
        while (place > 0 &&
               ranking_demerit(json_array_get(ranked, place - 1)) > ranking_demerit(row)) {
            place--;
        }
        if (json_array_insert(ranked, place, row) != 0) {
            json_decref(ranked);
            return NULL;
        }
    }
    const json_t *ahead = NULL;
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        json_t *row = json_array_get(ranked, i);
        if (row_record(row)) {
            json_object_set_new(row, "gap", ahead ? gap_json(ahead, row) : json_null());
            ahead = row;
        }
    }
    return ranked;
}
