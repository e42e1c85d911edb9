"""What a tagger made of some sentences, in a form that is compact to cache and quick to count."""

from collections.abc import Sequence
from dataclasses import dataclass

from posbench.core.numbering import Ints
from posbench.core.tagger import Change

NO_TAG = ""
"""Stands for the tag of a gold token that the tagger cut up differently."""


@dataclass(frozen=True)
class Cost:
    train_seconds: float | None
    load_seconds: float
    tag_seconds: float
    contended: bool
    run: str | None
    """The run that measured all of it, or None if several did."""
    loading: str
    """Names the one loading of the model, which all the predictions made after it share."""
    peak_memory_mb: float | None = None


@dataclass(frozen=True, eq=False)
class Prediction:
    labels: Sequence[str]
    numbers: Ints
    """For each token of each sentence in turn, the position of its tag in `labels`."""
    trace: Sequence[Change] = ()
    objections: int | None = None
    cost: Cost | None = None
    tokens: Ints | None = None
    """Where the tagger cut the text differently, its own number of tokens in each sentence."""
