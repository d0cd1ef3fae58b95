"""Opens saved results."""

import os
from pathlib import Path

import msgspec

from queensbench.jobs.saving import saved_text
from queensbench.judging.summing_up import sum_up
from queensbench.results import journal as journals
from queensbench.results.records import Results
from solvers.errors import InputError


def load_results(path: str | os.PathLike[str]) -> Results:
    """Read a file written by `--save`, or the output of `--format json`."""
    text, source = saved_text(Path(path)), os.fspath(path)
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        document = None
    if isinstance(document, dict) and "runs" in document:
        journals.require_known_version(document, source)
        try:
            return _consistent(msgspec.convert(document, Results), source)
        except msgspec.ValidationError as error:
            raise InputError(f"{source} is damaged: {error}") from None
    journal, _ = journals.parse(text, source)
    if not journal.plans:
        raise InputError(f"{source} holds no results")
    return sum_up(journal)


def _consistent(results: Results, source: str) -> Results:
    problems, solvers = {p.id for p in results.problems}, {s.name for s in results.solvers}
    for run in results.runs:
        if run.problem not in problems or run.solver not in solvers:
            raise InputError(f"{source} is damaged: it does not list {run.solver} on {run.problem}")
    return results
