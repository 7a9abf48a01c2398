#include "bulls/split/partition.h"

#include "bulls/split/avx2.h"

#include <assert.h>
#include <string.h>

#ifdef AVX2

/* A vector holds four packed codes, and each nibble of theirs is looked at in a byte of its own. */
typedef struct {
    __m256i low;
    __m256i high;
} Nibbles;

AVX2_INLINE Nibbles nibbles_of(__m256i words, Nibbles wanted)
{
    return (Nibbles){words & wanted.low, _mm256_srli_epi64(words, PACKED_DIGIT_BITS) & wanted.high};
}

AVX2_INLINE Nibbles nibbles_in(uint64_t word)
{
    const __m256i mask = bytes_of(PACKED_DIGIT_MASK);
    return nibbles_of(words_of(word), (Nibbles){mask, mask});
}

/* What is worked out once for a guess. */
typedef struct {
    __m256i code;
    Nibbles wanted; /* every digit, and the bits of the guess's two sets */
    __m256i further;
    /* The digits that it holds three times or more, each in every byte, and how often. */
    __m256i frequent[BULLS_MAX_DIGITS / 3];
    __m256i times[BULLS_MAX_DIGITS / 3];
    int frequent_count;
    __m256i places_low; /* a 1 in each byte whose low nibble is a place of the code */
    __m256i places_high;
} WideGuess;

AVX2_INLINE void widen_guess(WideGuess *wide, PackedCode guess, int digits)
{
    const uint64_t places = ~UINT64_C(0) << (64 - PACKED_DIGIT_BITS * digits);
    const Nibbles ones = nibbles_in(places & PACKED_NIBBLE_ONES);
    wide->code = words_of(guess);
    wide->wanted = nibbles_in(places | guess % (1U << PACKED_FURTHER_SHIFT));
    wide->further = words_of((uint64_t)packed_further(guess) * ANSWER_STRIDE);
    wide->places_low = ones.low;
    wide->places_high = ones.high;
    wide->frequent_count = 0;
    DigitSet rest = packed_further(guess) > 0 ? packed_repeated_set(guess) : 0;
    for (; rest != 0; rest &= rest - 1) {
        const int digit = __builtin_ctz(rest);
        const uint64_t others = (guess ^ (uint64_t)digit * PACKED_NIBBLE_ONES) & places;
        const int times = digits - packed_nonzero_nibbles(others);
        if (times > 2) {
            wide->frequent[wide->frequent_count] = bytes_of(digit);
            wide->times[wide->frequent_count++] = words_of((uint64_t)times);
        }
    }
}

/* The third and later occurrences that each code has in common with the guess. */
AVX2_INLINE __m256i further_shared(const WideGuess *guess, __m256i codes)
{
    const Nibbles digits = nibbles_of(codes, nibbles_in(~UINT64_C(0)));
    __m256i shared = _mm256_setzero_si256();
    for (int i = 0; i < guess->frequent_count; i++) {
        const __m256i low = _mm256_cmpeq_epi8(digits.low, guess->frequent[i]) & guess->places_low;
        const __m256i high =
            _mm256_cmpeq_epi8(digits.high, guess->frequent[i]) & guess->places_high;
        const __m256i times = _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
        const __m256i common = _mm256_min_epu8(times, guess->times[i]);
        shared = _mm256_add_epi8(shared, _mm256_subs_epu8(common, words_of(2)));
    }
    return shared;
}

/* An answer is a sum over the nibbles in which a code differs from the guess. One of the digits
 * adds 1, and one of the sets adds ANSWER_STRIDE for each bit that only the guess has. */
AVX2_INLINE __m256i answer_four(const WideGuess *guess, __m256i codes, bool frequent)
{
    const __m256i bit_counts =
        _mm256_mullo_epi16(nibble_bit_counts(), _mm256_set1_epi16(ANSWER_STRIDE));
    const __m256i most = words_of(UINT64_C(0x0101010101FFFFFF));
    const Nibbles differing = nibbles_of(codes ^ guess->code, guess->wanted);
    const __m256i low = _mm256_min_epu8(_mm256_shuffle_epi8(bit_counts, differing.low), most);
    const __m256i high = _mm256_min_epu8(_mm256_shuffle_epi8(bit_counts, differing.high), most);
    const __m256i sum = _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
    if (!frequent) {
        return sum;
    }
    const __m256i shared = _mm256_mul_epu32(further_shared(guess, codes), words_of(ANSWER_STRIDE));
    return _mm256_sub_epi64(_mm256_add_epi64(sum, guess->further), shared);
}

AVX2_INLINE void answer_eight(const WideGuess *guess, EightCodes codes, uint8_t *answers,
                              bool frequent)
{
    const __m256i both = answer_four(guess, codes.first, frequent) |
                         _mm256_slli_epi64(answer_four(guess, codes.second, frequent), 8);
    const __m128i all =
        _mm256_castsi256_si128(both) | _mm_slli_epi64(_mm256_extracti128_si256(both, 1), 16);
    const __m128i in_order = _mm_setr_epi8(0, 8, 2, 10, 1, 9, 3, 11, 0, 0, 0, 0, 0, 0, 0, 0);
    _mm_storel_epi64((__m128i *)answers, _mm_shuffle_epi8(all, in_order));
}

AVX2_INLINE void answer_all(const WideGuess *guess, Candidates whole, uint8_t *answers,
                            bool frequent)
{
    int done = 0;
    for (; done + EIGHT_CODES < whole.count; done += EIGHT_CODES) {
        const __m256i *codes = (const __m256i *)&whole.codes[done];
        const EightCodes eight = {_mm256_loadu_si256(codes), _mm256_loadu_si256(codes + 1)};
        answer_eight(guess, eight, &answers[done], frequent);
    }
    const EightCodes last = load_codes(&whole.codes[done], lanes_below(whole.count - done));
    answer_eight(guess, last, &answers[done], frequent);
}

AVX2 static void find_answers_avx2(Candidates whole, PackedCode guess, int digits, uint8_t *answers)
{
    WideGuess wide;
    widen_guess(&wide, guess, digits);
    if (wide.frequent_count > 0) {
        answer_all(&wide, whole, answers, true);
    } else {
        answer_all(&wide, whole, answers, false);
    }
}

/* It takes 64 answers at a time, because the end of the inner loop is hard to predict. */
AVX2 static void copy_part_avx2(const Partition *partition, Answer answer, PackedCode *room)
{
    const Candidates whole = partition->whole;
    for (int first = 0; first < whole.count; first += 2 * BLOCK_LANES) {
        const __m256i *answers = (const __m256i *)&partition->answers[first];
        uint64_t members = lanes_equal(_mm256_loadu_si256(answers), bytes_of(answer));
        if (first + BLOCK_LANES < whole.count) {
            members |= (uint64_t)lanes_equal(_mm256_loadu_si256(answers + 1), bytes_of(answer))
                       << BLOCK_LANES;
        }
        for (; members != 0; members &= members - 1) {
            *room++ = whole.codes[first + __builtin_ctzll(members)];
        }
    }
}

#endif

static void find_answers(Candidates whole, PackedCode guess, int digits, uint8_t *answers)
{
#ifdef AVX2
    if (cpu_has_avx2()) {
        find_answers_avx2(whole, guess, digits, answers);
        return;
    }
#endif
    (void)digits;
    for (int i = 0; i < whole.count; i++) {
        answers[i] = (uint8_t)packed_answer(whole.codes[i], guess);
    }
}

void partition_answers(Candidates whole, PackedCode guess, int digits, uint8_t *answers)
{
    find_answers(whole, guess, digits, answers);
    memset(&answers[whole.count], ANSWER_WIN, PARTITION_PADDING); /* that part is never taken */
}

static void copy_part(const Partition *partition, Answer answer, PackedCode *room)
{
#ifdef AVX2
    if (cpu_has_avx2()) {
        copy_part_avx2(partition, answer, room);
        return;
    }
#endif
    for (int i = 0; i < partition->whole.count; i++) {
        if (partition->answers[i] == answer) {
            *room++ = partition->whole.codes[i];
        }
    }
}

/* No code lacks more of the guess's digits than the places in which the two differ. */
ALWAYS_INLINE void list_parts(Partition *partition, int digits)
{
    uint32_t sizes[ANSWER_LIMIT];
    UNROLL(7)
    for (int lacking = 0; lacking <= digits; lacking++) {
        memset(&sizes[(size_t)lacking * ANSWER_STRIDE], 0, ANSWER_STRIDE * sizeof *sizes);
    }
    const uint8_t *answers = partition->answers;
#pragma GCC unroll 4
    for (int i = 0; i < partition->whole.count; i++) {
        sizes[answers[i]]++;
    }
    size_t count = 0;
    UNROLL(7)
    for (int lacking = 0; lacking <= digits; lacking++) {
        UNROLL(7)
        for (int differing = MAX(lacking, 1); differing <= digits; differing++) {
            const Answer answer = lacking * ANSWER_STRIDE + differing;
            partition->parts[count] = sizes[answer] << 8 | (uint8_t)~answer;
            count += sizes[answer] > 0;
        }
    }
    partition->count = (int)count;
}

void partition_start(Partition *partition, Candidates whole, PackedCode guess, int digits,
                     uint8_t *answers)
{
    partition_answers(whole, guess, digits, answers);
    partition->whole = whole;
    partition->answers = answers;
    WITH_DIGITS(digits, list_parts, partition);
}

Candidates partition_take(Partition *partition, PackedCode *room)
{
    assert(partition->count > 0);
    uint32_t largest = partition->parts[--partition->count];
    for (int i = 0; i < partition->count; i++) {
        const uint32_t part = partition->parts[i];
        partition->parts[i] = MIN(part, largest);
        largest = MAX(part, largest);
    }
    copy_part(partition, (uint8_t)~largest, room);
    return (Candidates){room, (int)(largest >> 8)};
}
