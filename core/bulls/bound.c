#include "bulls/bound.h"

int bound_answers_sharing(int digits, int shared)
{
    /* With every digit shared, one cow alone is impossible. */
    return shared == digits ? digits : shared + 1;
}

int bound_answers(BullsSize size)
{
    int answers = 0;
    for (int shared = MAX(2 * size.digits - size.symbols, 0); shared <= size.digits; shared++) {
        answers += bound_answers_sharing(size.digits, shared);
    }
    return answers;
}

int64_t bound_total(BullsSize size, int count)
{
    const int branches = MAX(bound_answers(size) - 1, 1);
    int64_t total = 0;
    int64_t left = count;
    for (int64_t found = 1; left > 0; found *= branches) {
        total += left;
        left -= found;
    }
    return total;
}
