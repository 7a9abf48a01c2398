#!/bin/sh
# Installs the Debian packages of the named groups that are missing. Usage: packages.sh GROUP...
# With NO_INSTALL=1, or without apt, it only lists them.
set -eu

packages_of() {
    case $1 in
    build) echo gcc libc6-dev libncurses-dev libjansson-dev libevent-dev libseccomp-dev ;;
    run) echo gnuplot-nox fonts-dejavu-core ;;
    test) echo libcriterion-dev libvterm-dev python3 socat ucspi-tcp ncurses-base ;;
    memcheck) echo valgrind ;;
    coverage) echo gcovr ;;
    lint) echo clang clang-format clang-tidy libomp-dev ;;
    peers) echo ucspi-tcp socat ;;
    fuzz) echo clang libomp-dev libclang-rt-dev ;;
    mpi) echo libopenmpi-dev openmpi-bin ;;
    *) echo "packages.sh: there is no group called $1" >&2 && exit 2 ;;
    esac
}

wanted=
for group in "$@"; do
    wanted="$wanted $(packages_of "$group")"
done

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "There is no apt here. This step needs what Debian calls:$wanted" >&2
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

# The same software may be there by other means, so the step goes on.
if [ "${NO_INSTALL:-0}" != 0 ]; then
    echo "NO_INSTALL is set. This step needs these Debian packages, which are missing:$missing" >&2
    exit 0
fi

sudo=
if [ "$(id -u)" != 0 ]; then
    sudo=sudo
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
fi
echo "Installing the missing Debian packages${sudo:+ with sudo}:$missing" >&2
$sudo apt-get update -qq
# shellcheck disable=SC2086 # the list is meant to split into words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
