"""Words and tags as numbers."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")
Ints = NDArray[np.int32]
Mask = NDArray[np.bool_]


class Numbering(defaultdict[Item, int]):
    """Gives each item the next number when it is first looked up."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def encode(self, rows: Iterable[Iterable[Item]]) -> Ints:
        return np.fromiter(map(self.__getitem__, chain.from_iterable(rows)), np.int32)


def enumerated(items: Iterable[Item]) -> tuple[list[Item], NDArray[np.intp]]:
    """The distinct items in order of first appearance, and each item's place among them."""
    numbering = Numbering[Item]()
    places = np.fromiter(map(numbering.__getitem__, items), np.intp)
    return list(numbering), places
