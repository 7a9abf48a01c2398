#!/bin/sh
# Prints a program's man page, made from its --help. Usage: man_page.sh PROGRAM TEMPLATE
# The template holds what --help does not say. Its line @HELP@ stands for the rest.
set -eu
program=$1
template=$2

# to_roff [COMMAND]: the program's help as sections, or that of one of its commands as a subsection.
to_roff() {
    "$program" "$@" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/'\''/\\(aq/g' | awk -v command="${1:-}" '
        function heading(title) { print command ? ".PP" : ".SH " title }
        function text(line) { print "\\&" line }

        /^Usage: / {
            print command ? ".SS " command : ".SH SYNOPSIS"
            print ".B \"" substr($0, length("Usage: ") + 1) "\""
            heading("DESCRIPTION")
            next
        }
        /^$/ || /COMMAND \\-\\-help/ { next }
        /^(Commands|Options):$/ { heading(toupper(substr($0, 1, length($0) - 1))); next }
        /^Examples:$/ { print command ? ".PP\nExamples:" : ".SH EXAMPLES"; print ".EX"; examples = 1; next }
        examples { text($0); next }
        command && /^  \\-\\-(help|version) / { next }
        # A row of a list: an option with its value, or a command, and then what it does.
        match($0, /^  \\-\\-[^ ]+ [A-Z[][^ a-z]* /) || match($0, /^  [^ ]+ /) {
            print ".TP\n.B \"" substr($0, 3, RLENGTH - 3) "\""
            $0 = substr($0, RLENGTH)
        }
        { sub(/^ +/, ""); text($0) }
        END { print ".EE" }'
}

sed '/^@HELP@$/,$d' "$template"
to_roff
commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]\+\) .*/\1/p')
[ -z "$commands" ] || echo '.SH THE COMMANDS IN FULL'
for command in $commands; do
    to_roff "$command"
done
sed '1,/^@HELP@$/d' "$template"
