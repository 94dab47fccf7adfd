"""A testing tool as ICPC contests hand them out. A case is `A B SUM`."""

import argparse
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("-f", required=True)
parser.add_argument("command", nargs="+")
arguments = parser.parse_args()
a, b, total = Path(arguments.f).read_text("utf-8").split()

pipe = subprocess.PIPE
solution = subprocess.Popen(arguments.command, stdin=pipe, stdout=pipe, text=True)
assert solution.stdin and solution.stdout
print(a, b, file=solution.stdin, flush=True)
answer = solution.stdout.readline().strip()
solution.wait()
sys.exit(None if answer == total else "not the sum")
