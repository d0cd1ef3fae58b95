"""Min-conflicts: start greedily, then move attacked queens to their least attacked squares."""

import random
from array import array
from collections import deque
from collections.abc import Sequence

import numpy as np

from solvers.local.base import LocalSearch

GREEDY_TRIES = 64  # random unused columns to try in a row before accepting a conflict


class MinConflicts(LocalSearch):
    def attempt(
        self, domains: list[Sequence[int]], rng: random.Random
    ) -> tuple[Sequence[int] | None, int]:
        # A step looks at every square of a row. NumPy makes that bearable at n = 1,000,000,
        # where the greedy start leaves only some tens of queens to repair.
        n = len(domains)
        rows = np.arange(n, dtype=np.int32)
        board = np.array(_greedy_start(domains, rng), dtype=np.int32)
        lines = np.stack([board, board + rows, board - rows + n])  # the three that each queen is on
        columns, rising, falling = counts = np.array(
            [np.bincount(line, minlength=2 * n) for line in lines], dtype=np.int32
        )
        kinds, suspects, steps = np.arange(3), rows, 0
        while True:
            in_line = counts[kinds[:, None], lines[:, suspects]].sum(axis=0)
            attacked = suspects[in_line > 3]  # she counts herself three times
            if not attacked.size or steps == self.steps:
                return (None if attacked.size else lines[0].tolist()), steps
            row = int(attacked[rng.randrange(attacked.size)])
            counts[kinds, lines[:, row]] -= 1
            conflicts = columns[:n] + rising[row : row + n] + falling[n - row : 2 * n - row]
            if len(domains[row]) < n:
                conflicts = conflicts[domains[row]]
            least = np.flatnonzero(conflicts == conflicts.min())
            column = domains[row][least[rng.randrange(least.size)]]
            lines[:, row] = column, column + row, column - row + n
            counts[kinds, lines[:, row]] += 1
            # Only those attacked before, and those on her new lines, can be attacked now.
            shared = [line for kind, line in enumerate(lines) if counts[kind, line[row]] > 1]
            joined = [np.flatnonzero(line == line[row]) for line in shared]
            suspects = np.unique(np.concatenate([attacked, *joined]))
            steps += 1


def _greedy_start(domains: list[Sequence[int]], rng: random.Random) -> Sequence[int]:
    """Give each row, the most restricted first, a free square if a few random tries find one."""
    n = len(domains)
    board = array("i", bytes(4 * n))
    taken, rising, falling = bytearray(n), bytearray(2 * n), bytearray(2 * n)

    for row in sorted((r for r in range(n) if len(domains[r]) < n), key=lambda r: len(domains[r])):
        for _ in range(GREEDY_TRIES):
            column = rng.choice(domains[row])
            if not (taken[column] or rising[column + row] or falling[column - row]):
                break
        board[row] = column
        taken[column] = rising[column + row] = falling[column - row] = 1

    # Shuffled once and then cycled through: picking at random would miss the cache every time.
    free = np.flatnonzero(np.frombuffer(taken, dtype=np.uint8) == 0)
    unused = deque(np.random.default_rng(rng.getrandbits(64)).permutation(free).tolist())
    for row in (r for r in range(n) if len(domains[r]) == n):
        for _ in range(GREEDY_TRIES):
            if not (rising[unused[0] + row] or falling[unused[0] - row]):
                break
            unused.rotate(-1)
        board[row] = column = unused.popleft()
        rising[column + row] = falling[column - row] = 1
    return board
