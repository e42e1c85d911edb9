"""Corpora and training vocabularies as arrays of numbers, each worked out once."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

import numpy as np

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.numbering import Ints, Numbering
from posbench.core.tagset import Tagset
from posbench.experiments.base import Selection


@dataclass(frozen=True, eq=False)
class Tokens:
    """Sentences laid end to end."""

    words: Ints
    tags: Ints
    lengths: Ints


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What a training set says about each word, by the word's number."""

    tags: Ints
    ambiguity: Ints
    """How many tags the word has there, so 0 if it is unknown."""
    most_frequent: Ints


class Encoder:
    def __init__(self) -> None:
        self.words, self.labels = Numbering[str](), Numbering[str]()
        self.unlabelled = self.labels[UNLABELLED]
        self._by_lower_case: dict[str, list[int]] = {}
        self._lowered = 0
        self._whole = cache(self._encode)
        self.lexicon = cache(self._count)

    def tokens(self, selection: Selection) -> Tokens:
        whole = self._whole(selection.corpus)
        if selection.indices is None:
            return whole
        chosen = np.asarray(selection.indices, dtype=np.intp)
        lengths = whole.lengths[chosen]
        shifts = np.cumsum(whole.lengths)[chosen] - np.cumsum(lengths)
        positions = np.repeat(shifts, lengths) + np.arange(lengths.sum())
        return Tokens(whole.words[positions], whole.tags[positions], lengths)

    def relabel(self, tags: Ints, convert: Callable[[str], str]) -> Ints:
        """The tags with each label converted."""
        labels, table = list(self.labels), np.zeros(len(self.labels), np.int32)
        for number in np.flatnonzero(np.bincount(tags)):
            table[number] = self.labels[convert(labels[number])]
        return table[tags]

    def respell(self, tags: Ints, words: Ints, tagset: Tagset) -> Ints:
        """`Tagset.normalise_tags`, on arrays."""
        respelt = self.relabel(tags, tagset.normalise_tag)
        for word in tagset.word_tags:
            on_word = np.isin(words, self.by_lower_case().get(word, []))
            spell = partial(_spell_on, tagset, word)
            respelt[on_word] = self.relabel(tags[on_word], spell)
        return respelt

    def by_lower_case(self) -> dict[str, list[int]]:
        """The numbers of the words so far."""
        for word, number in islice(self.words.items(), self._lowered, None):
            self._by_lower_case.setdefault(word.lower(), []).append(number)
        self._lowered = len(self.words)
        return self._by_lower_case

    def _encode(self, corpus: Corpus) -> Tokens:
        return Tokens(
            self.words.encode(sentence.words for sentence in corpus),
            self.labels.encode(sentence.tags for sentence in corpus),
            np.fromiter((len(sentence.words) for sentence in corpus), np.int32),
        )

    def _count(self, train: Sequence[Selection]) -> Lexicon:
        parts = [self.tokens(selection) for selection in train]
        words = np.concatenate([part.words for part in parts]).astype(np.int64)
        tags = np.concatenate([part.tags for part in parts])
        pairs = (words * len(self.labels) + tags)[tags != self.unlabelled]
        pairs, first, counts = np.unique(pairs, return_index=True, return_counts=True)
        pair_words, pair_tags = np.divmod(pairs, len(self.labels))
        # One more than there are words, for any that is numbered later.
        size = len(self.words) + 1
        # Here and below, a tie goes to the tag that came first.
        in_order = Counter(pair_tags[np.argsort(first)].tolist())
        most_frequent = np.full(size, max(in_order, key=in_order.__getitem__, default=0), np.int32)
        best_first = np.lexsort((first, -counts, pair_words))
        _, leaders = np.unique(pair_words[best_first], return_index=True)
        most_frequent[pair_words[best_first[leaders]]] = pair_tags[best_first[leaders]]
        ambiguity = np.bincount(pair_words, minlength=size).astype(np.int32)
        return Lexicon(np.unique(pair_tags).astype(np.int32), ambiguity, most_frequent)


def _spell_on(tagset: Tagset, word: str, tag: str) -> str:
    return tagset.normalise_tags([word], [tag])[0]
