"""Rows of unequal length in two flat arrays."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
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


def split(items: list[Item], starts: Indices) -> list[list[Item]]:
    return [items[first:last] for first, last in pairwise(starts.tolist())]


def numbered(keys: Iterable[Item]) -> dict[Item, int]:
    """Each distinct key's number, in order of first appearance."""
    return {key: number for number, key in enumerate(dict.fromkeys(keys))}
