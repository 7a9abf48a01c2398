#!/bin/sh
# Runs test programs of one variant. Usage: run.sh VARIANT BUILD_FOLDER FILTER PROGRAM...
#
# Criterion runs each test in a child process and ignores how that process ends once the test has
# passed, so a leak does not show in any exit status. Both memory checkers therefore write one log
# for each process, the server's children included, and any log that is not empty fails the run.
#
# A test is killed after TEST_SECONDS (see support/time_limit.c). What it had started and stored is
# removed when the run ends.
set -u
variant=$1
build=$2
filter=${3:-*}
shift 3

HUNCH_BUILD=$(cd "$build" && pwd)
HUNCH_SOURCE=$(pwd)
HUNCH_VARIANT=$variant
export HUNCH_BUILD HUNCH_SOURCE HUNCH_VARIANT

if [ "$variant" = memcheck ]; then
    : "${TEST_SECONDS:=900}"
fi
export TEST_SECONDS="${TEST_SECONDS:-300}"

# Every process of this run inherits HUNCH_RUN, whichever group or session it moves to.
end_strays() {
    for _ in 1 2 3 4 5; do
        strays=$(grep -lsFxz "HUNCH_RUN=$work" /proc/[0-9]*/environ | cut -d/ -f3)
        [ -n "$strays" ] || break
        # shellcheck disable=SC2086 # one word for each process
        kill -s KILL $strays 2>/dev/null
    done
}

work=$(mktemp -d) || exit 1
trap 'end_strays; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

# Anyone may write here, since a test of --user drops root.
logs=$work/logs
mkdir "$logs" && chmod 1777 "$work" "$logs" || exit 1

export ASAN_OPTIONS="abort_on_error=1:allocator_may_return_null=1:log_path=$logs/asan"
export UBSAN_OPTIONS="print_stacktrace=1:log_path=$logs/ubsan"

run() {
    if [ "$variant" = memcheck ]; then
        set -- valgrind -q --trace-children=yes --trace-children-skip='/bin/*,/usr/*,*python*' \
            --leak-check=full --errors-for-leak-kinds=definite,indirect \
            --show-leak-kinds=definite,indirect --vgdb=no --fair-sched=yes --read-inline-info=no \
            --log-file="$logs/%p.log" "$@"
    elif [ "$variant" = release ]; then
        # Many tests spend their time waiting, so one more runs than there are cores.
        set -- "$@" --jobs $(($(nproc) + 1))
    fi
    HUNCH_RUN=$work TMPDIR=$work OMP_WAIT_POLICY=passive \
        "$@" --filter "$filter" --tap="$work/results" </dev/null
}

status=0
tested=false
for program in "$@"; do
    run "$program" || status=1
    if grep -Es '^(not )?ok' "$work/results" | grep -qv '# SKIP'; then
        tested=true
    fi
done
if ! $tested; then
    echo "no test was run: ONLY='$filter' must match SUITE/TEST, as 'referee/*' does" >&2
    status=1
fi
# Valgrind also notes the sandbox's system calls that it does not know, which is no fault of ours.
unknown_calls='^--[0-9]+-- |unhandled ioctl|could cause spurious value errors|MISSING_SYSCALL_OR_IOCTL'
for log in "$logs"/*; do
    if grep -Eqsv "$unknown_calls" "$log"; then
        cat "$log" >&2
        echo "$variant: the report above fails the run" >&2
        status=1
    fi
done
exit $status
