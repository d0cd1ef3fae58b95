"""Estimates with 95% intervals. docs/reports.md explains the method."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, linear_regression, variance
from typing import NamedTuple

FEWEST_SAMPLES = 3
MARGIN = 1.05  # samples taken back to back understate noise, so smaller gaps are never claimed
NOISY = 0.25  # half the range, as a share of the median

_Z = NormalDist().inv_cdf(0.975)
_SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def is_clearly_above_one(self) -> bool:
        return self.low > MARGIN

    @property
    def is_clearly_below_one(self) -> bool:
        return self.high < 1 / MARGIN


def t_critical(degrees: float) -> float:
    """Student's two-sided 95% point. Degrees are rounded down, which widens the interval."""
    v = max(1, math.floor(degrees + 1e-9))
    if v in _SMALL_T:
        return _SMALL_T[v]
    z = _Z  # the expansion in powers of 1/v is within 0.1% from here on
    return (
        z
        + (z**3 + z) / (4 * v)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * v**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * v**3)
    )


def _from_logs(mean: float, error: float, degrees: float) -> Estimate:
    half = t_critical(degrees) * error
    return Estimate(*(math.exp(min(700, x)) for x in (mean, mean - half, mean + half)))


def time_ratio(times: Sequence[float], baseline: Sequence[float]) -> Estimate | None:
    """The ratio of geometric means, with Welch's interval on the logarithms."""
    if min(len(times), len(baseline)) < FEWEST_SAMPLES or min(*times, *baseline) <= 0:
        return None
    logs = [[math.log(time) for time in group] for group in (times, baseline)]
    errors = [variance(group) / len(group) for group in logs]
    spread = sum(e**2 / (len(group) - 1) for e, group in zip(errors, logs, strict=True))
    degrees = sum(errors) ** 2 / spread if spread else 1
    return _from_logs(fmean(logs[0]) - fmean(logs[1]), math.sqrt(sum(errors)), degrees)


def paired_ratio(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    """The geometric mean of one ratio for each instance."""
    logs = [math.log(time / baseline) for time, baseline in pairs if time > 0 and baseline > 0]
    if len(logs) < FEWEST_SAMPLES:
        return None
    return _from_logs(fmean(logs), math.sqrt(variance(logs) / len(logs)), len(logs) - 1)


def growth(xs: Sequence[float], values: Sequence[float]) -> Estimate | None:
    """The factor by which the values grow when x grows by one: a straight line through logs."""
    if len(set(xs)) < FEWEST_SAMPLES or min(values) <= 0:
        return None
    logs = [math.log(value) for value in values]
    slope, intercept = linear_regression(xs, logs)
    residue = sum((y - slope * x - intercept) ** 2 for x, y in zip(xs, logs, strict=True))
    error = math.sqrt(residue / (len(xs) - 2) / (variance(xs) * (len(xs) - 1)))
    return _from_logs(slope, error, len(xs) - 2)


def success_rate(successes: int, samples: int) -> Estimate:
    """Wilson's score interval, which stays sensible at 0% and 100%."""
    rate, weight = successes / samples, _Z**2 / samples
    centre = (rate + weight / 2) / (1 + weight)
    half = math.sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    return Estimate(rate, min(rate, max(0.0, centre - half)), max(rate, min(1.0, centre + half)))
