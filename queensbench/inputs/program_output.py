"""Reads a program's answer at each size, using what the other sizes showed of its habits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from queensbench.inputs.listing.inference import Ambiguous, Habits
from queensbench.inputs.listing.options import ReadingOptions
from queensbench.inputs.listing.reader import Listing, answer_with_count
from queensbench.inputs.returned_values import RETURNED_SUFFIX
from queensbench.results.offer import Offer
from queensbench.results.outcome import Outcome
from solvers.errors import InputError

UNREADABLE, AMBIGUOUS = "unreadable", "ambiguous"


class ProgramReader:
    def __init__(self, options: ReadingOptions) -> None:
        self.options = options
        self.habits = Habits()

    def read_printed(self, path: Path, n: int, goal: str, outcome: Outcome) -> Iterator[Offer]:
        with _reporting_failure(outcome):
            yield from self._answer(self._listing(path, "printed", n, goal), outcome)

    def read_call(self, printed: Path, n: int, goal: str, outcome: Outcome) -> Iterator[Offer]:
        """If it returned boards, what it printed is only chatter. Otherwise boards may be there."""
        returned = printed.with_name(printed.name + RETURNED_SUFFIX)
        with returned.open(encoding="utf-8") as file:
            value = file.read(40)
        count = int(value) if value.isascii() and value.isdigit() else None
        with _reporting_failure(outcome):
            if count is None and value not in ("None", "True", "False"):
                yield from self._answer(self._listing(returned, "returned", n, goal), outcome)
                return
            listing = self._listing(printed, "printed", n, goal, counted=count is not None)
            if listing.has_boards:
                yield from listing.answer(outcome)
                listing.weigh_total(count, outcome)
            elif count:
                answer_with_count(count, goal, self.habits, outcome)
            elif value == "True" and listing.total is None:
                raise InputError("it returned True, which is neither a board nor a count")
            elif count == 0 or (value == "False" and listing.total is None):
                outcome.exhausted, outcome.reading = True, "no solution"
            else:
                yield from self._answer(listing, outcome)

    def _listing(self, path: Path, how: str, n: int, goal: str, counted: bool = False) -> Listing:
        source = f"what it {how}"
        return Listing(path, source, n, goal, self.options, self.habits, wants_total=not counted)

    def _answer(self, listing: Listing, outcome: Outcome) -> Iterator[Offer]:
        # Once its habits are known, text with no board is "no solution" in whatever language.
        if not (listing.is_readable or listing.is_blank or self.habits.known):
            raise InputError(listing.why_unreadable())
        return listing.answer(outcome)


@contextmanager
def _reporting_failure(outcome: Outcome) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        outcome.symptoms.add(AMBIGUOUS if isinstance(error, Ambiguous) else UNREADABLE)
        outcome.cut_short("error", f"Its answer cannot be read: {error}.")
