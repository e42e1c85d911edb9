"""The pieces of a test set that are treated as independent of each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

import numpy as np

from posbench.core.corpus import Sentence
from posbench.stats.counts import Integers

# Seven equal documents are too few: one that goes the other way can hide any difference.
TOO_FEW_DOCUMENTS = 7
BLOCKS = 50


@dataclass(frozen=True, eq=False)
class Units:
    index: Integers
    """Each sentence's unit, numbered from 0 in order of first appearance."""
    count: int
    name: Literal["document", "block", "sentence"]


def assign_units(sentences: Sequence[Sentence]) -> Units:
    """Documents if they give enough evidence, else contiguous blocks, else single sentences."""
    documents = number_documents(sentences)
    tokens = np.bincount(documents, [len(sentence.words) for sentence in sentences])
    if _effective_number(tokens.tolist()) > TOO_FEW_DOCUMENTS:
        return Units(documents, len(tokens), "document")
    if len(sentences) <= BLOCKS:
        return Units(np.arange(len(sentences), dtype=np.int64), len(sentences), "sentence")
    return _blocks(documents)


def number_documents(sentences: Sequence[Sentence]) -> Integers:
    """Each sentence's document, numbered from 0 in order of first appearance."""
    numbers: dict[str | int, int] = {}
    index: list[int] = []
    for stretch, (document, run) in enumerate(groupby(each.document for each in sentences)):
        # A stretch of unmarked sentences between marked ones is a document of its own.
        number = numbers.setdefault(stretch if document is None else document, len(numbers))
        index.extend(number for _ in run)
    return np.array(index, dtype=np.int64)


def _effective_number(sizes: Sequence[float]) -> float:
    """How many documents of equal size would give as much evidence as these (Kish 1965)."""
    squares = sum(size * size for size in sizes)
    return sum(sizes) ** 2 / squares if squares else 0.0


def _blocks(documents: Integers) -> Units:
    """Even stretches of sentences. A document that could fit in one is not cut."""
    even = np.arange(len(documents), dtype=np.int64) * BLOCKS // len(documents)
    _, starts, lengths = np.unique(documents, return_index=True, return_counts=True)
    fits = lengths * BLOCKS <= len(documents)
    blocks = np.where(fits[documents], even[starts][documents], even)
    used, index = np.unique(blocks, return_inverse=True)
    return Units(index, len(used), "block")
