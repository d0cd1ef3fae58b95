"""`queensbench`, with no command: compare solvers."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from queensbench.cli import flags
from queensbench.cli.contest_output import own_solvers, run_with_progress, show
from queensbench.cli.main import COMMANDS, say
from queensbench.inputs.contestants import SolverLike
from queensbench.jobs import contest, saving
from queensbench.jobs.comparing import compare
from queensbench.results.records import METRICS
from queensbench.version import __version__
from solvers.registry import DEFAULT_SOLVERS


def parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:8}{job}" for name, job in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="queensbench",
        usage="%(prog)s [COMMAND] [options]",
        description="With no command: run N-Queens solvers, check that they agree, and time them."
        f"\n\ncommands, each with its own --help:\n{commands}",
        epilog="exit codes: 0 agree, 1 disagree, 2 bad usage, 3 inconclusive, 130 interrupted",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"queensbench {__version__}")
    add(
        "--solvers",
        action="append",
        metavar="A,B",
        help="names, patterns (dfs*), all, name[key=value] or FILE.py:NAME; default: "
        + ",".join(DEFAULT_SOLVERS),
    )
    flags.add_contest(parser, "4..10")
    add("--repeat", type=int, metavar="K", help="samples of each run; default: 3")
    add("--metric", choices=METRICS, default="time", help="what the table shows; default: time")
    add("--save", metavar="FILE", help="append each result to this new file as it comes")
    add("--resume", action="store_true", help="go on from the --save file")
    add("--report", metavar="DIR", help="also write a report into this folder")
    return parser


def _usual_solvers(given: argparse.Namespace) -> Sequence[SolverLike]:
    """Those that the user's own are added to."""
    earlier = saving.earlier_journal(Path(given.save), given.resume) if given.save else None
    if earlier and earlier.plans:
        return saving.planned_solvers(earlier, built_in_only=True)
    return DEFAULT_SOLVERS


def run(arguments: list[str]) -> int:
    given = parser().parse_args(arguments)
    contest.command_line = arguments
    own = own_solvers(given)
    solvers = [*(given.solvers or _usual_solvers(given)), *own] if given.solvers or own else None
    if given.report is not None:
        from queensbench.reporting.folder import require_writable

        require_writable(given.report)  # before the run, so that a refusal costs nothing
    results, code = run_with_progress(
        lambda progress: compare(
            solvers=solvers,
            repeat=given.repeat,
            save=given.save,
            resume=given.resume,
            progress=progress,
            **flags.contest_options(given),
        )
    )
    show(results, given.format, given.metric)
    if given.report is not None:
        from queensbench.jobs.presenting import report

        say(f"Wrote {report(results, given.report)}")
    return code
