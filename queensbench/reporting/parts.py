"""A report has one part for each set of results that may be compared with each other."""

from dataclasses import dataclass

from queensbench.results.records import Results


@dataclass
class Part:
    source: str
    results: Results
    apart_because: str = ""  # how it differs from the first part
