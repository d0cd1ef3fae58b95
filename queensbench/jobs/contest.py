"""What `compare` and `check` share: settings, entrants and a session, with Ctrl-C handled."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from queensbench.inputs.problems import Named, as_text
from queensbench.jobs import options
from queensbench.judging.summing_up import sum_up
from queensbench.results.journal import Journal, Line, Plan
from queensbench.results.records import Results, Settings
from queensbench.running import environment
from queensbench.running.entrants import Entrant
from queensbench.running.processes import Guardian
from queensbench.running.session import Progress, Session
from solvers.errors import InputError


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying what had finished."""

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results


def checked_settings(**given: Any) -> Settings:
    settings = Settings(**given)
    options.one_of("goal", settings.goal)
    options.whole("repeat", settings.repeat, 1, options.MOST_REPEATS)
    options.valid_seed(settings.seed)
    settings.timeout = options.positive("timeout", settings.timeout, options.LONGEST_TIMEOUT)
    settings.memory = options.memory_limit(settings.memory)
    return settings


def hold(
    recruit: Callable[[Guardian], Iterator[Entrant]],
    problems: list[Named],
    settings: Settings,
    *,
    command: str,
    open_journal: Callable[[Plan], Journal] = lambda plan: Journal(),
    progress: Progress | None = None,
) -> Results:
    if not problems:
        raise InputError("no size or instance was given")
    with ExitStack() as stack:
        guardian = stack.enter_context(Guardian())
        entrants = []
        for entrant in recruit(guardian):
            stack.callback(entrant.runner.stop)
            entrants.append(entrant)
        plan = Plan(
            settings=settings,
            environment=environment.describe(),
            command=as_text(command),
            solvers=[entrant.info for entrant in entrants],
            problems=[record for record, _ in problems],
        )
        journal = open_journal(plan)
        journal.add(Line(plan=plan))
        try:
            Session(entrants, problems, settings, journal, guardian, progress).run()
        except KeyboardInterrupt:
            raise Interrupted(sum_up(journal)) from None
    return sum_up(journal)


def invocation(function: str, arguments: dict[str, object]) -> str:
    """The command line if there was one; otherwise the library call, as near as it can be told."""
    if command_line is not None:
        program = "python compare.py" if Path(sys.argv[0]).name == "compare.py" else "queensbench"
        return f"{program} {shlex.join(command_line)}".strip()
    spelt = {key: repr(value) for key, value in arguments.items()}
    given = (f"{key}={text}" for key, text in spelt.items() if text not in ("None", "()"))
    return f"queensbench.{function}({', '.join(given)})"


command_line: list[str] | None = None  # set by the command-line interface
