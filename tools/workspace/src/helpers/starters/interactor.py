"""Plays the judge's side. As it stands, the game is to guess a number, and a case is `LIMIT SECRET`."""

import os
import sys
from pathlib import Path

QUERIES = 30


def play(limit: int, secret: int) -> "str | None":
    """What the solution did wrong, if anything."""
    print(limit, flush=True)
    for asked, line in enumerate(sys.stdin):
        mark, _, guess = line.strip().partition(" ")
        if mark not in ("?", "!") or not guess.removeprefix("-").isdecimal():
            break
        if mark == "!" and int(guess) != secret:
            return "not the number"
        if mark == "!":
            os.close(sys.stdout.fileno())  # The solution may be waiting for our end.
            return "output after the answer" if sys.stdin.read().strip() else None
        if asked == QUERIES:
            return "one query too many"
        print("<" if secret < int(guess) else ">=", flush=True)
    return "expected `? NUMBER` or `! NUMBER`"


sys.exit(play(*map(int, Path(sys.argv[1]).read_text("utf-8").split())))
