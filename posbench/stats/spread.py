"""How far a score, or the difference of two, would move on other text or with other seeds."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from posbench.stats.counts import Counts, Floats

# Residuals that are equal on paper leave a variance of rounding errors, far below this.
NO_VARIANCE = 1e-26
# Any less gains no coverage, and lets a single error make an interval several times as wide.
_LEAST_FREEDOM_BY_OUTLIERS = 4


@dataclass(frozen=True)
class Spread:
    """An estimated variance, and the degrees of freedom of that estimate."""

    variance: float
    freedom: float

    def __add__(self, other: "Spread") -> "Spread":
        """The spread from two independent sources, by Satterthwaite's (1946) approximation."""
        if other.variance < NO_VARIANCE:
            return self
        variance = self.variance + other.variance
        noise = self.variance**2 / self.freedom + other.variance**2 / other.freedom
        return Spread(variance, variance**2 / noise)

    @property
    def quantile(self) -> float:
        """The number of standard errors on each side of a 95% interval."""
        return float(stdtrit(self.freedom, 0.975))

    def p_value(self, difference: float) -> float:
        """The two-sided t-test of `difference` against zero."""
        return 2 * float(stdtr(self.freedom, -abs(difference) / math.sqrt(self.variance)))


def spread_of_score(counts: Counts) -> Spread | None:
    """None if all the counts lie in one unit, which tells nothing about other text."""
    if counts.resampled:
        return _between_runs(_residuals(counts, by="run")[0], counts.test_to_train)
    between_units = _between_units(*_residuals(counts, by="unit"))
    return between_units and between_units + _between_runs(_residuals(counts, by="run")[0])


def spread_of_difference(a: Counts, b: Counts) -> Spread | None:
    """The spread of a's value minus b's, paired by unit and, where they match up, by run."""
    if a.resampled:
        by_split = _residuals(a, by="run")[0] - _residuals(b, by="run")[0]
        return _between_runs(by_split, a.test_to_train)
    (of_a, shares_a), (of_b, shares_b) = _residuals(a, by="unit"), _residuals(b, by="unit")
    if max(shares_a.max(), shares_b.max()) == 1:
        return None
    spread = _between_units(of_a - of_b, (shares_a + shares_b) / 2)
    if spread is None or a.runs == b.runs == 1:
        return spread
    of_a, of_b = _residuals(a, by="run")[0], _residuals(b, by="run")[0]
    if a.runs == b.runs:
        # A tagger that wraps another shares the luck of its seeds, which pairing cancels.
        return spread + _between_runs(of_a - of_b)
    return spread + _between_runs(of_a) + _between_runs(of_b)


def spread_of_seeds(a: Sequence[Counts], b: Sequence[Counts] = ()) -> Spread:
    """What seeds add to a's mean over corpora, less b's. As many seeds are paired one by one."""
    by_runs: dict[int, Floats] = defaultdict(lambda: np.zeros(1))
    for sign, corpora in ((1, a), (-1, b)):
        for counts in corpora:
            if counts.runs > 1 and not counts.resampled:
                pull = sign * _residuals(counts, by="run")[0] / len(corpora)
                by_runs[counts.runs] = by_runs[counts.runs] + pull
    return sum(map(_between_runs, by_runs.values()), Spread(0.0, 1.0))


def _residuals(counts: Counts, by: str) -> tuple[Floats, Floats]:
    """How far each unit or run pulls the score, and its share of the total."""
    axis = 0 if by == "unit" else 1
    correct, total = counts.correct.sum(axis), counts.total.sum(axis)
    size = int(total.sum())
    shares = total / size
    return correct / size - int(correct.sum()) / size * shares, shares


def _between_units(residuals: Floats, shares: Floats) -> Spread | None:
    """The leave-one-unit-out variance (CR3).

    Its degrees of freedom fall as the units' sizes grow uneven (Bell and McCaffrey 2002), and
    when a few outlying units supply most of it (Satterthwaite 1946). Without the second rule,
    intervals on real documents cover as little as 92%.
    """
    if shares.max() == 1:
        return None
    rest = 1 - shares
    parts = (residuals / rest) ** 2
    variance = float(parts.sum())
    leverage = shares * shares / rest
    freedom = 1 / (shares @ shares + leverage.sum() ** 2 - leverage @ leverage)
    if variance > NO_VARIANCE:
        freedom = min(freedom, max(variance**2 / (parts @ parts), _LEAST_FREEDOM_BY_OUTLIERS))
    return Spread(variance, max(float(freedom), 1.0))


def _between_runs(residuals: Floats, test_to_train: float | None = None) -> Spread:
    """The variance of a mean over runs, with Nadeau and Bengio's (2003) term for random splits."""
    runs = len(residuals)
    if runs == 1:
        return Spread(0.0, 1.0)
    of_one_run = float(np.var(residuals * runs, ddof=1))
    return Spread(of_one_run * (1 / runs + (test_to_train or 0.0)), runs - 1)
