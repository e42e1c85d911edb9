"""Corpora and training vocabularies as arrays of numbers, each worked out once."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from posbench.core.corpus import Corpus
from posbench.core.layer import NO_TOKEN
from posbench.core.numbering import Ints, Numbering
from posbench.core.tagset import Tagset
from posbench.experiments.base import Selection

Found = TypeVar("Found")


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What a training set says about each word, by the word's number."""

    tags: Ints
    ambiguity: Ints
    """How many tags the word has there, so 0 if it is unknown."""
    most_frequent: Ints


class Encoder:
    """Numbers the words and tags of one report. `tagsets` are those whose tags it may name."""

    def __init__(self, tagsets: Iterable[Tagset] = ()) -> None:
        self.words, self.labels = Numbering[str](), Numbering[str]()
        self.tagsets = list(tagsets)
        self.nothing = self.labels[NO_TOKEN]
        """Stands for a gold token's missing label, and for a predicted token that is missing."""
        self._by_lower_case: dict[str, list[int]] = {}
        self._lowered = 0
        self._found: dict[tuple[object, ...], Any] = {}
        self.lexicon = cache(self._count)

    def once(self, work: Callable[..., Found], *arguments: object) -> Found:
        """The result of the work, which is kept as long as the encoder is."""
        if (key := (work, *arguments)) not in self._found:
            self._found[key] = work(*arguments)
        found: Found = self._found[key]
        return found

    def tokens(self, selection: Selection) -> tuple[Ints, Ints]:
        """The words and the gold tags, laid end to end."""
        words, tags = self.once(self._encode, selection.corpus)
        if selection.indices is None:
            return words, tags
        positions = selection.corpus.token_positions(selection.indices)
        return words[positions], tags[positions]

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

    def _encode(self, corpus: Corpus) -> tuple[Ints, Ints]:
        tags = self.labels.encode(sentence.tags for sentence in corpus)
        tags[tags == self.labels[corpus.no_label]] = self.nothing
        return self.words.encode(sentence.words for sentence in corpus), tags

    def _count(self, train: Sequence[Selection]) -> Lexicon:
        words, tags = map(np.concatenate, zip(*map(self.tokens, train), strict=True))
        pairs = (words.astype(np.int64) * len(self.labels) + tags)[tags != self.nothing]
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


def count_pairs(gold: Ints, predicted: Ints, labels: Sequence[str]) -> dict[tuple[str, str], int]:
    """Tokens by their gold and predicted label."""
    pairs, counts = np.unique(gold.astype(np.int64) * len(labels) + predicted, return_counts=True)
    found = zip(pairs.tolist(), counts.tolist(), strict=True)
    return {(labels[pair // len(labels)], labels[pair % len(labels)]): n for pair, n in found}


def _spell_on(tagset: Tagset, word: str, tag: str) -> str:
    return tagset.normalise_tags([word], [tag])[0]
