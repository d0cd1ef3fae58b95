"""Joins results that may be compared, and keeps apart those that may not."""

from dataclasses import asdict

from queensbench.judging.agreement import Panel
from queensbench.judging.summing_up import conclude
from queensbench.results.records import ProblemResult, Results


def difference(a: Results, b: Results) -> str | None:
    """Why the two may not share a table, or None if they may."""
    if a.environment.machine != b.environment.machine:
        return f"comes from another machine ({', '.join(b.environment.machine.values())})"
    for key, value in asdict(b.settings).items():
        if value != getattr(a.settings, key):
            return f"has a different {key} ({value}, not {getattr(a.settings, key)})"
    for package, version in b.environment.versions.items():
        if a.environment.versions.get(package, version) != version:
            return f"used another version of {package} ({version})"
    squares = {p.id: (p.n, p.fixed, p.blocked) for p in a.problems}
    for p in b.problems:
        if squares.get(p.id) not in (None, (p.n, p.fixed, p.blocked)):
            return f"means another board by {p.id}"
    solvers = {solver.name: solver for solver in a.solvers}
    for solver in b.solvers:
        if solvers.get(solver.name, solver) != solver:
            return f"means another program by {solver.name}"
    cells = {(run.solver, run.problem) for run in a.runs}
    for run in b.runs:
        if (run.solver, run.problem) in cells:
            return f"measures {run.solver} on {run.problem} a second time"
    return None


def merged(a: Results, b: Results) -> Results:
    """Problems that both have are judged again, with the runs of both."""
    both = Results(
        settings=a.settings,
        environment=a.environment,
        solvers=list({solver.name: solver for solver in a.solvers + b.solvers}.values()),
        commands=a.commands + b.commands,
        runs=a.runs + b.runs,
        findings=a.findings + b.findings,
        interrupted=a.interrupted or b.interrupted,
    )
    built_in = [solver.name for solver in both.solvers if solver.kind == "built-in"]
    known = {(finding.solver, finding.problem, finding.kind) for finding in both.findings}
    problems = {problem.id: problem for problem in a.problems}
    for problem in b.problems:
        if problem.id in problems:
            runs = [run for run in both.runs if run.problem == problem.id]
            problem, findings = Panel(problem, runs, a.settings, built_in).judge()
            both.findings += [f for f in findings if (f.solver, f.problem, f.kind) not in known]
        problems[problem.id] = problem
    both.problems = sorted(problems.values(), key=ProblemResult.order)
    return conclude(both)
