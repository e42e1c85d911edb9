"""A score as counts per run and unit: the input of every interval and test."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Counts:
    """Arrays of shape [runs, units]. Runs are seeds, or random splits if `test_to_train` is set.

    A unit outside a split's test set has a total of 0 in that run.
    """

    correct: Integers
    total: Integers
    test_to_train: float | None = None

    @property
    def value(self) -> float | None:
        """Correct over total, both summed over runs and units. None with nothing to score."""
        total = int(self.total.sum())
        return int(self.correct.sum()) / total if total else None

    @property
    def runs(self) -> int:
        return len(self.total)

    @property
    def resampled(self) -> bool:
        """Whether the runs are several random splits."""
        return self.test_to_train is not None and self.runs > 1
