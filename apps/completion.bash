# Bash completion for every hunch program. It reads the program's own --help, so it is never stale.

# Prints the help with each option on one line.
_hunch_help() {
    "$@" --help 2>/dev/null | sed -z 's/\n \{10,\}/ /g'
}

_hunch_players() {
    "${1%"${1##*/}"}subhuntd" --opponent '?' 2>&1 |
        sed -n 's/.*choose //; s/1 to level\(.\)/{1..\1}/; s/,\| or / /gp'
}

_hunch() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 help row words=
    local -a command=("$program")
    if ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} == [a-z]* ]]; then
        command+=("${COMP_WORDS[1]}")
    fi
    help=$(_hunch_help "${command[@]}")
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    [[ $previous == --* ]] && row=$(grep -m 1 -e "^  $previous [A-Z]" <<<"$help")

    # What comes before the last comma of a list is already chosen.
    local chosen=${word%"${word##*,}"}
    case $row in
    '')
        if [[ $word == -* ]]; then
            words=$(sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' <<<"$help")
        elif ((COMP_CWORD == 1)); then
            words=$(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$help")
        fi
        ;;
    "  --opponent "* | "  --players "* | "  --target "* | "  --against "* | "  --gauntlet "* | "  --watch "*)
        words=$(_hunch_players "$program")
        ;;
    *) words=$(sed -n 's/.*(\([a-z0-9]*\(\(,\| or\) [a-z0-9]*\)\+\)[;)].*/\1/; T; s/,\| or / /gp' <<<"$row") ;;
    esac
    # With nothing to offer, bash completes file names.
    mapfile -t COMPREPLY < <(compgen -P "$chosen" -W "$words" -- "${word##*,}")
}

complete -o default -F _hunch bulls subhunt subhuntd hunch-sim hunch-sim-mpi hunch-bench
