"""How one score moved between two comparable cells."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from posbench.report.model import Cell
from posbench.stats.counts import Counts
from posbench.stats.paired import paired_test

_TAGS_SHOWN = 3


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


def measure_change(old: Cell, new: Cell, metric: str) -> Change | None:
    """None if either cell has no score for the metric."""
    before, after = _counts(old, metric), _counts(new, metric)
    if before is None or after is None or before.value is None or after.value is None:
        return None
    paired = paired_test(after, before)
    return Change(
        base=before.value,
        head=after.value,
        difference=paired.difference,
        low=paired.low,
        high=paired.high,
        p=paired.p,
        test=paired.test,
        unit="split" if after.resampled else new.unit,
        moved=_moved(old, before.runs, new, after.runs),
    )


def _counts(cell: Cell, metric: str) -> Counts | None:
    if stored := cell.counts.get(metric):
        return Counts(np.array(stored.correct), np.array(stored.total), cell.test_to_train)
    return None


def _moved(old: Cell, old_runs: int, new: Cell, new_runs: int) -> dict[str, int]:
    before, after = _correct_by_tag(old), _correct_by_tag(new)
    gains = {tag: round(after[tag] / new_runs - before[tag] / old_runs) for tag in before | after}
    largest = sorted(gains, key=lambda tag: (-abs(gains[tag]), tag))[:_TAGS_SHOWN]
    return {tag: gains[tag] for tag in largest if gains[tag]}


def _correct_by_tag(cell: Cell) -> Counter[str]:
    return Counter({tag: row.get(tag, 0) for tag, row in cell.confusion.items()})
