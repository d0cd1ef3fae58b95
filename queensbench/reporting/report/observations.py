"""The section of findings computed from the samples. The argument is the student's to write."""

from collections import defaultdict
from collections.abc import Iterator

from queensbench.reporting import analysis, units
from queensbench.reporting.analysis import Duel
from queensbench.reporting.estimates import FEWEST_SAMPLES, MARGIN, NOISY, Estimate
from queensbench.reporting.report.blocks import Block, Bullets, Heading, Tabular, Text
from queensbench.reporting.study import Study
from queensbench.reporting.tables import Table
from queensbench.reporting.units import significant

MOST_SENTENCES = 5  # of one sort; the tables hold them all


def _interval(estimate: Estimate) -> str:
    return f"{significant(estimate.low)} to {significant(estimate.high)}"


def _conclusion(duel: Duel) -> str:
    if duel.ratio is None:
        return "too few samples"
    if duel.ratio.is_clearly_above_one or duel.ratio.is_clearly_below_one:
        return "slower" if duel.ratio.is_clearly_above_one else "faster"
    return "no clear difference"


def _sentence(duel: Duel) -> str:
    solver, baseline, where, ratio = duel
    if ratio is None:
        return f"On {where}, there are too few samples to rank {solver} and {baseline}."
    if ratio.is_clearly_below_one:
        inverse = Estimate(1 / ratio.value, 1 / ratio.high, 1 / ratio.low)
        return _sentence(Duel(baseline, solver, where, inverse))
    figures = f"{significant(ratio.value)} times as long (95% interval {_interval(ratio)})"
    if ratio.is_clearly_above_one:
        return f"On {where}, {baseline} is faster than {solver}, which takes {figures}."
    return (
        f"On {where}, the samples do not separate {baseline} from {solver}, which takes {figures}."
    )


def findings(study: Study) -> Iterator[Block]:
    duels = analysis.duels_on(study, study.sizes)
    if study.others:
        across = analysis.duels_across if len(study.others) > 1 else analysis.duels_on
        duels += across(study, study.others)
    duels.sort(key=lambda duel: duel.ratio.value if duel.ratio else float("inf"))
    growths, overtakings = list(analysis.growths(study)), list(analysis.overtakings(study))
    if not (duels or growths):
        return

    yield Heading("Findings")
    yield from _warnings(study)
    sentences = [_sentence(duel) for duel in duels[:MOST_SENTENCES]]
    sentences += [
        f"{winner} overtakes {loser}: it is slower at n={behind} and faster at n={ahead}."
        for winner, loser, behind, ahead in overtakings[:MOST_SENTENCES]
    ]
    if len(study.sizes) > 1 and duels and not overtakings:
        sentences.append("The samples show no solver overtaking another at these sizes.")
    if sentences:
        yield Bullets([("", sentence) for sentence in sentences])
    if duels:
        yield _speed_table(duels)
    if growths:
        yield _growth_table(growths)
    if len(overtakings) > MOST_SENTENCES:
        passed = defaultdict(list)
        for winner, loser, behind, ahead in overtakings:
            passed[winner].append([winner, loser, str(behind), str(ahead)])
        rows = [row for group in passed.values() for row in group]
        table = Table(["solver", "overtakes", "slower at n", "faster at n"], rows, (0, 1))
        yield Tabular("overtaking", "Where one solver overtakes another.", [table])


def _warnings(study: Study) -> Iterator[Block]:
    repeat = study.results.settings.repeat
    if repeat < FEWEST_SAMPLES:
        yield Text(
            f"Too few samples: with {repeat} for each run, no solver can be called faster on any "
            f"one board. Use --repeat {FEWEST_SAMPLES} or more.",
            "warning",
        )
    if noisy := analysis.noisy_runs(study):
        names = units.listed([f"{run.solver} on {run.problem}" for run in noisy], 4)
        yield Text(
            f"Noisy samples: the spread is over ±{NOISY:.0%} for {names}. More repeats, or a "
            "quieter machine, would narrow it.",
            "warning",
        )


def _speed_table(duels: list[Duel]) -> Tabular:
    rows = [
        [
            duel.solver,
            duel.baseline,
            duel.where,
            significant(duel.ratio.value) if duel.ratio else "",
            _interval(duel.ratio) if duel.ratio else "",
            _conclusion(duel),
        ]
        for duel in duels
    ]
    headers = ["solver", "against", "on", "time ratio", "95% interval", "conclusion"]
    caption = (
        "Ratios of geometric mean times, on what both solvers settled. A difference is claimed "
        f"only if the whole interval is more than {MARGIN - 1:.0%} from 1."
    )
    return Tabular("speed", caption, [Table(headers, rows, (0, 1, 2, 5))])


def _growth_table(growths: list[analysis.Growth]) -> Tabular:
    def rate(estimate: Estimate | None, is_power: bool) -> list[str]:
        if estimate is None:
            return ["", ""]
        value = f"n^{estimate.value:.2f}" if is_power else f"×{estimate.value:.2f}"
        return [value, f"{estimate.low:.2f} to {estimate.high:.2f}"]

    rows = [
        [g.solver, f"{g.first} to {g.last}", *rate(g.time, g.is_power), *rate(g.nodes, g.is_power)]
        for g in growths
    ]
    columns = 6 if any(growth.nodes for growth in growths) else 4
    headers = ["solver", "fitted on n", "time", "95% interval", "nodes", "95% interval"]
    caption = "Growth of the median from one n to the next, fitted on the largest sizes."
    if any(growth.is_power for growth in growths):
        caption += " Where sizes span a wide range, the fit is a power of n instead."
    return Tabular("growth", caption, [Table(headers[:columns], [row[:columns] for row in rows])])
