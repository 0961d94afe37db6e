"""Measured figures, with their uncertainty and their targets."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, quantiles, stdev
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)


class Result(NamedTuple):
    text: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        return f"{self.text} [target {self.target}: {'met' if self.met else 'MISSED'}]" if self.target else self.text


class Estimate(NamedTuple):
    value: float
    margin: float  # half the 95% interval

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} (95%: {self.value - self.margin:{spec}} to {self.value + self.margin:{spec}})"


def mean(samples: Sequence[float]) -> Estimate:
    return Estimate(fmean(samples), Z_95 * stdev(samples) / sqrt(len(samples)))


def ratio(above: Sequence[float], below: Sequence[float]) -> Estimate:
    """The ratio of two means of paired samples, with its interval by the delta method."""
    value = fmean(above) / fmean(below)
    residuals = [top - value * bottom for top, bottom in zip(above, below, strict=True)]
    return Estimate(value, mean(residuals).margin / fmean(below))


def percentiles_in_ms(seconds: Sequence[float]) -> tuple[float, float, str]:
    """The median, the 99th percentile, and a phrase that gives them."""
    cuts = quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    phrase = f"median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f} ms, slowest {1000 * max(seconds):.0f} ms"
    return cuts[49], cuts[98], phrase
