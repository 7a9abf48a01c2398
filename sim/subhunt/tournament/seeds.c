#include "sim/subhunt/tournament/seeds.h"

#include "cli/seed.h"

#include <inttypes.h>

enum { SEED_DIGITS = 16, HEXADECIMAL = 16 };

/* It takes the place of those that have served no stored game. */
static bool add_seed(Settings *settings, SecretSeed seed, Error *error)
{
    size_t *count = &settings->secret_seeds.count;
    while (*count > 0 && settings->secret_seeds.items[*count - 1].first_index >= seed.first_index) {
        --*count;
    }
    return ARRAY_PUSH(&settings->secret_seeds, seed) || error_out_of_memory(error);
}

bool seeds_mix_with_entries(Settings *settings, Error *error)
{
    Hasher mix;
    digest_begin(&mix);
    digest_add_string(&mix, short_text("%" PRIu64, settings->seed).text);
    for (int i = 0; i < settings->entrant_count; i++) {
        digest_add_string(&mix, settings->entrants[i].hand_in.hash.hex);
    }
    Digest digest = digest_end(&mix);
    digest.hex[SEED_DIGITS] = '\0';
    return add_seed(settings, (SecretSeed){0, strtoull(digest.hex, NULL, HEXADECIMAL)}, error);
}

bool seeds_draw(Settings *settings, int64_t first_index, Error *error)
{
    return add_seed(settings, (SecretSeed){first_index, seed_secret()}, error);
}

bool seeds_keep_latest(Settings *settings, int64_t first_index, Error *error)
{
    const size_t count = settings->secret_seeds.count;
    if (count == 0) {
        return true;
    }
    const SecretSeed latest = settings->secret_seeds.items[count - 1];
    return add_seed(settings, (SecretSeed){MIN(first_index, latest.first_index), latest.value},
                    error);
}

void seeds_start_match(const Settings *settings, int64_t index, Match *match)
{
    const SecretSeed *secrets = settings->secret_seeds.items;
    size_t begun = settings->secret_seeds.count;
    while (begun > 0 && secrets[begun - 1].first_index > index) {
        begun--;
    }
    const uint64_t seed = begun > 0 ? secrets[begun - 1].value : settings->seed;
    match_start(match, settings->rules, rng_derive(seed, (uint64_t)index));
}
