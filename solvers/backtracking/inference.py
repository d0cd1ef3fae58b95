"""What a placement rules out in the rows that are still open."""

from collections import deque
from collections.abc import Sequence

from solvers.backtracking.bits import attacked, members

Domains = list[int]  # for each row, the bit set of columns still possible


class Inference:
    """Forward checking: strike out the squares that the new queen attacks."""

    def __init__(self) -> None:
        self.checks = 0

    def propagate(self, domains: Domains, row: int, column: int, open_rows: Sequence[int]) -> bool:
        """Narrow the open rows' domains in place. False means that one has become empty."""
        for other in open_rows:
            self.checks += domains[other].bit_count()
            domains[other] &= ~attacked(column, abs(other - row))
            if not domains[other]:
                return False
        return True


class ArcConsistency(Inference):
    """AC-3: also strike out each square that would leave some other row with no column."""

    def propagate(self, domains: Domains, row: int, column: int, open_rows: Sequence[int]) -> bool:
        if not super().propagate(domains, row, column, open_rows):
            return False
        changed = deque(open_rows)
        while changed:
            support = changed.popleft()
            if domains[support].bit_count() > 3:
                continue  # a queen attacks at most three squares of a row, so one is always left
            columns = members(domains[support])
            for other in open_rows:
                if other != support and self._revise(domains, other, support, columns):
                    if not domains[other]:
                        return False
                    if other not in changed:
                        changed.append(other)
        return True

    def _revise(self, domains: Domains, row: int, support: int, columns: list[int]) -> bool:
        """Drop the squares of `row` that every column left to `support` attacks."""
        unsupported = domains[row]
        for column in columns:
            self.checks += unsupported.bit_count()
            unsupported &= attacked(column, abs(row - support))
        domains[row] ^= unsupported
        return bool(unsupported)
