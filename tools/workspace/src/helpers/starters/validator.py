"""Says whether an input is legal: a failed `assert` rejects it. As it stands, a count and a list."""

import sys

lines: list[list[str]] = [line.split() for line in sys.stdin]

# Put the statement's guarantees in place of these. What input.shape says need not be repeated.
assert len(lines) == 2, "the input must have two lines"
assert lines[0] == [str(len(lines[1]))], "the first line must be the length of the list"
