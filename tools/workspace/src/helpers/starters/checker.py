"""Says whether an output is right. As it stands, it wants the expected answer's words."""

import sys
from pathlib import Path


def fault(given: list[str], output: list[str], answer: list[str]) -> "str | None":
    """What is wrong with the output, if anything. Each file comes as its words."""
    # Put the statement's conditions in place of this one.
    if output != answer:
        return "the output is not the expected answer"
    return None


sys.exit(fault(*(Path(file).read_text("utf-8", "replace").split() for file in sys.argv[1:4])))
