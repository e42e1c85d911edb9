"""The 95% interval of one score."""

import math

from posbench.stats.counts import Counts
from posbench.stats.spread import NO_VARIANCE, Spread, spread_of_score


def interval(counts: Counts) -> tuple[float, float] | None:
    """Wilson's interval at the effective sample size. None with nothing to score.

    That size is the number of independent tokens that would give the variance seen between
    units and runs. Unlike a symmetric interval, this one keeps a width at 0% and 100%.
    """
    value = counts.value
    if value is None:
        return None
    spread = spread_of_score(counts)
    if spread is None:
        return 0.0, 1.0
    return wilson(value, spread, float(counts.total.max(axis=0).sum()))


def wilson(value: float, spread: Spread, size: float) -> tuple[float, float]:
    """The effective sample size is at most `size`."""
    if spread.variance > NO_VARIANCE:
        size = min(size, value * (1 - value) / spread.variance)
    if not size:
        return 0.0, 1.0
    pull = spread.quantile**2 / size
    centre = (value + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    # Rounding must not leave the value outside its interval, or the interval outside 0 to 1.
    return max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach))
