/* While colours are found, a vector has one lane for each digit. While a set is relabelled, it has
 * one lane of 32 bits for each of eight codes. */
#include "bulls/optimal/canonical_avx2.h"

#ifdef AVX2

enum { MOST_PLACES = CANONICAL_AVX2_MAX_DIGITS, DIGIT_LANES = 16 };

/* A byte of a code has the digits of two places. Its row has a 1 in the lane of each: the first
 * place counts in the low half of the vector, and the second in the high half. */
#define ROW(a, b) [(a) << PACKED_DIGIT_BITS | (b)] = {[a] = 1, [DIGIT_LANES + (b)] = 1}
#define FIVE_ROWS(a, b)                                                                            \
    ROW(a, b), ROW(a, (b) + 1), ROW(a, (b) + 2), ROW(a, (b) + 3), ROW(a, (b) + 4)
#define ROWS(a) FIVE_ROWS(a, 0), FIVE_ROWS(a, 5)

static _Alignas(__m256i) const uint8_t pair_rows[][2 * DIGIT_LANES] = {
    ROWS(0), ROWS(1), ROWS(2), ROWS(3), ROWS(4), ROWS(5), ROWS(6), ROWS(7), ROWS(8), ROWS(9),
};

AVX2_INLINE __m256i shorts_of(unsigned value)
{
    return _mm256_set1_epi16((short)value);
}

/* For each place, how many candidates have each digit there, in lanes of 16 bits. */
AVX2_INLINE void count_places(Candidates set, __m256i counts[MOST_PLACES], int digits)
{
    __m256i pairs[MOST_PLACES / 2] = {0};
    for (int i = 0; i < set.count; i++) {
        const uint8_t *top = (const uint8_t *)&set.codes[i] + sizeof(PackedCode) - 1;
        UNROLL(4)
        for (int pair = 0; 2 * pair < digits; pair++) {
            pairs[pair] = _mm256_add_epi8(pairs[pair], *(const __m256i *)pair_rows[top[-pair]]);
        }
    }
    UNROLL(8)
    for (int place = 0; place < digits; place++) {
        const __m256i pair = pairs[place / 2];
        counts[place] = _mm256_cvtepu8_epi16(place % 2 ? _mm256_extracti128_si256(pair, 1)
                                                       : _mm256_castsi256_si128(pair));
    }
}

AVX2_INLINE __m256i stir(__m256i values, unsigned odd)
{
    return _mm256_mullo_epi16(values, shorts_of(odd)) ^ _mm256_mulhi_epu16(values, shorts_of(odd));
}

/* Adds up each of four vectors. */
AVX2_INLINE __m128i add_across(const __m256i vectors[4])
{
    const __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(vectors[0], vectors[1]),
                                             _mm256_hadd_epi32(vectors[2], vectors[3]));
    return _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
}

/* One lane of 32 bits for each place. */
AVX2_INLINE __m256i colour_places(const __m256i counts[MOST_PLACES], int digits)
{
    __m256i spread = _mm256_setzero_si256();
    UNROLL(8)
    for (int place = 0; place < digits; place++) {
        const __m256i raised = _mm256_add_epi16(counts[place], shorts_of(COLOUR_ODD_A));
        spread = _mm256_add_epi16(spread, _mm256_mullo_epi16(counts[place], raised));
    }
    spread = stir(spread, COLOUR_ODD_B);
    __m256i terms[MOST_PLACES] = {0};
    UNROLL(8)
    for (int place = 0; place < digits; place++) {
        const __m256i stirred = stir(_mm256_add_epi16(spread, counts[place]), COLOUR_ODD_C);
        terms[place] = _mm256_madd_epi16(_mm256_srli_epi16(stirred, 1), shorts_of(1));
    }
    return _mm256_setr_m128i(add_across(terms),
                             digits > 4 ? add_across(terms + 4) : _mm_setzero_si128());
}

/* Orders the places, and returns the colours of the digits. */
AVX2_INLINE __m256i order_places(const __m256i counts[MOST_PLACES], __m256i colours, Labels *labels,
                                 int digits)
{
    const __m256i unequal =
        _mm256_slli_epi32(colours, 3) | _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0);
    __m256i digit_colours = _mm256_setzero_si256();
    UNROLL(8)
    for (int place = 0; place < digits; place++) {
        const __m256i own = _mm256_permutevar8x32_epi32(unequal, _mm256_set1_epi32(place));
        const int higher =
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(unequal, own)));
        const int rank = digit_set_size((DigitSet)higher);
        labels->places[rank] = (uint8_t)place;
        digit_colours = _mm256_add_epi16(
            digit_colours, _mm256_mullo_epi16(counts[place], shorts_of(colour_weight(rank))));
    }
    return _mm256_srli_epi16(digit_colours, 1);
}

/* The digits that the rules lack have the colour 0, and so stay where they are. */
AVX2_INLINE void order_digits(__m256i colours, Labels *labels)
{
    const __m256i indexes = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0);
    _Alignas(__m256i) uint16_t lanes[DIGIT_LANES];
    *(__m256i *)lanes = colours;
    __m256i ranks = _mm256_setzero_si256();
    UNROLL(10)
    for (unsigned other = 0; other < BULLS_MAX_SYMBOLS; other++) {
        const __m256i later = _mm256_cmpgt_epi16(indexes, shorts_of(other));
        ranks = _mm256_sub_epi16(
            ranks, _mm256_cmpgt_epi16(shorts_of(lanes[other]), _mm256_add_epi16(colours, later)));
    }
    *(__m256i *)lanes = ranks;
    UNROLL(10)
    for (int digit = 0; digit < BULLS_MAX_SYMBOLS; digit++) {
        labels->digits[lanes[digit]] = (uint8_t)digit;
    }
}

AVX2_INLINE void order(Candidates set, bool keep_first_place, Labels *labels, int digits)
{
    __m256i counts[MOST_PLACES];
    count_places(set, counts, digits);
    const __m256i first = _mm256_setr_epi32(keep_first_place * COLOUR_FIRST, 0, 0, 0, 0, 0, 0, 0);
    const __m256i colours = colour_places(counts, digits) | first;
    order_digits(order_places(counts, colours, labels, digits), labels);
}

AVX2 void canonical_avx2_order(Candidates set, bool keep_first_place, Labels *labels, int digits)
{
    WITH_DIGITS(digits, order, set, keep_first_place, labels);
}

/* A relabelling, ready for eight codes. */
typedef struct {
    __m256i names;               /* by a digit, its new name */
    __m256i shifts[MOST_PLACES]; /* by a new place, how far down its digit has to move */
} WideLabels;

AVX2_INLINE void widen_labels(WideLabels *wide, const Labels *labels)
{
    uint64_t names = 0; /* a nibble for each digit */
    UNROLL(10)
    for (uint64_t name = 1; name < BULLS_MAX_SYMBOLS; name++) {
        names |= name << (PACKED_DIGIT_BITS * labels->digits[name]);
    }
    wide->names = _mm256_unpacklo_epi8(words_of(names), words_of(names >> PACKED_DIGIT_BITS)) &
                  bytes_of(PACKED_DIGIT_MASK);
    UNROLL(8)
    for (int place = 0; place < MOST_PLACES; place++) {
        wide->shifts[place] =
            _mm256_set1_epi32(PACKED_DIGIT_BITS * (MOST_PLACES - 1 - labels->places[place]));
    }
}

AVX2_INLINE EightCodes image_of(const WideLabels *labels, EightCodes codes, int digits)
{
    enum { EVEN_LANES = 0x88, ODD_LANES = 0xDD };
    const __m256 first = _mm256_castsi256_ps(codes.first);
    const __m256 second = _mm256_castsi256_ps(codes.second);
    const __m256i old_counts = _mm256_castps_si256(_mm256_shuffle_ps(first, second, EVEN_LANES));
    const __m256i old = _mm256_castps_si256(_mm256_shuffle_ps(first, second, ODD_LANES));
    const __m256i nibble = _mm256_set1_epi32(PACKED_DIGIT_MASK);
    __m256i image = _mm256_setzero_si256();
    __m256i once = _mm256_setzero_si256();
    __m256i twice = _mm256_setzero_si256();
    UNROLL(8)
    for (int place = 0; place < digits; place++) {
        const __m256i digit = _mm256_srlv_epi32(old, labels->shifts[place]) & nibble;
        const __m256i name = _mm256_shuffle_epi8(labels->names, digit) & nibble;
        const __m256i bit = _mm256_sllv_epi32(_mm256_set1_epi32(1), name);
        image |= _mm256_slli_epi32(name, PACKED_DIGIT_BITS * (MOST_PLACES - 1 - place));
        twice |= once & bit;
        once |= bit;
    }
    const __m256i counts = (old_counts & _mm256_slli_epi32(nibble, PACKED_FURTHER_SHIFT)) |
                           _mm256_slli_epi32(twice, BULLS_MAX_SYMBOLS) | once;
    return (EightCodes){_mm256_unpacklo_epi32(counts, image), _mm256_unpackhi_epi32(counts, image)};
}

typedef uint64_t FourWords __attribute__((vector_size(sizeof(__m256i))));

AVX2_INLINE FourWords mix(FourWords words, uint64_t odd)
{
    words = (words ^ words >> 32) * odd;
    return words ^ words >> 32;
}

AVX2_INLINE void add_to_key(FourWords key[2], __m256i codes, __m256i lanes)
{
    const FourWords first =
        mix(mix((FourWords)codes + KEY_ODD_C, KEY_ODD_A) + KEY_ODD_A, KEY_ODD_B);
    key[0] += first & (FourWords)lanes;
    key[1] += mix(first + KEY_ODD_B, KEY_ODD_C) & (FourWords)lanes;
}

AVX2_INLINE CanonicalKey image(const Labels *labels, Candidates set, PackedCode *out, int digits)
{
    WideLabels wide;
    widen_labels(&wide, labels);
    FourWords key[2] = {0};
    for (int done = 0; done < set.count; done += EIGHT_CODES) {
        const EightCodes lanes = lanes_below(set.count - done);
        const EightCodes images = image_of(&wide, load_codes(&set.codes[done], lanes), digits);
        add_to_key(key, images.first, lanes.first);
        add_to_key(key, images.second, lanes.second);
        if (out) {
            long long *words = (long long *)&out[done];
            _mm256_maskstore_epi64(words, lanes.first, images.first);
            _mm256_maskstore_epi64(words + EIGHT_CODES / 2, lanes.second, images.second);
        }
    }
    return (CanonicalKey){{key[0][0] + key[0][1] + key[0][2] + key[0][3],
                           key[1][0] + key[1][1] + key[1][2] + key[1][3]}};
}

AVX2 CanonicalKey canonical_avx2_image(const Labels *labels, Candidates set, PackedCode *out,
                                       int digits)
{
    return WITH_DIGITS(digits, image, labels, set, out);
}

#endif
