"""How one attempt ended, and what it cost. Its boards travel separately."""

from dataclasses import dataclass, field
from typing import Literal

Ending = Literal["error", "timeout", "memory", "unsupported"]


@dataclass
class Outcome:
    ending: Ending | None = None  # None if the solver returned by itself
    message: str | None = None
    exhausted: bool = False
    count: int | None = None  # a count given instead of boards
    stated_total: int | None = None  # a count given beside boards
    seconds: float | None = None
    build_seconds: float | None = None
    memory_mb: float | None = None
    counters: dict[str, int] = field(default_factory=dict)
    statistics: dict[str, float] = field(default_factory=dict)
    reading: str | None = None
    symptoms: set[str] = field(default_factory=set)

    def cut_short(self, ending: Ending, message: str) -> None:
        self.ending, self.message = ending, message
        self.exhausted, self.count, self.seconds, self.build_seconds = False, None, None, None
