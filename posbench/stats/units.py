"""The pieces of a test set that are treated as independent of each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from posbench.core.corpus import Sentence

FEWEST_DOCUMENTS = 8
BLOCKS = 50


@dataclass(frozen=True, eq=False)
class Units:
    index: NDArray[np.int64]
    """Each sentence's unit, numbered from 0 in order of first appearance."""
    count: int
    name: Literal["document", "block", "sentence"]


def assign_units(sentences: Sequence[Sentence]) -> Units:
    """Documents if enough are marked, else contiguous blocks, else single sentences."""
    documents = [sentence.document for sentence in sentences]
    if len(set(documents) - {None}) >= FEWEST_DOCUMENTS:
        return _by_document(documents)
    positions = np.arange(len(documents), dtype=np.int64)
    if len(documents) <= BLOCKS:
        return Units(positions, len(documents), "sentence")
    return Units(positions * BLOCKS // len(documents), BLOCKS, "block")


def _by_document(documents: Sequence[str | None]) -> Units:
    numbers: dict[str | int, int] = {}
    index: list[int] = []
    for stretch, (document, sentences) in enumerate(groupby(documents)):
        # A stretch of unmarked sentences between marked ones is a document of its own.
        number = numbers.setdefault(stretch if document is None else document, len(numbers))
        index.extend(number for _ in sentences)
    return Units(np.array(index, dtype=np.int64), len(numbers), "document")
