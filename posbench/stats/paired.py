"""Two taggers on the same test units: their difference, its 95% interval and a p-value."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import bdtr

from posbench.stats.bootstrap import bootstrap_p
from posbench.stats.counts import Counts
from posbench.stats.permutation import permutation_p
from posbench.stats.spread import NO_VARIANCE, Spread, spread_of_difference


@dataclass(frozen=True)
class Paired:
    difference: float
    low: float
    high: float
    p: float
    test: str
    """`permutation`, `bootstrap`, `mcnemar`, `cluster-t`, `seeds-t` or `corrected-t`."""


def paired_test(
    a: Counts,
    b: Counts,
    method: Literal["permutation", "bootstrap"] = "permutation",
    seed: int = 0,
) -> Paired:
    """The two-sided test of a's value minus b's. Both must have something to score.

    Counts that `method` cannot test get the t-test that fits them, which `Paired.test` names.
    """
    difference, spread = estimate(a, b)
    test: str = method
    if a.resampled:
        test = "corrected-t"
    elif _varies_by_seed(a) or _varies_by_seed(b):
        test = "seeds-t"
    elif method == "permutation" and not np.array_equal(a.total[0], b.total[0]):
        test = "cluster-t"

    if difference == 0 or spread is None:
        p = 1.0
    elif test == "permutation":
        p = permutation_p(np.subtract(a.correct[0], b.correct[0], dtype=np.int64))
    elif test == "bootstrap":
        p = bootstrap_p(a, b, seed)
    else:
        p = spread.p_value(difference)
    return Paired(difference, *bounds(difference, spread), p, test)


def mcnemar(a: Counts, b: Counts, only_a: int, only_b: int) -> Paired:
    """McNemar's exact test on the tokens that one tagger alone got right.

    Only the p-value takes tokens as independent: the interval respects the units.
    """
    difference, spread = estimate(a, b)
    p = 1.0 if only_a == only_b else 2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5))
    return Paired(difference, *bounds(difference, spread), min(p, 1.0), "mcnemar")


def estimate(a: Counts, b: Counts) -> tuple[float, Spread | None]:
    value_a, value_b = a.value, b.value
    if value_a is None or value_b is None:
        raise ValueError("a paired test needs something to score on both sides")
    difference, spread = value_a - value_b, spread_of_difference(a, b)
    if spread is not None and spread.variance < NO_VARIANCE:
        # A few units can agree exactly by chance. Take the variance of flipping their signs.
        spread = Spread(difference**2 / (spread.freedom + 1), spread.freedom)
    return difference, spread


def bounds(difference: float, spread: Spread | None) -> tuple[float, float]:
    reach = spread.quantile * math.sqrt(spread.variance) if spread else math.inf
    return max(-1.0, difference - reach), min(1.0, difference + reach)


def _varies_by_seed(counts: Counts) -> bool:
    return counts.runs > 1 and any(np.ptp(x, axis=0).any() for x in (counts.correct, counts.total))
