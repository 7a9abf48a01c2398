#include "bulls/optimal/canonical.h"

#include "bulls/optimal/canonical_avx2.h"

#include <string.h>

/* How many candidates have each digit at each place. */
typedef struct {
    uint32_t of[BULLS_MAX_SYMBOLS][BULLS_MAX_DIGITS];
} PlaceCounts;

/* What each digit at each place adds to a relabelled code. */
typedef struct {
    PackedCode of[BULLS_MAX_DIGITS][BULLS_MAX_SYMBOLS];
} ImageTable;

static inline uint64_t mix(uint64_t word, uint64_t odd)
{
    word = (word ^ word >> 32) * odd;
    return word ^ word >> 32;
}

/* The key is a sum over the members, so their order does not matter. */
static inline void add_to_key(CanonicalKey *key, PackedCode code)
{
    const uint64_t first = mix(mix(code + KEY_ODD_C, KEY_ODD_A) + KEY_ODD_A, KEY_ODD_B);
    key->words[0] += first;
    key->words[1] += mix(first + KEY_ODD_B, KEY_ODD_C);
}

CanonicalKey canonical_key(Candidates set)
{
    CanonicalKey key = {0};
    for (int i = 0; i < set.count; i++) {
        add_to_key(&key, set.codes[i]);
    }
    return key;
}

ALWAYS_INLINE void count_places(int digits, Candidates set, PlaceCounts *counts)
{
    *counts = (PlaceCounts){0};
    for (int i = 0; i < set.count; i++) {
        for (int place = 0; place < digits; place++) {
            counts->of[packed_digit(set.codes[i], place)][place]++;
        }
    }
}

ALWAYS_INLINE PackedCode image_of(const ImageTable *images, int digits, PackedCode code)
{
    PackedCode image = (PackedCode)packed_further(code) << PACKED_FURTHER_SHIFT;
    PackedCode repeated = 0;
    for (int place = 0; place < digits; place++) {
        const PackedCode one = images->of[place][packed_digit(code, place)];
        repeated |= image & one;
        image |= one;
    }
    return image | repeated << BULLS_MAX_SYMBOLS;
}

/* The key of the relabelled set. Its codes go into `out`, unless that is NULL. */
static CanonicalKey image_plainly(BullsRules rules, const Labels *labels, Candidates set,
                                  PackedCode *out)
{
    ImageTable images;
    for (int place = 0; place < rules.digits; place++) {
        for (int digit = 0; digit < rules.symbols; digit++) {
            images.of[labels->places[place]][labels->digits[digit]] =
                packed_with_digit(0, place, digit);
        }
    }
    CanonicalKey key = {0};
    for (int i = 0; i < set.count; i++) {
        const PackedCode image = image_of(&images, rules.digits, set.codes[i]);
        add_to_key(&key, image);
        if (out) {
            out[i] = image;
        }
    }
    return key;
}

static CanonicalKey key_of_image(BullsRules rules, const Labels *labels, Candidates set,
                                 PackedCode *out)
{
#ifdef AVX2
    if (canonical_avx2_takes(rules.digits)) {
        return canonical_avx2_image(labels, set, out, rules.digits);
    }
#endif
    return image_plainly(rules, labels, set, out);
}

/* Lists 0 to count - 1 by falling colour, and equals by rising index. */
static void order_by_colour(const int *colours, int count, uint8_t *order)
{
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int other = 0; other < count; other++) {
            rank += colours[other] + (other < i) > colours[i];
        }
        order[rank] = (uint8_t)i;
    }
}

/* Moves one item of an order back to where it was. */
static void pin(uint8_t *order, int item)
{
    int slot = 0;
    while (order[slot] != item) {
        slot++;
    }
    for (const int step = slot < item ? 1 : -1; slot != item; slot += step) {
        order[slot] = order[slot + step];
    }
    order[item] = (uint8_t)item;
}

static uint16_t stir(unsigned value, unsigned odd)
{
    const uint32_t product = (uint16_t)value * odd;
    return (uint16_t)(product ^ product >> 16);
}

/* This is colour refinement, as for graphs: a colour is a hash that no relabelling changes. That of
 * a place depends neither on where it is nor on the names of the digits. Colours are made from the
 * low byte of each count and in 16 bits, so that a vector has those of all digits. */
ALWAYS_INLINE void colour_places(BullsRules rules, const PlaceCounts *counts,
                                 int colours[BULLS_MAX_DIGITS])
{
    memset(colours, 0, BULLS_MAX_DIGITS * sizeof *colours);
    for (int digit = 0; digit < rules.symbols; digit++) {
        unsigned spread = 0;
        for (int place = 0; place < rules.digits; place++) {
            const unsigned count = (uint8_t)counts->of[digit][place];
            spread += count * (count + COLOUR_ODD_A);
        }
        spread = stir(spread, COLOUR_ODD_B);
        for (int place = 0; place < rules.digits; place++) {
            const unsigned count = (uint8_t)counts->of[digit][place];
            colours[place] += stir(spread + count, COLOUR_ODD_C) / 2;
        }
    }
}

/* A digit's colour is its counts, with the places read in some order. It is 0 if it is absent. */
ALWAYS_INLINE int colour_digit(const PlaceCounts *counts, int digits, const uint8_t *places,
                               int digit)
{
    unsigned colour = 0;
    for (int place = 0; place < digits; place++) {
        colour += (uint8_t)counts->of[digit][places[place]] * colour_weight(place);
    }
    return (uint16_t)colour / 2;
}

/* Without a leading zero the first place stays first. */
static void order_plainly(BullsRules rules, Candidates set, Labels *labels)
{
    PlaceCounts counts;
    int colours[BULLS_MAX_SYMBOLS];
    count_places(rules.digits, set, &counts);
    colour_places(rules, &counts, colours);
    colours[0] = rules.no_leading_zero ? COLOUR_FIRST : colours[0];
    order_by_colour(colours, rules.digits, labels->places);
    for (int digit = 0; digit < rules.symbols; digit++) {
        colours[digit] = colour_digit(&counts, rules.digits, labels->places, digit);
    }
    order_by_colour(colours, rules.symbols, labels->digits);
}

CanonicalKey canonical_relabel_plainly(BullsRules rules, Candidates set, Labels *labels)
{
    *labels = labels_unchanged();
    order_plainly(rules, set, labels);
    if (rules.no_leading_zero) {
        pin(labels->digits, bulls_banned_first(rules));
    }
    return image_plainly(rules, labels, set, set.codes);
}

CanonicalKey canonical_relabel(BullsRules rules, Candidates set, Labels *labels)
{
#ifdef AVX2
    if (canonical_avx2_takes(rules.digits)) {
        *labels = labels_unchanged();
        canonical_avx2_order(set, rules.no_leading_zero, labels, rules.digits);
        if (rules.no_leading_zero) {
            pin(labels->digits, bulls_banned_first(rules));
        }
        return canonical_avx2_image(labels, set, set.codes, rules.digits);
    }
#endif
    return canonical_relabel_plainly(rules, set, labels);
}

Labels labels_unchanged(void)
{
    return (Labels){{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
}

Labels labels_chain(const Labels *first, const Labels *second)
{
    Labels both;
    for (int i = 0; i < BULLS_MAX_SYMBOLS; i++) {
        both.places[i] = first->places[second->places[i]];
        both.digits[i] = first->digits[second->digits[i]];
    }
    return both;
}

PackedCode labels_restore(const Labels *labels, int digits, PackedCode code)
{
    PackedCode restored = 0;
    for (int place = 0; place < digits; place++) {
        restored = packed_with_digit(restored, labels->places[place],
                                     labels->digits[packed_digit(code, place)]);
    }
    return restored;
}

/* Finds a set's symmetries. The counts suggest them, and the key confirms them. */
typedef struct {
    BullsRules rules;
    Candidates set;
    CanonicalKey key;
    PlaceCounts counts;
    int place_colours[BULLS_MAX_DIGITS];
    int digit_colours[BULLS_MAX_SYMBOLS];
    Symmetry *symmetry;
    int banned_first;
} SymmetryFinder;

static bool maps_to_itself(const SymmetryFinder *finder, const Labels *labels)
{
    const int zero = finder->banned_first;
    if (zero != BULLS_NO_DIGIT && (labels->places[0] != 0 || labels->digits[zero] != zero)) {
        return false;
    }
    const CanonicalKey key = key_of_image(finder->rules, labels, finder->set, NULL);
    return key.words[0] == finder->key.words[0] && key.words[1] == finder->key.words[1];
}

/* The largest class of digits, absent ones aside, of which any two may be swapped. */
static DigitSet find_free_digits(const SymmetryFinder *finder, Labels same)
{
    const DigitSet absent = symmetry_absent(finder->rules, finder->set);
    DigitSet largest = 0;
    for (int first = 0; first < finder->rules.symbols; first++) {
        DigitSet alike = 1U << first;
        for (int other = first + 1; other < finder->rules.symbols && !(largest & alike); other++) {
            if (!(absent >> first & 1U) &&
                finder->digit_colours[first] == finder->digit_colours[other]) {
                Labels swap = same;
                swap.digits[first] = (uint8_t)other;
                swap.digits[other] = (uint8_t)first;
                alike |= maps_to_itself(finder, &swap) ? 1U << other : 0;
            }
        }
        largest = digit_set_size(alike) > MAX(digit_set_size(largest), 1) ? alike : largest;
    }
    return largest;
}

/* With the places in this order, each digit must take the name of one that has its counts. */
static void try_order(SymmetryFinder *finder, Labels *labels)
{
    Relabelling relabelling = {0};
    DigitSet taken = 0;
    for (int digit = 0; digit < finder->rules.symbols; digit++) {
        const int colour =
            colour_digit(&finder->counts, finder->rules.digits, labels->places, digit);
        int name = 0;
        while (name < finder->rules.symbols &&
               ((taken >> name & 1U) || finder->digit_colours[name] != colour)) {
            name++;
        }
        if (name == finder->rules.symbols) {
            return;
        }
        taken |= 1U << name;
        labels->digits[name] = (uint8_t)digit;
        relabelling.digits[digit] = (uint8_t)name;
    }
    if (maps_to_itself(finder, labels)) {
        memcpy(relabelling.places, labels->places, sizeof relabelling.places);
        finder->symmetry->relabellings[finder->symmetry->count++] = relabelling;
    }
}

/* Many places have too many orders to try, and swaps of two find most of what there is. A guess is
 * left out only if it has a smaller image, so any choice of symmetries is sound. */
static int most_moves(BullsRules rules)
{
    enum { MOST_PLACES_TO_ORDER = 7 };
    return rules.digits <= MOST_PLACES_TO_ORDER ? rules.digits : 2;
}

/* `moves` is how many more places may leave their own. */
static void try_orders(SymmetryFinder *finder, Labels *labels, int place, unsigned taken, int moves)
{
    if (place == finder->rules.digits) {
        if (moves < most_moves(finder->rules)) {
            try_order(finder, labels);
        }
        return;
    }
    for (int from = 0;
         from < finder->rules.digits && finder->symmetry->count < SYMMETRY_MAX_RELABELLINGS;
         from++) {
        if (!(taken >> from & 1U) && finder->place_colours[from] == finder->place_colours[place] &&
            (from == place || moves > 0)) {
            labels->places[place] = (uint8_t)from;
            try_orders(finder, labels, place + 1, taken | 1U << from, moves - (from != place));
        }
    }
}

void canonical_symmetry(BullsRules rules, Candidates set, CanonicalKey key, Symmetry *symmetry)
{
    SymmetryFinder finder = {.rules = rules,
                             .set = set,
                             .key = key,
                             .symmetry = symmetry,
                             .banned_first = bulls_banned_first(rules)};
    Labels labels = labels_unchanged();
    count_places(rules.digits, set, &finder.counts);
    colour_places(rules, &finder.counts, finder.place_colours);
    for (int digit = 0; digit < rules.symbols; digit++) {
        finder.digit_colours[digit] =
            colour_digit(&finder.counts, rules.digits, labels.places, digit);
    }
    symmetry->rules = rules;
    symmetry->unguessed = find_free_digits(&finder, labels);
    symmetry->count = 0;
    try_orders(&finder, &labels, 0, 0, most_moves(rules));
}
