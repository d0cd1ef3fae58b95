"""`queensbench count N`: the number alone on stdout."""

import sys

from queensbench.cli import flags
from queensbench.cli.main import AGREED
from queensbench.jobs.counting import count


def run(arguments: list[str]) -> int:
    parser = flags.parser_for("count")
    flags.add_one_problem(parser)
    add = parser.add_argument
    add("--unique", action="store_true", help="count symmetry classes")
    add("--threads", type=int, metavar="K", help="default: all cores")
    add("--checkpoint", metavar="FILE", help="keep the progress here, and resume from it")
    add("--scheduler", metavar="ADDRESS", help="count on this Dask cluster")
    flags.add_format(parser)
    given = parser.parse_args(arguments)

    problem = flags.one_problem(given)
    names = ("unique", "threads", "checkpoint", "scheduler", "timeout")
    options = {name: getattr(given, name) for name in names}
    if sys.stderr.isatty():
        from queensbench.cli.count_progress import CountProgress

        with CountProgress() as progress:
            total = count(problem, progress=progress, **options)
    else:
        total = count(problem, **options)

    if given.format == "table":
        print(total)
    elif given.format == "json":
        import json

        print(json.dumps({"version": 1, "n": problem.n, "unique": given.unique, "count": total}))
    else:
        from queensbench.reporting.tables import Table

        print(Table(["n", "count"], [[str(problem.n), str(total)]], ()).formatted(given.format))
    return AGREED
