"""The macro-average, in which each corpus weighs the same and is a stratum of its own."""

from collections.abc import Sequence
from statistics import fmean

from posbench.stats.counts import Counts
from posbench.stats.intervals import wilson
from posbench.stats.paired import Paired, bounds, estimate
from posbench.stats.spread import Spread, spread_of_score, spread_of_seeds

# A corpus of one unit shows no variance, so it is given the most that a share can have.
_UNKNOWN = Spread(0.25, 1)


def macro_average(corpora: Sequence[Counts]) -> tuple[float, float, float]:
    """The mean of the corpora's scores, and its 95% interval for more text from each of them."""
    mean = fmean(counts.value or 0 for counts in corpora)
    spread = _of_mean([spread_of_score(_one_run(counts)) or _UNKNOWN for counts in corpora])
    size = len(corpora) ** 2 / sum(1 / int(counts.total.max(axis=0).sum()) for counts in corpora)
    return mean, *wilson(mean, spread + spread_of_seeds(corpora), size)


def stratified_test(a: Sequence[Counts], b: Sequence[Counts]) -> Paired:
    """The two-sided t-test of a's macro-average minus b's, paired by unit within each corpus."""
    each = [estimate(_one_run(one), _one_run(other)) for one, other in zip(a, b, strict=True)]
    difference = fmean(gap for gap, _ in each)
    spread = _of_mean([own or Spread(gap**2, 1) for gap, own in each]) + spread_of_seeds(a, b)
    p = spread.p_value(difference) if difference else 1.0
    return Paired(difference, *bounds(difference, spread), p, "stratified-t")


def _one_run(counts: Counts) -> Counts:
    """Seeds are summed here, since one seed's luck may be the same on every corpus."""
    if counts.resampled:
        return counts
    return Counts(counts.correct.sum(0, keepdims=True), counts.total.sum(0, keepdims=True))


def _of_mean(spreads: Sequence[Spread]) -> Spread:
    total = sum(spreads[1:], spreads[0])
    return Spread(total.variance / len(spreads) ** 2, total.freedom)
