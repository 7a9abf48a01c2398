#include "os/cpu/core_claim.h"

#include "base/text.h"
#include "os/cpu/team.h"

#include <omp.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAX_CLAIMS_ON_A_CORE = 64 };

/* Deals the team's cores out among its threads, and lists this thread's. Returns their count. */
static int list_own_cores(int cores[CPU_SETSIZE])
{
    const cpu_set_t all = team_cores();
    const int hands = MIN(omp_get_num_threads(), CPU_COUNT(&all));
    int dealt = 0;
    int count = 0;
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET((size_t)core, &all) && dealt++ % hands == omp_get_thread_num() % hands) {
            cores[count++] = core;
        }
    }
    return count;
}

/* Only one socket can have an abstract name, which needs no file and ends with its process. Nothing
 * listens on it. */
static bool take_name(int socket, int core, int place)
{
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    text_append(name.sun_path + 1, sizeof name.sun_path - 1, "hunch/core/%d/%d", core, place);
    return bind(socket, (const struct sockaddr *)&name, sizeof name) == 0;
}

/* It begins with the core on which the kernel has put us, since that is likely to be idle. */
static int take_least_claimed(int socket, const int *cores, int count)
{
    const int current = sched_getcpu();
    int first = 0;
    while (first < count - 1 && cores[first] < current) {
        first++;
    }
    for (int i = 0; i < count * MAX_CLAIMS_ON_A_CORE; i++) {
        const int core = cores[(first + i) % count];
        if (take_name(socket, core, i / count)) {
            return core;
        }
    }
    return cores[first];
}

CoreClaim core_claim(void)
{
    CoreClaim claim = {.socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sched_getaffinity(0, sizeof claim.earlier_cores, &claim.earlier_cores);
    int cores[CPU_SETSIZE];
    const int count = list_own_cores(cores);
    if (count > 0) {
        cpu_set_t one = {0};
        CPU_SET((size_t)take_least_claimed(claim.socket, cores, count), &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    return claim;
}

void core_release(const CoreClaim *claim)
{
    sched_setaffinity(0, sizeof claim->earlier_cores, &claim->earlier_cores);
    if (claim->socket >= 0) {
        close(claim->socket);
    }
}
