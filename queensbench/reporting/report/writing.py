"""Assembles the sections, and renders every file of a report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from queensbench.reporting import escaping
from queensbench.reporting.comparison import GOAL_NAMES
from queensbench.reporting.exports import export, samples_csv
from queensbench.reporting.figures.style import Palette, render
from queensbench.reporting.parts import Part
from queensbench.reporting.rendering import template
from queensbench.reporting.report import measurements, observations, setting
from queensbench.reporting.report.blocks import Block, Bullets, Heading, Picture, Tabular, Text
from queensbench.reporting.study import Study
from queensbench.results.records import Results

TITLE = "N-Queens: a comparison of solvers"


def _sections(results: Results) -> Iterator[Block]:
    study = Study(results)
    yield from setting.verdict(results)
    yield from setting.problem(results)
    yield from setting.solvers(results)
    for section in (
        measurements.time,
        measurements.instances,
        measurements.seeded,
        measurements.effort,
        measurements.memory,
        measurements.model_building,
        observations.findings,
    ):
        yield from section(study)
    yield from setting.reproduction(results)


def _blocks(parts: list[Part]) -> Iterator[Block]:
    if len(parts) == 1:
        yield from _sections(parts[0].results)
        return
    yield Text(
        "These results cannot be compared with each other, so each has a part of its own. "
        "No table, figure or finding mixes them.",
        "warning",
    )
    yield Bullets(
        [
            (
                f"Part {number}",
                f"{part.source}{part.apart_because}. Verdict: {part.results.verdict}.",
            )
            for number, part in enumerate(parts, 1)
        ]
    )
    for number, part in enumerate(parts, 1):
        yield Heading(f"Part {number}: {GOAL_NAMES[part.results.settings.goal]}, {part.source}")
        for block in _sections(part.results):
            if isinstance(block, Heading):
                block = replace(block, level=block.level + 1)
            elif isinstance(block, Tabular | Picture):
                block = replace(block, name=f"part{number}-{block.name}")
            yield block


def report_files(parts: list[Part]) -> dict[str, bytes]:
    blocks = list(_blocks(parts))
    palette = Palette(solver for part in parts for solver in Study(part.results).solvers)
    texts = {"results.csv": "\ufeff" + samples_csv([(p.source, p.results) for p in parts])}
    files: dict[str, bytes] = {}
    numbers: Counter[str] = Counter()
    for block in blocks:
        if isinstance(block, Tabular | Picture):
            numbers[block.kind] += 1
            block.number = numbers[block.kind]
        if isinstance(block, Picture):
            block.files = render(block.draw, palette)
            files |= {f"figures/{block.name}.{form}": data for form, data in block.files.items()}
        elif isinstance(block, Tabular):
            whole, stem = block.whole or block.panels[0], f"tables/{block.name}"
            latex = "\n\n".join(panel.latex() for panel in block.panels)
            texts[f"{stem}.tex"] = escaping.self_contained_latex(latex) + "\n"
            texts[f"{stem}.md"] = "\n\n".join(panel.markdown() for panel in block.panels) + "\n"
            texts[f"{stem}.csv"] = "\ufeff" + whole.csv()  # the mark makes Excel read UTF-8
    for number, part in enumerate(parts, 1):
        texts[f"data/part{number}.json"] = export(part.results, "json") + "\n"
    for name in ("report.html", "report.md", "report.tex"):
        texts[name] = template(name).render(title=TITLE, blocks=blocks)
    return files | {name: text.encode("utf-8", "replace") for name, text in texts.items()}
