"""Which row to fill next, and in which order to try its columns."""

from collections.abc import Callable, Sequence

from solvers.backtracking.bits import attacked, members
from solvers.backtracking.inference import Domains

SelectRow = Callable[[Domains, Sequence[int]], int]
OrderColumns = Callable[[Domains, int, Sequence[int]], Sequence[int]]


def first_open_row(domains: Domains, open_rows: Sequence[int]) -> int:
    return open_rows[0]


def minimum_remaining_values(domains: Domains, open_rows: Sequence[int]) -> int:
    """The row with the fewest columns left; a tie goes to the row listed first."""
    return min(open_rows, key=lambda row: domains[row].bit_count())


def lowest_first(domains: Domains, row: int, open_rows: Sequence[int]) -> list[int]:
    return members(domains[row])


def least_constraining_value(domains: Domains, row: int, open_rows: Sequence[int]) -> list[int]:
    """First the column that strikes the fewest squares from the open rows."""

    def struck(column: int) -> int:
        return sum((domains[r] & attacked(column, abs(r - row))).bit_count() for r in open_rows)

    return sorted(members(domains[row]), key=struck)
