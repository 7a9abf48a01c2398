#!/usr/bin/env python3
"""Prints, as CSV, the least total and the least worst case of every game of up to 10,000 secrets.

Each search keeps a checkpoint in FOLDER, so a later run goes on with the open cells alone. A figure
whose lower bound is below it is the best that was found, and is not proven.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Iterator

MOST_SYMBOLS = 10
MOST_DIGITS = 10


@dataclass
class Game:
    repeats: str
    digits: int
    symbols: int
    secrets: int


def list_games(most_secrets: int) -> Iterator[Game]:
    for repeats in ("none", "all"):
        for digits in range(2, MOST_DIGITS + 1):
            for symbols in range(2, MOST_SYMBOLS + 1):
                secrets = math.perm(symbols, digits) if repeats == "none" else symbols**digits
                if 0 < secrets <= most_secrets:
                    yield Game(repeats, digits, symbols, secrets)


def search(options: argparse.Namespace, game: Game, option: str, value: object) -> dict[str, Any]:
    """Returns the summary of `hunch-sim optimal` with one more option."""
    checkpoint = options.folder / f"{game.repeats}-{game.digits}-{game.symbols}-{option}-{value}"
    command = [
        options.program, "optimal", "--json", f"--repeats={game.repeats}",
        f"--digits={game.digits}", f"--symbols={game.symbols}", f"--{option}={value}",
        f"--time={options.time}", f"--checkpoint={checkpoint}",
    ]
    if options.jobs:
        command.append(f"--jobs={options.jobs}")
    # A search that has neither a strategy nor a proof fails, and still prints its summary.
    output = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    if not output:
        sys.exit(f"optima.py: this failed: {' '.join(command)}")
    summary: dict[str, Any] = json.loads(output)
    return summary


def raise_worst_bound(options: argparse.Namespace, game: Game, bound: int, worst: int) -> int:
    """A search for the least worst case rules out only the last guess that it could save. Fewer
    guesses than that are much easier to rule out."""
    while bound < worst - 1 and search(options, game, "max-guesses", bound)["lower_bound"] is None:
        bound += 1
    return bound


def make_row(options: argparse.Namespace, game: Game) -> dict[str, object]:
    total = search(options, game, "objective", "total")
    worst = search(options, game, "objective", "worst")
    return {
        **asdict(game),
        "total": total["total"],
        "total_lower_bound": total["lower_bound"],
        "total_proven": "yes" if total["proven"] else "no",
        "worst": worst["worst"],
        "worst_lower_bound":
            raise_worst_bound(options, game, worst["worst_lower_bound"], worst["worst"]),
        "at_worst": worst["at_worst"],
        "at_worst_lower_bound": worst["at_worst_lower_bound"],
        "worst_proven": "yes" if worst["proven"] else "no",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the checkpoints")
    parser.add_argument("--time", type=float, default=60, help="seconds for each search (60)")
    parser.add_argument("--jobs", type=int, help="threads for each search (one for each core)")
    parser.add_argument("--secrets", type=int, default=10000, help="of the largest game (10000)")
    parser.add_argument("--program", default="build/bin/hunch-sim", help="(build/bin/hunch-sim)")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rows = [make_row(options, game) for game in list_games(options.secrets)]
    if not rows:
        parser.error("no game has so few secrets")
    writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


if __name__ == "__main__":
    main()
