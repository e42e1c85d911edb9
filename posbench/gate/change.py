"""How a score moved between comparable cells."""

from dataclasses import dataclass

from posbench.stats.counts import Counts
from posbench.stats.paired import paired_test


@dataclass(frozen=True)
class Change:
    base: float
    head: float
    difference: float
    """Head minus base, from -1 to 1. `low` and `high` bound its 95% interval."""
    low: float
    high: float
    p: float
    test: str
    unit: str
    moved: dict[str, int]
    """The gold tags that moved most, with the change in their correct tokens per run."""

    @property
    def drop(self) -> float:
        """In points, rounded so that a float's last bit cannot take it past a threshold."""
        return round(-100 * self.difference, 10)


def measure_change(before: Counts, after: Counts, unit: str, moved: dict[str, int]) -> Change:
    """Both must have something to score."""
    paired = paired_test(after, before)
    return Change(
        base=int(before.correct.sum()) / int(before.total.sum()),
        head=int(after.correct.sum()) / int(after.total.sum()),
        difference=paired.difference,
        low=paired.low,
        high=paired.high,
        p=paired.p,
        test=paired.test,
        unit="split" if after.resampled else unit,
        moved=moved,
    )
