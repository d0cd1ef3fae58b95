"""The records of a comparison. Field names are the JSON keys, and are never changed or reused."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Square = tuple[int, int]
Status = Literal[
    "solved",
    "unsatisfiable",
    "wrong",
    "error",
    "timeout",
    "memory",
    "gave-up",
    "unsupported",
    "skipped",
]
Verdict = Literal["agree", "disagree", "inconclusive"]
Strength = Literal["sets", "counts", "boards"]
Kind = Literal[
    "invalid",
    "duplicate",
    "missing",
    "wrong-count",
    "false-unsatisfiable",
    "unstable",
    "crash",
    "conflict",
]

SETTLED = ("solved", "unsatisfiable")
COUNTERS = ("nodes", "tries", "backtracks", "checks", "steps")
METRICS = ("time", "memory", *COUNTERS)


@dataclass(kw_only=True)
class Sample:
    """One repeat. `seconds` is None if it was cut short, since a limit is not a time."""

    seed: int
    status: Status
    seconds: float | None = None
    build_seconds: float | None = None  # the part of `seconds` spent building a model
    memory_mb: float | None = None
    counters: dict[str, int] = field(default_factory=dict)
    statistics: dict[str, float] = field(default_factory=dict)  # an engine's own figures

    def measure(self, metric: str) -> float | None:
        named = {"time": self.seconds, "memory": self.memory_mb, "build": self.build_seconds}
        return named[metric] if metric in named else self.counters.get(metric)


@dataclass(kw_only=True)
class RunResult:
    """One solver on one problem."""

    solver: str
    problem: str
    n: int
    instance: str | None
    goal: str
    status: Status
    count: int | None = None  # only when exact
    solution: list[int] | None = None
    seconds: float | None = None
    memory_mb: float | None = None
    counters: dict[str, int | float] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    message: str | None = None  # why it was skipped, unsupported or cut short
    reading: str | None = None  # how a user's output was read
    claimed: int | None = None  # how many solutions it said there are, rightly or not
    checked: int = 0  # how many different boards passed the checker
    digest: str | None = None  # identifies the set of boards, if it claimed to list them all
    symptoms: list[str] = field(default_factory=list)  # what diagnosis works from

    @property
    def is_settled(self) -> bool:
        return self.status in SETTLED

    def values(self, metric: str) -> list[float]:
        """The metric in each sample that settled the problem; nothing for a faulty run."""
        if not self.is_settled:
            return []
        measured = (s.measure(metric) for s in self.samples if s.status in SETTLED)
        return [value for value in measured if value is not None]

    def median(self, metric: str) -> float | None:
        values = self.values(metric)
        return statistics.median(values) if values else None

    @property
    def successes(self) -> int:
        return sum(sample.status in SETTLED for sample in self.samples)


@dataclass(kw_only=True)
class ProblemResult:
    id: str
    n: int
    instance: str | None = None
    fixed: list[Square] = field(default_factory=list)
    blocked: list[Square] = field(default_factory=list)
    verdict: Verdict = "inconclusive"
    strength: Strength | None = None
    basis: str = "no solver was run"  # what the verdict rests on
    satisfiable: bool | None = None  # this and `count` are None unless confirmed
    count: int | None = None
    expected: int | None = None  # what counts were judged against, if anything

    @property
    def is_plain(self) -> bool:
        return not self.fixed and not self.blocked

    def order(self) -> tuple[bool, int]:
        """A sort key: sizes from the smallest, then instance files as they came."""
        return self.instance is not None, 0 if self.instance else self.n


@dataclass(kw_only=True)
class Finding:
    solver: str | None  # None when nobody can be blamed
    problem: str
    n: int
    kind: Kind
    message: str
    witness: list[Square] | None = None  # the queens of a board that shows it
    marked: list[Square] = field(default_factory=list)  # those of them that break a rule


@dataclass(kw_only=True)
class Diagnosis:
    solver: str
    n: int  # the smallest size at which it fails
    cause: str | None = None  # None when the evidence supports none
    flag: str | None = None  # what to add to the command, if the program answers another question


@dataclass(kw_only=True)
class SolverInfo:
    name: str
    kind: Literal["built-in", "class", "function", "command", "listing"]
    method: str = ""
    seeded: bool = False
    fingerprint: str | None = None  # a built-in's full name, or a hash of a user's source


@dataclass(kw_only=True)
class Settings:
    goal: Literal["all", "count", "first"] = "all"
    repeat: int = 3
    seed: int = 0
    timeout: float = 30.0
    memory: float | None = None
    unique: bool = False


@dataclass(kw_only=True)
class Environment:
    machine: dict[str, str]
    versions: dict[str, str]
    started: str


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    if "disagree" in found:
        return "disagree"
    return "agree" if found == {"agree"} else "inconclusive"


@dataclass(kw_only=True, repr=False)
class Results:
    """Everything that a comparison or a check found."""

    version: int = 1
    verdict: Verdict = "inconclusive"
    problems: list[ProblemResult] = field(default_factory=list)
    runs: list[RunResult] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    diagnoses: list[Diagnosis] = field(default_factory=list)
    solvers: list[SolverInfo] = field(default_factory=list)
    settings: Settings
    environment: Environment
    commands: list[str] = field(default_factory=list)  # more than one if it was resumed
    interrupted: bool = False

    def __repr__(self) -> str:
        return f"<Results: {self.verdict}, {len(self.problems)} problems, {len(self.runs)} runs>"
