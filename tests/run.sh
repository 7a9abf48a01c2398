#!/bin/sh
# Runs test programs of one variant. Usage: run.sh VARIANT BUILD_FOLDER FILTER PROGRAM...
#
# Criterion runs each test in a child process and ignores how that process ends once the test has
# passed, so a leak does not show in any exit status. Both memory checkers therefore write one log
# for each process, the server's children included, and any log that is not empty fails the run.
set -u
variant=$1
build=$2
filter=${3:-*}
shift 3

HUNCH_BUILD=$(cd "$build" && pwd)
HUNCH_SOURCE=$(pwd)
HUNCH_VARIANT=$variant
export HUNCH_BUILD HUNCH_SOURCE HUNCH_VARIANT

# Anyone may write here, since a test of --user drops root.
logs=$(mktemp -d) && chmod 1777 "$logs" || exit 1
trap 'rm -rf "$logs"' EXIT

export ASAN_OPTIONS="abort_on_error=1:log_path=$logs/asan"
export UBSAN_OPTIONS="print_stacktrace=1:log_path=$logs/ubsan"

run() {
    if [ "$variant" = memcheck ]; then
        set -- valgrind -q --trace-children=yes --trace-children-skip='/bin/*,/usr/*,*python*' \
            --leak-check=full --errors-for-leak-kinds=definite,indirect \
            --show-leak-kinds=definite,indirect --vgdb=no --fair-sched=yes \
            --log-file="$logs/%p.log" "$@"
    fi
    OMP_WAIT_POLICY=passive "$@" --filter "$filter" --timeout 300 </dev/null
}

status=0
for program in "$@"; do
    run "$program" || status=1
done
for log in "$logs"/*; do
    if [ -s "$log" ]; then
        cat "$log" >&2
        echo "$variant: the report above fails the run" >&2
        status=1
    fi
done
exit $status
