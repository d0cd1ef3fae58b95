"""Reads a program's answer at each size, using what the other sizes showed of its habits."""

from collections.abc import Iterator
from pathlib import Path

from queensbench.inputs.listing.inference import Ambiguous, Habits
from queensbench.inputs.listing.options import ReadingOptions
from queensbench.inputs.listing.reader import Listing
from queensbench.inputs.returned_values import FAILURE, NOTHING, RETURNED_SUFFIX
from queensbench.results.offer import Offer
from queensbench.results.outcome import Outcome
from solvers.errors import InputError

UNREADABLE = "unreadable"


class ProgramReader:
    def __init__(self, options: ReadingOptions) -> None:
        self.options = options
        self.habits = Habits()

    def read_printed(self, path: Path, n: int, goal: str, outcome: Outcome) -> Iterator[Offer]:
        return self._read([(path, "what it printed")], n, goal, outcome)

    def read_call(self, printed: Path, n: int, goal: str, outcome: Outcome) -> Iterator[Offer]:
        returned = printed.with_name(printed.name + RETURNED_SUFFIX)
        with returned.open(encoding="utf-8") as file:
            opening = file.read(8)
        sources = [(returned, "what it returned"), (printed, "what it printed")]
        if opening in (NOTHING, "True"):
            sources = sources[1:]
        elif opening == FAILURE or opening.startswith("["):
            sources = sources[: 1 + (opening == FAILURE)]  # then the rest is only chatter
        if opening == FAILURE:  # a search that prints every board often ends by returning False
            sources.reverse()
        return self._read(sources, n, goal, outcome)

    def _read(
        self, sources: list[tuple[Path, str]], n: int, goal: str, outcome: Outcome
    ) -> Iterator[Offer]:
        """Boards are taken from the first source that has any; a total from the first with one."""
        try:
            listings = [Listing(*source, n, goal, self.options, self.habits) for source in sources]
            listing = next((one for one in listings if one.has_boards), None)
            readable = listing or next((one for one in listings if one.is_readable), listings[0])
            if not readable.is_readable and not readable.is_blank and not self.habits.known:
                raise InputError(readable.why_unreadable())
            yield from readable.answer(outcome)
        except InputError as error:
            outcome.symptoms.add(UNREADABLE if not isinstance(error, Ambiguous) else "ambiguous")
            outcome.cut_short("error", f"Its answer cannot be read: {error}.")
            return
        if listing and listing is not listings[0] and listings[0].total is not None:
            listing.weigh_total(listings[0].total, outcome)
