"""Prints one small input, the same for the same seed. As it stands, a count and a list."""

import random
import sys

random.seed(int(sys.argv[1]))
count: int = random.randint(1, 8)
print(count)
print(*(random.randint(-10, 10) for _ in range(count)))
