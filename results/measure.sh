#!/bin/sh
# Takes the measurements behind results/README.md. Usage: measure.sh BUILD_FOLDER [STEP...]
# Without steps it starts afresh and takes them all. MMSTRAT may name a built copy of that peer,
# and BASELINE one of the last release.
set -eu
build=$1
shift
out=$build/results
PATH=$(pwd)/$build/bin:$(pwd)/$build/tools:$PATH

# record COMMAND...: runs it into the folder, and notes it for the report.
record() {
    echo "$*" >>"$out/steps/$step.txt"
    if [ "$1" = hunch-speed ]; then
        set -- "$@" ${MMSTRAT:+--mmstrat "$MMSTRAT"} ${BASELINE:+--baseline "$BASELINE"}
    fi
    "$@" --out "$out"
}

measure() {
    case $1 in
    guesses)
        record hunch-sim solve --digits 1-10 --label growth --seed 1
        record hunch-sim solve --population 2000 --label population --seed 1
        for command in solve optimal; do
            record hunch-sim $command --label none --seed 1
            record hunch-sim $command --repeats guesses --label guesses --seed 1
            record hunch-sim $command --repeats all --symbols 6 --label mastermind --seed 1
        done
        record hunch-sim optimal --repeats guesses --objective worst --label worst --seed 1
        ;;
    trees)
        for tree in results/trees/*.tree; do
            record hunch-sim verify "$tree" --label "$(basename "$tree" .tree)"
        done
        ;;
    strength)
        record hunch-sim tournament --players admiral,ace,tracker,classic,random --games 50000 \
            --overwrite --seed 1
        for player in random classic tracker; do
            record hunch-sim exploit --target $player --games 50000 --label $player --seed 1
        done
        ;;
    admiral)
        for size in 3 4 5 6 7 8; do
            record hunch-sim exploit --target admiral --size $size --effort 500000 --games 50000 \
                --label admiral-$size --seed 1
            record hunch-sim tournament --players admiral,ace --size $size --games 50000 \
                --overwrite --label admiral-$size --seed 1
        done
        for size in 3 4 5 7; do
            record hunch-sim exploit --target ace --size $size --games 50000 --label ace-$size --seed 1
        done
        record hunch-sim exploit --target ace --effort 500000 --games 50000 --label ace-longer --seed 1
        for player in ace admiral; do
            record hunch-sim exploit --target $player --win 1 --games 50000 \
                --label $player-one-hit --seed 1
        done
        ;;
    forking)
        record hunch-bench compare --servers iterative,fork,prefork,threads,epoll \
            --clients 1,10,100,1000,10000 --think 1000 --ramp 1.5 --warmup 2 --duration 2 \
            --repeats 3 --seed 1
        ;;
    *) record hunch-speed --only "$1" --seed 1 ;;
    esac
}

if [ $# = 0 ]; then
    rm -rf "$out"
    set -- guesses trees strength admiral forking kernel solvers optimal proofs history matches \
        players ladder tournaments bots sandbox entries statistics server generator soak mpi
fi
mkdir -p "$out/steps"
for step in "$@"; do
    rm -f "$out/steps/$step.txt"
    measure "$step"
done
