"""A label for each token of a text: how gold tags and a tagger's tags are both held."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posbench.core.numbering import Ints, Mask, Numbering
from posbench.core.tagset import Tagset

Label = str | None
"""None is no label."""

NO_TOKEN = ""
"""Stands for the label of a gold token that the tagger cut up differently."""


@dataclass(frozen=True, eq=False)
class Layer:
    labels: Sequence[Label]
    numbers: Ints
    """For each token of each sentence in turn, the position of its label in `labels`."""
    tagset: Tagset | None = None
    confidence: NDArray[np.float32] | None = None
    """For each token, the tagger's probability that its label is right."""
    notes: Mapping[str, Sequence[Sequence[Any]]] = field(default_factory=dict)
    """What else the tagger said, by kind. A note starts with its sentence and token, from 0."""
    own_tokens: Ints | None = None
    """Where the tagger cut the text differently, its own number of tokens in each sentence."""

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]], no_label: str | None = None) -> "Layer":
        """From each sentence's tags, in which `no_label` is the spelling of a missing one."""
        tags = Numbering[str]()
        numbers = tags.encode(rows)
        return cls([None if tag == no_label else str(tag) for tag in tags], numbers)

    @classmethod
    def joined(cls, parts: Sequence["Layer"]) -> "Layer":
        """The layers of consecutive stretches of a text, as one."""
        labels = Numbering[Label]()
        numbers = np.concatenate([labels.encode([part.labels])[part.numbers] for part in parts])
        sure = [part.confidence for part in parts if part.confidence is not None]
        kinds = dict.fromkeys(kind for part in parts for kind in part.notes)
        return cls(
            list(labels),
            numbers,
            confidence=np.concatenate(sure) if len(sure) == len(parts) else None,
            notes={kind: [n for part in parts for n in part.notes.get(kind, ())] for kind in kinds},
        )

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def tags(self) -> frozenset[str]:
        """The distinct labels in use."""
        used = np.flatnonzero(np.bincount(self.numbers)).tolist()
        return frozenset(filter(None, map(self.labels.__getitem__, used)))

    def where(self, test: Callable[[Label], object]) -> Mask:
        """Whether each token's label passes the test."""
        return np.array([bool(test(label)) for label in self.labels], np.bool_)[self.numbers]

    def relabel(self, convert: Callable[[Label], Label]) -> "Layer":
        return replace(self, labels=list(map(convert, self.labels)))

    def take(self, tokens: NDArray[Any]) -> "Layer":
        """The labels of some tokens, chosen by position or by a mask."""
        confidence = None if self.confidence is None else self.confidence[tokens]
        return Layer(self.labels, self.numbers[tokens], self.tagset, confidence)

    def rows(self, lengths: Iterable[int], no_label: str) -> Iterator[tuple[str, ...]]:
        """The tags of each sentence."""
        tags = iter(np.array([label or no_label for label in self.labels], object)[self.numbers])
        return (tuple(islice(tags, length)) for length in lengths)

    def confidences(self, lengths: Iterable[int]) -> list[list[float]] | None:
        """Those of each sentence."""
        if self.confidence is None:
            return None
        shares = iter(self.confidence.tolist())
        return [list(islice(shares, length)) for length in lengths]
