"""Results arranged for analysis: as a series of sizes, or as a set of instances."""

from collections import Counter
from collections.abc import Iterable

from queensbench.reporting.comparison import solvers_that_ran
from queensbench.results.records import ProblemResult, Results, RunResult


class Study:
    def __init__(self, results: Results) -> None:
        self.results = results
        ran = solvers_that_ran(results)
        self.solvers = [solver.name for solver in ran]
        self.seeded = [s.name for s in ran if s.seeded and results.settings.goal == "first"]
        self._runs = {(run.solver, run.problem): run for run in results.runs}

        typed = [problem for problem in results.problems if problem.instance is None]
        if max(Counter(problem.n for problem in typed).values(), default=0) > 1:
            typed = [problem for problem in typed if problem.is_plain]
        self.sizes = sorted(typed, key=lambda problem: problem.n) if len(typed) > 1 else []
        in_series = {problem.id for problem in self.sizes}
        self.others = [problem for problem in results.problems if problem.id not in in_series]

    def run(self, solver: str, problem: ProblemResult) -> RunResult | None:
        return self._runs.get((solver, problem.id))

    def runs(self, solver: str, problems: Iterable[ProblemResult]) -> list[RunResult]:
        return [run for problem in problems if (run := self.run(solver, problem))]

    def measured(
        self, solver: str, problems: Iterable[ProblemResult], metric: str
    ) -> list[RunResult]:
        return [run for run in self.runs(solver, problems) if run.values(metric)]

    def having(self, metric: str, problems: list[ProblemResult]) -> list[str]:
        return [solver for solver in self.solvers if self.measured(solver, problems, metric)]

    def times(self, solver: str, problem: ProblemResult) -> list[float]:
        """Times fit for comparing. If some samples failed, the rest are the lucky ones."""
        run = self.run(solver, problem)
        return run.values("time") if run and run.successes == len(run.samples) else []
