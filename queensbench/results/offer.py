"""A board as a solver offered it, before anything has checked it."""

from typing import NamedTuple


class Offer(NamedTuple):
    """Has a `board` if there is one queen a row, else its `squares`, or else just a `flaw`."""

    board: tuple[int, ...] | None = None
    line: int | None = None  # where a listing has it
    squares: tuple[tuple[int, int], ...] | None = None
    flaw: str | None = None
