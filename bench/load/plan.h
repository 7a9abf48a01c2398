/* bench/load/plan.h: the load to put on a server. */
#pragma once

#include "bench/servers/server.h"
#include "cli/option.h"
#include "os/clock.h"
#include "os/net/address.h"

typedef enum { WORKLOAD_PLAY, WORKLOAD_CHURN, WORKLOAD_IDLE } WorkloadKind;

enum {
    PLAN_MAX_CLIENTS = 60000,
    PLAN_MAX_SECONDS = 86400,
    PLAN_MAX_RATE = 100000000,
    /* The mean length of a game between the clients, who play `random`, and `classic`. */
    PLAN_USUAL_TURNS = 175,
};

/* Times are in seconds. The ramp and the warm-up both begin at the start of the run. */
typedef struct {
    Address address;
    const Server *server; /* borrowed; NULL for one that we did not start */
    WorkloadKind workload;
    int clients;
    int jobs;
    uint64_t seed;
    double ramp;     /* over which the clients arrive */
    double warmup;   /* before the measured time */
    double duration; /* the measured time */
    double timeout;  /* for each reply */
    double rate;     /* turns a second from all clients together, or 0 for a closed loop */
    double think_ms; /* the mean pause of a client before each turn */
    int turns;       /* surrender after this many turns on average, or 0 to play games out */
    bool unchecked;  /* accept replies that break the rules */
    bool patient;    /* a greeting is overdue only after the end, once no others come either */
    bool queues;     /* the server may: one greeting after the end vouches for all who wait */
} LoadPlan;

/* By WorkloadKind, and then NULL. */
extern const char *const workload_names[];

#define PLAN_MIN_SECONDS 0.01

/* A closed loop of whole games, with neither an address nor a seed. */
LoadPlan plan_default(void);

/* Aims the plan at a server that we have started. */
void plan_aim(LoadPlan *plan, const Server *server);

/* A non-blocking socket from which the address can be reached, or -1 with the cause in errno. */
int plan_socket(const LoadPlan *plan);

/* The --think option. */
Option plan_think_option(LoadPlan *plan);

/* The measured time where the user gave none: `usual`, or so long that every thinking client takes
 * a turn. */
double plan_default_duration(const LoadPlan *plan, double usual);

/* The turns a second that thinking clients ask for, if every reply comes at once. */
double plan_offered_rate(const LoadPlan *plan);

/* Whether the settings make sense together. The error speaks of options. */
bool plan_check(const LoadPlan *plan, Error *error);

static inline Nanoseconds plan_nanoseconds(double seconds)
{
    return (Nanoseconds)(seconds * (double)SECOND);
}
