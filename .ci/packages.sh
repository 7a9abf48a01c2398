#!/bin/sh
# Installs what the named groups need and this machine lacks. Usage: packages.sh GROUP...
# It never removes a package. With NO_INSTALL=1, or without apt, it only lists what is missing.
set -eu

# Each need is a Debian package. After a colon comes a program or a header that does as well,
# wherever it came from.
needs_of() {
    case $1 in
    build)
        echo "gcc:${compiler%% *}" libc6-dev:stdio.h libncurses-dev:curses.h \
            libjansson-dev:jansson.h libevent-dev:event2/event.h libseccomp-dev:seccomp.h \
            libarchive-dev:archive.h nettle-dev:nettle/sha2.h \
            libfontconfig-dev:fontconfig/fontconfig.h
        ;;
    run) echo gnuplot-nox:gnuplot fonts-dejavu-core bubblewrap:bwrap zip:zip ;;
    test)
        echo libcriterion-dev:criterion/criterion.h libvterm-dev:vterm.h python3:python3 \
            ncurses-base "$(needs_of peers)"
        ;;
    memcheck) echo valgrind:valgrind ;;
    coverage) echo gcc:gcov gcovr:gcovr ;;
    lint)
        echo gcc:gcc clang:clang clang-format:clang-format clang-tidy:clang-tidy libomp-dev \
            python3-flake8 python3-mypy eslint:eslint node-typescript:tsc "$(needs_of results)"
        ;;
    web) echo chromium:chromium chromium-driver:chromedriver python3-selenium ;;
    wasm)
        echo clang:clang lld:wasm-ld wasi-libc libclang-rt-dev-wasm32 libc6-dev:stdio.h \
            libjansson-dev:jansson.h
        ;;
    results) echo python3-jinja2 ;;
    peers) echo ucspi-tcp:tcpserver socat:socat ;;
    fuzz) echo clang:clang libomp-dev libclang-rt-dev ;;
    mpi) echo "libopenmpi-dev:${MPICC:-mpicc}" openmpi-bin:mpirun ;;
    *) echo "packages.sh: there is no group called $1" >&2 && exit 2 ;;
    esac
}

# The installed packages and those that they provide, one a line.
installed() {
    dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' 2>/dev/null |
        sed -n 's/([^)]*)//g; s/^installed //p' | tr -s ', ' '\n'
}

is_at_hand() {
    case $1 in
    *:*.h) echo "#include <${1#*:}>" | $compiler ${CPPFLAGS:-} -E - >/dev/null 2>&1 ;;
    *:*) command -v "${1#*:}" >/dev/null ;;
    *) false ;;
    esac
}

compiler=${CC:-cc}
needs=
for group in "$@"; do
    needs="$needs $(needs_of "$group")"
done

present=$(installed)
missing=
for need in $needs; do
    package=${need%%:*}
    if ! echo "$present" | grep -Fxq "$package" && ! is_at_hand "$need"; then
        missing="$missing $package"
        present=$(printf '%s\n' "$present" "$package")
    fi
done
[ -n "$missing" ] || exit 0

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "There is no apt here. This step may also need what Debian calls:$missing" >&2
    exit 0
fi

# The same software may be there by other means, so the step goes on.
if [ "${NO_INSTALL:-0}" != 0 ]; then
    echo "NO_INSTALL is set. This step needs these Debian packages, which are missing:$missing" >&2
    exit 0
fi

sudo=
if [ "$(id -u)" != 0 ]; then
    sudo=sudo
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install --no-remove$missing" >&2
        exit 1
    fi
fi
echo "Installing the missing Debian packages${sudo:+ with sudo}:$missing" >&2
$sudo apt-get update -qq
# shellcheck disable=SC2086 # the list is meant to split into words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove \
    --no-install-recommends $missing
