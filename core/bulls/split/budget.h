/* bulls/split/budget.h: counts one thread's work, and now and then asks whether to go on.
 *
 * A unit of work is about what one candidate costs in one block of guesses: a nanosecond or two. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BUDGET_PERIOD = 1 << 20 };

/* Set `go_on` and `context` in a zeroed one, if they are wanted, and then set a limit. */
typedef struct {
    bool (*go_on)(void *context, int64_t work); /* is told the work since it was last asked */
    void *context;
    int64_t work;  /* of the current period */
    int64_t spent; /* in the periods before */
    int64_t limit;
    bool stopped;     /* from then on no result means anything, and none may be kept */
    bool interrupted; /* by `go_on`; this and the next stop it whatever the limit */
    bool out_of_memory;
} Budget;

/* Lets the work go on until that much is spent, even if it had met a limit. False if stopped. */
static inline bool budget_set_limit(Budget *budget, int64_t limit)
{
    budget->limit = limit;
    budget->stopped = budget->spent >= limit || budget->interrupted || budget->out_of_memory;
    return !budget->stopped;
}

/* False once the work has been stopped. */
static inline bool budget_spend(Budget *budget, int work)
{
    budget->work += work;
    if (budget->work >= BUDGET_PERIOD) {
        budget->spent += budget->work;
        if (budget->go_on && !budget->interrupted) {
            budget->interrupted = !budget->go_on(budget->context, budget->work);
        }
        budget->stopped |= budget->interrupted || budget->spent >= budget->limit;
        budget->work = 0;
    }
    return !budget->stopped;
}

/* Passes on whether an allocation worked, and stops the work if it did not. */
static inline bool budget_check_allocation(Budget *budget, bool allocated)
{
    budget->out_of_memory |= !allocated;
    budget->stopped |= !allocated;
    return allocated;
}
