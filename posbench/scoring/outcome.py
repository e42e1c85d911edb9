"""The contract of a metric."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from posbench.core.numbering import Ints, Mask


@dataclass(frozen=True, eq=False)
class Outcome:
    """A tagger's tags beside the gold ones. Arrays have one entry per labelled token."""

    labels: Sequence[str]
    gold: Ints
    predicted: Ints
    """`gold` and `predicted` are positions in `labels`, in the spelling that is scored."""
    correct: Mask
    relaxed: Mask
    """Correct, or wrong in a way that a relaxation forgives."""
    coarse: Mask | None
    """In the right coarse class. None if the test corpus has no classes."""
    known: Mask | None
    """The word is in the experiment's training data. None if there is none."""
    aligned: Mask
    """The tagger had a token with the same boundaries."""
    sentence: Ints
    """The number of each token's sentence, from 0."""
    predicted_tokens: NDArray[Any]
    """The tagger's own number of tokens in each sentence."""
    lengths: Ints
    labelled: Mask
    shown: Ints
    """These three cover unlabelled tokens too: the length of each sentence, whether each token
    has a gold label, and its predicted one."""
    word_class: Ints | None
    ambiguity: Ints | None
    """How many tags the word has in the training data."""
    blank: int
    unseen: int
    floor: int | None
    """Tokens with no predicted tag, with a gold tag that the training data lacks, and that a
    look-up of the most frequent tag gets right."""
    features: Counter[tuple[str, str]]
    """Tokens by a feature's name, and by `gold`, `predicted` or `correct`."""
    notes: Mapping[str, Sequence[Sequence[Any]]]
    """The tagger's `trace` and `objections`, if it gave any."""
    would_be_right: Callable[[Sequence[Sequence[int]], Sequence[str]], Mask] | None
    """With notes: from (sentence, token) pairs and a tag for each, to whether it would be right."""

    def per_sentence(self, tokens: Mask | None = None) -> NDArray[np.int64]:
        """How many of these tokens, or of all, each sentence has."""
        sentence = self.sentence if tokens is None else self.sentence[tokens]
        return np.bincount(sentence, minlength=len(self.predicted_tokens))

    def number(self, tag: str) -> int:
        """The tag's position in `labels`, or -1."""
        return self.labels.index(tag) if tag in self.labels else -1


class Tally(NamedTuple):
    """A metric's value is the sum of `correct` over the sum of `total`."""

    correct: NDArray[Any]
    total: NDArray[Any]


@dataclass(frozen=True)
class Metric:
    count: Callable[..., Tally | None]
    """From an `Outcome`, and a tag if it takes one, to a `Tally`, or None if it does not apply."""
    per: Literal["token", "sentence"] = "sentence"
    """What the tally has one entry for. A tally of tokens holds booleans."""
    takes_tag: bool = False
    """Users name it with a tag, as in `recall:VBN`."""
