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
step hunch-sim solve --digits 5 --label 5-digits
step hunch-sim tournament --games 20000
step hunch-bench compare --servers iterative,fork --clients 1,10,100,1000 --repeats 1

cat <<END

The tables and their plots are in $out/index.html

To play:
  $bin/bulls       guess the computer's number
  $bin/subhunt     hunt its submarine
  $bin/subhuntd &  and then: $bin/subhunt --connect localhost
END
