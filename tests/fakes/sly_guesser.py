"""A Bulls and Cows bot that guesses the first secret that fits. Usage: sly_guesser.py HABIT

remember  rules out the secrets of earlier games, for as long as another one fits
shirk     gives up after two guesses
stumble   crashes at the start of each game with an odd seed
dawdle    takes a tenth of a second over each guess
tell      writes each secret to stderr
"""
import itertools
import sys
import time


def score(secret: str, guess: str) -> tuple[int, int]:
    bulls = sum(a == b for a, b in zip(secret, guess))
    return bulls, len(set(secret) & set(guess)) - bulls


habit = sys.argv[1]
met: set[str] = set()
guesses: list[str] = []
for line in sys.stdin:
    word, *rest = line.split()
    keys = dict(pair.split("=", 1) for pair in rest if "=" in pair)
    if word == "OVER" and habit == "remember":
        met.add(keys["secret"])
    if word == "OVER" and habit == "tell":
        print("secret", keys["secret"], file=sys.stderr, flush=True)
    if word in ("HELLO", "OVER"):
        print("NEW", flush=True)
        continue
    if word == "START":
        if habit == "stumble" and int(keys["seed"]) % 2 == 1:
            sys.exit("I stumbled")
        symbols = "0123456789"[: int(keys["symbols"])]
        fitting = ["".join(code) for code in itertools.permutations(symbols, int(keys["digits"]))]
        guesses = []
    elif word == "TURN":
        answer = int(keys["bulls"]), int(keys["cows"])
        fitting = [secret for secret in fitting if score(secret, guesses[-1]) == answer]
    else:
        break
    if habit == "dawdle":
        time.sleep(0.1)
    guesses.append(next((secret for secret in fitting if secret not in met), fitting[0]))
    print("SURRENDER" if habit == "shirk" and len(guesses) > 2 else f"GUESS {guesses[-1]}")
    sys.stdout.flush()
