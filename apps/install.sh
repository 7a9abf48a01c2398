#!/bin/sh
# Usage: install.sh install|uninstall BUILT_PROGRAM..., with PREFIX and DESTDIR in the environment.
# Both actions walk the same list, so that they cannot drift apart.
set -eu
action=$1
shift

# make leaves a leading ~ as it is.
case $PREFIX in "~"/*) PREFIX=$HOME${PREFIX#"~"} ;; esac
root=${DESTDIR:-}$PREFIX

# place MODE SOURCE TARGET
place() {
    if [ "$action" = install ]; then
        install -D -m "$1" "$2" "$root/$3"
        echo "  installed $root/$3"
    elif [ -e "$root/$3" ]; then
        rm "$root/$3"
        echo "  removed $root/$3"
    fi
}

for program in "$@"; do
    name=$(basename "$program")
    case $program in
    */libexec/*) place 755 "$program" "libexec/hunch/$name" ;;
    *)
        place 755 "$program" "bin/$name"
        place 644 apps/completion.bash "share/bash-completion/completions/$name"
        ;;
    esac
done

for template in docs/man/*.in; do
    page=$(basename "$template" .in)
    text=
    [ "$action" = uninstall ] || text=$(sh apps/man_page.sh "$root/bin/${page%.*}" "$template")
    printf '%s\n' "$text" | place 644 /dev/stdin "share/man/man${page##*.}/$page"
done

quoted_prefix=$(printf '%s' "$PREFIX" | sed 's/[\\"]/\\&/g; s/%/%%/g; s/[\\&|]/\\&/g')
sed "s|^ExecStart=/usr/local/bin/subhuntd|ExecStart=\"$quoted_prefix/bin/subhuntd\"|" \
    apps/subhuntd/subhuntd.service | place 644 /dev/stdin lib/systemd/system/subhuntd.service

if [ "$action" = uninstall ] && [ -d "$root/libexec/hunch" ]; then
    rmdir --ignore-fail-on-non-empty "$root/libexec/hunch"
fi
