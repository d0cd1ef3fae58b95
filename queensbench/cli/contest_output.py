"""What `compare` and `check` share on the command line: users' solvers, progress and printing."""

import argparse
import contextlib
import shutil
import sys
from collections.abc import Callable, Iterator

from queensbench.cli.main import AGREED, DISAGREED, INCONCLUSIVE, INTERRUPTED, reader_left, say
from queensbench.inputs.contestants import Command, Labelled, SolverLike
from queensbench.jobs.contest import Interrupted
from queensbench.reporting import terminal
from queensbench.reporting.escaping import one_line
from queensbench.reporting.exports import export
from queensbench.results.records import Results
from queensbench.running.session import Progress
from solvers.errors import InputError

EXIT_CODES = {"agree": AGREED, "disagree": DISAGREED, "inconclusive": INCONCLUSIVE}


def own_solvers(given: argparse.Namespace) -> list[SolverLike]:
    found: list[SolverLike] = []
    for flag, value in given.own:
        if flag != "--name":
            found.append(Command(value) if flag == "--command" else value)
        elif not found or isinstance(found[-1], Labelled) or not value.strip():
            raise InputError("--name needs some text, and must follow a --command or --solver")
        else:
            found[-1] = Labelled(value, found[-1])
    return found


def run_with_progress(job: Callable[[Progress | None], Results]) -> tuple[Results, int]:
    try:
        with _progress_bar() as progress:
            results = job(progress)
    except Interrupted as interruption:
        return interruption.results, INTERRUPTED
    return results, EXIT_CODES[results.verdict]


@contextlib.contextmanager
def _progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TextColumn("{task.description}", markup=False),
    )
    # Redrawn only between runs, so that drawing never competes with the clock.
    with rich.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task("")
        yield lambda done, total, now: bar.update(
            task, completed=done, total=total, description=one_line(now), refresh=True
        )


def show(results: Results, style: str, metric: str = "time", text: str | None = None) -> None:
    width = max(80, shutil.get_terminal_size().columns) if sys.stdout.isatty() else 110
    try:
        print(text or export(results, style, metric, width), flush=True)
    except OSError as error:
        if not reader_left(error):  # which must not turn a disagreement into exit 0
            raise
    if style == "csv" and results.verdict != "agree":
        say("\n\n".join(terminal.closing(results)))
