"""Show results: as a table, or as a report."""

import os
from collections.abc import Iterable
from pathlib import Path

from queensbench.inputs.problems import as_text
from queensbench.jobs import merging, options
from queensbench.jobs.loading import load_results
from queensbench.reporting import folder
from queensbench.reporting.exports import FORMATS, export
from queensbench.reporting.parts import Part
from queensbench.results.records import METRICS, Results
from solvers.errors import InputError

Source = Results | str | os.PathLike[str]


def table(results: Results, *, format: str = "table", metric: str = "time") -> str:
    """The results as `queensbench` prints them: table, markdown, latex, csv or json."""
    options.one_of("format", format, FORMATS)
    return export(results, format, options.one_of("metric", metric, METRICS))


def report(results: Source | Iterable[Source], directory: str | os.PathLike[str]) -> Path:
    """Write a report on results or saved files, and return the path of its HTML page."""
    return write_report(comparable_parts(results), directory)


def write_report(parts: list[Part], directory: str | os.PathLike[str]) -> Path:
    folder.require_writable(directory)
    from queensbench.reporting.report.writing import report_files  # matplotlib is slow to import

    folder.write_files(directory, report_files(parts))
    return Path(directory) / "report.html"


def comparable_parts(given: Source | Iterable[Source]) -> list[Part]:
    sources = [given] if isinstance(given, Results | str | os.PathLike) else list(given)
    if not sources:
        raise InputError("no results were given")
    parts: list[Part] = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, Results):
            name, results = f"run {number}", source
        else:
            name, results = as_text(os.fspath(source)), load_results(source)
        home = next((p for p in parts if not merging.difference(p.results, results)), None)
        if home:
            home.source, home.results = (
                f"{home.source}, {name}",
                merging.merged(home.results, results),
            )
        else:
            reason = merging.difference(parts[0].results, results) if parts else None
            parts.append(Part(name, results, f" {reason}" if reason else ""))
    return parts
