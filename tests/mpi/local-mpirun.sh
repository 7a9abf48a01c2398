#!/bin/sh
# mpirun for tests and benchmarks: any number of ranks, on this machine only, over shared memory.
[ "$(id -u)" != 0 ] || set -- --allow-run-as-root "$@"
exec mpirun --oversubscribe --stdin none --mca plm isolated --mca pml ob1 --mca btl self,vader \
    --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo "$@"
