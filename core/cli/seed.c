#include "cli/seed.h"

#include "base/number.h"
#include "base/rng.h"
#include "os/program.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

static bool parse_seed(const Option *option, const char *text, Error *error)
{
    int64_t value = 0;
    if (number_parse_int64(span_of(text), 0, INT64_MAX, &value) != NUMBER_OK) {
        return error_set(error, "expected a whole number from 0 to %" PRId64, INT64_MAX);
    }
    *(Seed *)option->target = (Seed){.value = (uint64_t)value, .given = true};
    return true;
}

Option seed_option(Seed *seed)
{
    return option_custom("seed", "N", seed, parse_seed,
                         "the same seed gives the same games (default: drawn at random)");
}

uint64_t seed_secret(void)
{
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0) {
        /* Anything else that we could use instead can be guessed. */
        Error error;
        error_from_errno(&error, "the system gives no random numbers");
        program_exit(program_fail(&error));
    }
    return bits;
}

void seed_settle(Seed *seed)
{
    if (!seed->given) {
        seed->value = seed_secret() >> (RNG_BITS - RNG_DOUBLE_BITS);
    }
}

void seed_report(Seed seed)
{
    if (!seed.given) {
        fflush(stdout);
        fprintf(stderr, "To play the same again, add --seed %" PRIu64 "\n", seed.value);
    }
}
