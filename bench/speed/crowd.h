/* bench/speed/crowd.h: subhuntd while it holds a crowd of idle clients. */
#pragma once

#include "bench/load/plan.h"
#include "bench/speed/speed.h"

/* A figure is NAN if it was not measured. */
typedef struct {
    double short_alone;    /* short connections a second, before the crowd has come */
    double short_in_crowd; /* and beside it */
    double seating_seconds;
    double mib;
    int64_t errors; /* with the clients that got no game */
} CrowdFigures;

/* `churn` is the plan of the short connections. The crowd needs a descriptor for each client. */
CrowdFigures crowd_measure(Speed *speed, int clients, LoadPlan churn);
