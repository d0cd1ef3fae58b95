"""Min-conflicts: start greedily, then move attacked queens to their least attacked squares."""

import random
from array import array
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
        columns, rising, falling = (
            np.bincount(line, minlength=2 * n).astype(np.int32)
            for line in (board, board + rows, board - rows + n)
        )
        # The sum of the rows on each line names its queen, where it holds just one.
        row_sums = [
            np.bincount(line, rows, 2 * n).astype(np.int64)
            for line in (board, board + rows, board - rows + n)
        ]

        def add(row: int, queens: int) -> list[int]:
            """Also returns the lone queens that she joins, who were not attacked before."""
            column, joined = int(board[row]), []
            lines = column, column + row, column - row + n
            for counts, sums, line in zip((columns, rising, falling), row_sums, lines, strict=True):
                joined += [int(sums[line])] * int(counts[line] == 1)
                counts[line] += queens
                sums[line] += queens * row
            return joined

        suspects, steps = rows, 0
        while True:
            at = board[suspects]
            in_line = columns[at] + rising[at + suspects] + falling[at - suspects + n]
            attacked = suspects[in_line > 3]  # each queen is on her own three lines
            if not attacked.size or steps == self.steps:
                return (None if attacked.size else board.tolist()), steps
            row = int(attacked[rng.randrange(attacked.size)])
            add(row, -1)
            conflicts = columns[:n] + rising[row : row + n] + falling[n - row : 2 * n - row]
            if len(domains[row]) < n:
                conflicts = conflicts[domains[row]]
            least = np.flatnonzero(conflicts == conflicts.min())
            board[row] = domains[row][least[rng.randrange(least.size)]]
            suspects = np.array(sorted({*attacked.tolist(), *add(row, 1)}), dtype=np.int32)
            steps += 1


def _greedy_start(domains: list[Sequence[int]], rng: random.Random) -> Sequence[int]:
    """Give each row, the most restricted first, a free square if a few random tries find one."""
    n = len(domains)
    board = array("i", bytes(4 * n))
    taken, rising, falling = bytearray(n), bytearray(2 * n), bytearray(2 * n)

    def place(row: int, column: int) -> None:
        board[row] = column
        taken[column] = rising[column + row] = falling[column - row] = 1

    for row in sorted((r for r in range(n) if len(domains[r]) < n), key=lambda r: len(domains[r])):
        for _ in range(GREEDY_TRIES):
            column = rng.choice(domains[row])
            if not (taken[column] or rising[column + row] or falling[column - row]):
                break
        place(row, column)

    unused = array("i", (column for column in range(n) if not taken[column]))
    for row in (r for r in range(n) if len(domains[r]) == n):
        for _ in range(GREEDY_TRIES):
            index = int(rng.random() * len(unused))
            column = unused[index]
            if not (rising[column + row] or falling[column - row]):
                break
        place(row, column)
        unused[index] = unused[-1]
        unused.pop()
    return board
