"""Holds a number. The input gives it, and a word to pass on to the solution."""

import sys


def main(right: int, wrong: int) -> int:
    with open(sys.argv[1], encoding="utf-8") as case:
        word, secret = case.read().split()
    print(word, flush=True)
    for line in sys.stdin:
        mark, guess = line.split()
        if word == "raise":
            raise ValueError("a bug of the interactor's")
        if mark == "!" and guess == secret:
            return right
        if mark == "!":
            break
        print("=" if guess == secret else "no", flush=True)
    print("not the number", file=sys.stderr)
    return wrong


sys.exit(main(42, 43) if sys.argv[-1].endswith("/") else main(0, 1))
