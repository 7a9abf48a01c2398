#!/bin/sh
# Makes a small class's downloads, as Moodle would: servers.zip, bots.zip and guessers.zip.
# Usage: sample_class.sh BIN_FOLDER OUT_FOLDER
set -eu
bin=$(realpath "$1")
examples=$(realpath "$(dirname "$0")/../sim/examples")
mkdir -p "$2"
out=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# hand_in CLASS LETTER NUMBER FILE: the student's folder, which $folder then names, gets the file.
hand_in() {
    folder="$1/Student $2_100$3_assignsubmission_file"
    mkdir -p "$folder"
    cp "$4" "$folder/"
}

# server LETTER NUMBER PROGRAM ARGUMENTS: one of our own servers stands in for the student's.
server() {
    hand_in servers "$1" "$2" "$3"
    echo "exec ./$(basename "$3") $4" >"$folder/run"
}

printf '#include <stdio.h>\n\nint main(void)\n{\n    puts("HELLO subhunt 1")\n}\n' >server.c
server A 1 "$bin/subhuntd" '--port $PORT --opponent tracker'
server B 2 "$bin/../libexec/hunch/hunch-threads" '$PORT'
server C 3 "$bin/subhuntd" '--port $PORT --opponent random'
hand_in servers D 4 server.c

echo 'import sys; sys.stdin.readline(); print("Welcome to my bot!", flush=True)' >bot.py
hand_in bots A 1 "$examples/subhunt_bot.c"
hand_in bots B 2 "$examples/subhunt_bot.py"
hand_in bots C 3 "$examples/subhunt_bot.c"
hand_in bots D 4 bot.py

hand_in guessers A 1 "$examples/bulls_bot.c"
hand_in guessers B 2 "$examples/bulls_bot.py"

for class in servers bots guessers; do
    rm -f "$out/$class.zip"
    (cd $class && zip -qr "$out/$class.zip" ./*)
done
