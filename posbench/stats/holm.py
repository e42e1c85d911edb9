"""Holm's (1979) step-down adjustment for a family of tests."""

from collections.abc import Iterable


def holm(p_values: Iterable[float]) -> list[float]:
    """The adjusted p-values, in the order given."""
    ascending = sorted(enumerate(p_values), key=lambda pair: pair[1])
    adjusted = [1.0] * len(ascending)
    highest = 0.0
    for rank, (position, p) in enumerate(ascending):
        highest = max(highest, p * (len(ascending) - rank))
        adjusted[position] = min(highest, 1.0)
    return adjusted
