#!/bin/sh
# Checks that includes point one way, and that the pure folders of core/ stay pure.
status=0

# allow FOLDER OTHERS: FOLDER may include its own headers and those of OTHERS, written as a|b.
allow() {
    [ -d "$1" ] || return 0
    if grep -rn --include='*.[ch]' '^#include "' "$1" | grep -Ev "#include \"(${1#core/}|$2)/"; then
        echo "$1 may include only itself and $2" >&2
        status=1
    fi
}

core='base|bulls|subhunt|wire|stats|os|bots|entries|cli|report'
allow core/base base
allow core/bulls base
allow core/subhunt base
allow core/stats base
allow core/wire 'base|bulls|subhunt'
allow core/os 'base|wire'
allow core/bots 'base|subhunt|wire|os|cli'
allow core/entries 'base|os|bots'
allow core/cli 'base|bulls|os'
allow core/report 'base|os|cli'
allow apps/common "$core"
allow apps/bulls "$core|apps/common"
allow apps/subhunt "$core|apps/common"
allow apps/subhuntd "$core"
allow apps/web 'base|bulls|subhunt|wire|os|cli|apps/bulls|apps/subhunt'
allow sim "$core"
allow bench "$core"

# forbid FILES LAYERS: within a game, the lower layers know nothing of those above.
forbid() {
    # shellcheck disable=SC2086 # FILES is a pattern
    if grep -nE "^#include \"($2)/" $1; then
        echo "$1 may not include $2" >&2
        status=1
    fi
}

forbid 'core/bulls/*.[ch]' 'bulls/(split|tree|solvers|optimal|advice)'
forbid 'core/bulls/split/*.[ch]' 'bulls/(tree|solvers|optimal|advice)'
forbid 'core/bulls/tree/*.[ch]' 'bulls/(split|solvers|optimal|advice)'

# No two types share a name, so that a search for one finds one. The example bots stand alone.
twins=$(find core apps sim bench -name '*.[ch]' ! -path 'sim/examples/*' -exec grep -hoP \
    '^(typedef (enum |struct \w* ?)?\{.*)?\} \K[A-Z]\w+(?=;)|^typedef (?!struct )(ARRAY\(\w+\) |(?!ARRAY)[^{(]*?\b)\K[A-Z]\w+(?=[;(])' {} + |
    sort | uniq -d)
if [ -n "$twins" ]; then
    echo "more than one type is called:" $twins >&2
    status=1
fi

impure='printf|fprintf|fputs|puts|fopen|exit|abort|rand|time|clock_gettime|omp_get_wtime'
if grep -rnE "(^|[^_[:alnum:]>.])($impure)\(" core/base core/bulls core/subhunt core/wire core/stats; then
    echo "the rules do no input or output, read no clock and never exit" >&2
    status=1
fi
exit $status
