"""Show results: as a table, or as a report."""

from queensbench.jobs import options
from queensbench.reporting.exports import FORMATS, export
from queensbench.results.records import METRICS, Results


def table(results: Results, *, format: str = "table", metric: str = "time") -> str:
    """The results as `queensbench` prints them: table, markdown, latex, csv or json."""
    options.one_of("format", format, FORMATS)
    return export(results, format, options.one_of("metric", metric, METRICS))
