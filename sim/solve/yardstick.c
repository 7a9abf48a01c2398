#include "sim/solve/yardstick.h"

#include "bulls/bound.h"

bool yardstick_find(Yardstick *yardstick, const SolveRequest *request, Error *error)
{
    (void)error;
    const BullsSize size = {request->digits.first, request->symbols};
    *yardstick = (Yardstick){bound_total(size, bulls_secret_count(size)), false};
    return true;
}
