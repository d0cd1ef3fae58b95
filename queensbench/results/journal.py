"""Saved results: one JSON object a line, appended and synced as each run ends."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from queensbench.results.records import (
    Environment,
    Finding,
    ProblemResult,
    RunResult,
    Settings,
    SolverInfo,
)
from solvers.errors import InputError

FORMAT = "queensbench-results"
VERSION = 1


@dataclass(kw_only=True)
class Plan:
    """Opens the file, and each resumption."""

    settings: Settings
    environment: Environment
    command: str
    solvers: list[SolverInfo]
    problems: list[ProblemResult]


class Line(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: str | None = None
    version: int | None = None
    plan: Plan | None = None
    run: RunResult | None = None  # with the findings that its own boards gave
    judged: ProblemResult | None = None  # with the findings from setting runs side by side
    findings: list[Finding] = []


@dataclass
class Journal:
    """What has been recorded so far. With a `path`, each addition also goes to disk."""

    path: Path | None = None
    plans: list[Plan] = field(default_factory=list)
    runs: dict[str, dict[str, tuple[RunResult, list[Finding]]]] = field(default_factory=dict)
    judged: dict[str, tuple[ProblemResult, list[Finding]]] = field(default_factory=dict)

    @property
    def solvers(self) -> dict[str, SolverInfo]:
        """Those of every plan, by name."""
        return {solver.name: solver for plan in self.plans for solver in plan.solvers}

    @property
    def problems(self) -> list[ProblemResult]:
        """Those of every plan, each once and in order."""
        planned = {problem.id: problem for plan in self.plans for problem in plan.problems}
        return sorted(planned.values(), key=ProblemResult.order)

    def add(self, line: Line) -> None:
        self._remember(line)
        if self.path is None:
            return
        if line.plan:
            line.format, line.version = FORMAT, VERSION
        try:
            with self.path.open("ab") as file:
                file.write(msgspec.json.encode(line) + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None

    def _remember(self, line: Line) -> None:
        if line.plan:
            self.plans.append(line.plan)
        if line.run:
            self.runs.setdefault(line.run.problem, {})[line.run.solver] = line.run, line.findings
            self.judged.pop(line.run.problem, None)
        if line.judged:
            self.judged[line.judged.id] = line.judged, line.findings


def require_known_version(document: object, source: str) -> None:
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{source} has format version {version}; this queensbench reads up to {VERSION}"
        )


def parse(text: str, source: str) -> tuple[Journal, int]:
    """The journal, and how many characters of the text are whole lines of it."""
    journal, intact = Journal(), 0
    lines = text.split("\n")
    last = max((number for number, raw in enumerate(lines, 1) if raw.strip()), default=0)
    for number, raw in enumerate(lines[:last], 1):
        if raw.strip():
            try:
                document = msgspec.json.decode(raw)
                require_known_version(document, source)
                line = msgspec.convert(document, Line)
            except (msgspec.DecodeError, RecursionError) as error:
                opening = f'{{"format":"{FORMAT}"'
                ours = journal.plans or opening.startswith(raw[: len(opening)])
                if not ours:
                    break
                if number == last and not isinstance(error, msgspec.ValidationError):
                    return journal, intact  # torn by a crash; that run is simply done again
                raise InputError(f"{source}, line {number} is damaged: {error}") from None
            if not journal.plans and not (line.format == FORMAT and line.plan):
                break
            journal._remember(line)
        intact += len(raw) + 1
    if last and not journal.plans:
        raise InputError(f"{source} is not a queensbench results file")
    return journal, min(intact, len(text))
