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
# The page opens with the findings in this order, so the best solver, player and server come first.
step hunch-sim solve --digits 4
step hunch-sim tournament --players random,classic,tracker,ace,admiral --games 2000
step hunch-bench compare --servers iterative,fork,epoll --clients 1,100 --think 100 --repeats 1 \
    --duration 0.4 --warmup 0.2
step hunch-sim optimal --repeats all --symbols 7 --label mastermind
step hunch-sim analyse 0123=1,1 --top 5
step hunch-sim solve --population 200 --label population
step hunch-sim exploit --target classic --effort 2000 --games 2000

# Three of these four servers have a fault, so the status is 1 even when all are marked.
sh "$(dirname "$0")/sample_class.sh" "$bin" "$out/class"
step hunch-bench check-server --entries "$out/class/servers.zip" --assignment --jobs 2 || [ $? = 1 ]
[ -e "$out/check-server_marks.csv" ] || echo "The class was not marked, for that reason. The tour goes on."

cat <<END

The tables and their plots are in $out/index.html

To play:
  $bin/bulls       guess the computer's number
  $bin/bulls race  and have it guess yours
  $bin/subhunt     hunt its submarine
  $bin/subhuntd &  and then: $bin/subhunt --connect localhost
  make web         and then open build/web/hunch.html
END
