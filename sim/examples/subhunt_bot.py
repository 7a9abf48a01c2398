#!/usr/bin/env python3
"""A Submarine Hunter bot. It sweeps the board, fires again where it hit, and runs when hit.

`hunch-sim tune` can set its two parameters, which are chances from 0 to 1."""
import random
import sys

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def beside(cell: int, size: int, rng: random.Random) -> list[int]:
    """The cells next to `cell`, in a random order."""
    around = [(cell % size + dx, cell // size + dy) for dx, dy in STEPS.values()]
    cells = [y * size + x for x, y in around if 0 <= x < size and 0 <= y < size]
    return rng.sample(cells, len(cells))


targets: list[int] = []
target = 0
running = False
for line in sys.stdin:
    word, *rest = line.split()
    keys = dict(pair.split("=", 1) for pair in rest if "=" in pair)
    if word in ("HELLO", "OVER"):
        print("NEW", flush=True)
        continue
    if word == "START":
        size, rng, targets = int(keys["size"]), random.Random(int(keys["seed"])), []
        run_on = float(keys.get("param_run_on", 0))  # of one more step, once it has stepped
        search_near = float(keys.get("param_search_near", 0))  # of a look beside a foe that fled
        running = False
    elif word != "TURN":  # BYE or ERROR
        break

    if keys.get("you") == "hit":
        fled = keys["foe"] == "moved" and rng.random() < search_near
        targets += beside(target, size, rng) if fled else [target]
    running = keys["foe"].startswith("hit") or (running and rng.random() < run_on)
    if running:
        x, y = map(int, keys["at"].split(","))
        ways = [way for way, (dx, dy) in STEPS.items() if 0 <= x + dx < size and 0 <= y + dy < size]
        print("MOVE", rng.choice(ways), flush=True)
    else:
        targets = targets or rng.sample(range(size * size), size * size)
        target = targets.pop()
        print("FIRE", target % size, target // size, flush=True)
