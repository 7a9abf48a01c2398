#!/bin/sh
# Installs from the tarball and from a fresh clone, deletes each source tree, and then uses the
# installed programs in another folder. Usage: distcheck.sh TARBALL
set -eu
project=$(pwd)
tarball=$project/$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS MAKELEVEL MPI

fail() {
    echo "distcheck: $*" >&2
    exit 1
}

# use_installed PREFIX
use_installed() {
    cd "$(mktemp -d "$work/elsewhere XXXXXX")"
    for program in bulls subhunt subhuntd hunch-sim hunch-bench; do
        "$1/bin/$program" --version
        ls "$1"/share/man/man?/$program.? "$1/share/bash-completion/completions/$program" >/dev/null
    done
    printf '4\nquit\nno\n' | "$1/bin/bulls" >/dev/null
    grep -q '^index=1 ' history.txt || fail "bulls recorded no hand"
    echo s | "$1/bin/subhunt" | grep -q 'Game Over' || fail "subhunt did not finish a game"
    "$1/bin/hunch-sim" solve --digits 3 --out out >/dev/null
    "$1/bin/hunch-sim" tournament --games 200 --out out >/dev/null
    "$1/bin/hunch-bench" load --clients 10 --duration 0.5 --out out >/dev/null
    "$1/bin/hunch-bench" compare --servers floor,fork --clients 4 --duration 0.2 --out out >/dev/null
    for part in solve tournament load compare; do
        ls out/${part}_*.svg >/dev/null || fail "$part drew no plot"
    done
    grep -q floor out/compare_*.csv || fail "compare did not find the floor"
    # Some of these servers fail their checks, which gives the status 1.
    sh "$project/bench/sample_class.sh" "$1/bin" .
    "$1/bin/hunch-bench" check-server --entries servers.zip --jobs 2 --out out >/dev/null || [ $? = 1 ]
    grep -q '^Student A,1001,.*,100' out/check-server_marks.csv || fail "the class was not marked"
    cd "$project"
}

echo "From the tarball, with clang, and a PREFIX that has a space in it"
tar -xzf "$tarball" -C "$work"
make -s -C "$work"/hunch-* -j"$(nproc)" install CC=clang CFLAGS=-O1 PREFIX="$work/my prefix" >/dev/null
rm -rf "$work"/hunch-*
use_installed "$work/my prefix"
make -s uninstall PREFIX="$work/my prefix" >/dev/null
[ -z "$(find "$work/my prefix" -type f)" ] || fail "make uninstall left files behind"

if [ -e .git ]; then
    echo "From a fresh clone, with gcc and DESTDIR"
    git clone -q . "$work/clone"
    make -s -C "$work/clone" -j"$(nproc)" install CC=gcc DESTDIR="$work/stage" PREFIX=/usr >/dev/null
    rm -rf "$work/clone"
    use_installed "$work/stage/usr"
fi
echo "distcheck: the installed programs work without their source"
