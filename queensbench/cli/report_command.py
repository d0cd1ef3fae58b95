"""`queensbench report FILE... -o DIR`: saved results to a report, with no solver run again."""

from queensbench.cli import flags
from queensbench.cli.main import AGREED, say
from queensbench.jobs.presenting import comparable_parts, write_report


def run(arguments: list[str]) -> int:
    parser = flags.parser_for("report")
    parser.add_argument("files", nargs="+", metavar="FILE", help="from --save or --format json")
    parser.add_argument("-o", "--output", default="report", metavar="DIR", help="default: report")
    given = parser.parse_args(arguments)
    parts = comparable_parts(given.files)
    for part in parts[1:]:
        say(f"warning: {part.source}{part.apart_because}, so it has a part of its own")
    print(f"Wrote {write_report(parts, given.output)}")
    for part in parts:
        if part.results.verdict != "agree":
            say(f"warning: the verdict on {part.source} is {part.results.verdict}")
    return AGREED
