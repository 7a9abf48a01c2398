#include "bulls/packed.h"

PackedCode packed_from_code(const BullsCode *code)
{
    PackedCode packed = 0;
    for (int place = 0; code->text[place] != '\0'; place++) {
        packed = packed_with_digit(packed, place, code->text[place] - '0');
    }
    return packed;
}

BullsCode packed_to_code(PackedCode code, int digits)
{
    BullsCode text = {0};
    for (int place = 0; place < digits; place++) {
        text.text[place] = (char)('0' + packed_digit(code, place));
    }
    return text;
}

Answer answer_from_score(BullsScore score, int digits)
{
    return (digits - score.bulls - score.cows) * ANSWER_STRIDE + digits - score.bulls;
}

BullsScore answer_to_score(Answer answer, int digits)
{
    const int lacking = answer / ANSWER_STRIDE;
    const int differing = answer % ANSWER_STRIDE;
    return (BullsScore){digits - differing, differing - lacking};
}
