"""Rows of unequal length in two flat arrays."""

from collections.abc import Iterable, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.uint32]
"""Unsigned, which spares compiled code the check for a negative index."""

Item = TypeVar("Item")


class Ragged(NamedTuple):
    """Row n is `items[starts[n] : starts[n + 1]]`."""

    starts: Indices
    items: Indices


def starts_of(lengths: ArrayLike) -> Indices:
    """Where each row starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths))).astype(np.uint32)


def ragged(rows: Sequence[Sequence[int]]) -> Ragged:
    return Ragged(
        starts_of(list(map(len, rows))), np.fromiter(chain.from_iterable(rows), np.uint32)
    )


def batches(starts: Indices, size: int) -> Iterable[tuple[int, int]]:
    """The first row and the end of each run of rows that has about `size` items."""
    cuts = np.searchsorted(starts, np.arange(size, int(starts[-1]), size)).tolist()
    return pairwise(dict.fromkeys([0, *cuts, len(starts) - 1]))


def split(items: list[Item], starts: Indices) -> list[list[Item]]:
    return [items[first:last] for first, last in pairwise(starts.tolist())]


def numbered(distinct: Iterable[Item]) -> dict[Item, int]:
    return dict(zip(distinct, count()))
