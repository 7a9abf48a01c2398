#!/bin/sh
# The tour behind `make run`: a short run of every part, into one page.
# Usage: tour.sh BIN_FOLDER OUT_FOLDER
set -eu
bin=$1
out=$2

# step PROGRAM ARGUMENT...: shows the command, so that a reader can go on from it, and runs it.
step() {
    printf '\n$ %s\n' "$*"
    program=$1
    shift
    "$bin/$program" "$@" --seed 1 --out "$out" --quiet
}

rm -rf "$out"
step hunch-sim solve --digits 4
step hunch-sim optimal --digits 4
step hunch-sim solve --digits 5 --label 5-digits
step hunch-sim solve --population 500 --label population
step hunch-sim tournament --games 17000
step hunch-sim exploit --target classic --effort 2000 --games 2000
step hunch-bench compare --servers iterative,fork --repeats 1 --duration 0.75

cat <<END

The tables and their plots are in $out/index.html

To play:
  $bin/bulls       guess the computer's number
  $bin/subhunt     hunt its submarine
  $bin/subhuntd &  and then: $bin/subhunt --connect localhost
END
