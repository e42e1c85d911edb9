"""Finding test text in training data, whatever the two corpora are called and however marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby, pairwise

from posbench.experiments.base import Selection
from posbench.experiments.copies import (
    SENTENCES_IN_A_PASSAGE,
    by_document,
    origins,
    sentence_ends,
    sentence_keys,
)

# Single sentences recur in unrelated documents. Sentences in the same order do not, and nor
# does nearly all of a long document, or a fair share of a whole test set, in any order.
_PAIRS_IN_A_DOCUMENT = 2
_LONG_SENTENCE = 8
_LONG_SENTENCES_IN_A_DOCUMENT = 15
_NEARLY_ALL = 0.9
_SHARE_OF_A_TEST_SET, _SENTENCES_OF_A_TEST_SET = 0.2, 3
# A newspaper prints the same short notice on many days, and a stray one is only counted.
_NOTICE_SENTENCES = 5
_NOTICES_SHARE = 0.02


@dataclass(frozen=True)
class _Text:
    sentences: frozenset[int]
    pairs: frozenset[tuple[int, int]]
    """Neighbours in the file, or within a document."""
    ends: frozenset[int]


class Overlaps:
    def __init__(self) -> None:
        self._keys, self._origins = cache(sentence_keys), cache(origins)
        self._ends, self._text = cache(sentence_ends), cache(self._read_text)
        self._has_documents = cache(self._has_same_documents)
        self._found = cache(self._find)

    def shared_sentences(self, train: Sequence[Selection], test: Selection) -> int:
        """How many test sentences also occur in the training data."""
        keys, seen = self._keys(test.corpus), [self._text(part).sentences for part in train]
        tested = [keys[position] for position in test.positions]
        shared = frozenset[int]().union(*(sentences.intersection(tested) for sentences in seen))
        return sum(key in shared for key in tested)

    def has_same_text(self, train: Sequence[Selection], test: Selection) -> bool:
        """Whether the test data is too much in the training corpora, each alone or together."""
        if any(self._has_documents(part, test) for part in train):
            return True
        others = (part for part in train if part.corpus is not test.corpus)
        found = frozenset[int]().union(*(self._found(part, test) for part in others))
        if not found:
            return False
        # Each distinct sentence counts once, so that a corpus full of "lol" passes.
        sizes = self._sizes(test)
        is_much = sum(map(sizes.__getitem__, found)) >= _SHARE_OF_A_TEST_SET * sum(sizes.values())
        return is_much and len(found) >= min(_SENTENCES_OF_A_TEST_SET, len(sizes))

    def _find(self, train: Selection, test: Selection) -> set[int]:
        keys, ends, text = self._keys(test.corpus), self._ends(test.corpus), self._text(train)
        return {
            keys[at]
            for at in test.positions
            if keys[at] in text.sentences or not text.ends.isdisjoint(ends[at])
        }

    def _sizes(self, test: Selection) -> dict[int, int]:
        keys, sentences = self._keys(test.corpus), test.corpus.sentences
        return {keys[at]: len(sentences[at].words) for at in test.positions}

    def _has_same_documents(self, train: Selection, test: Selection) -> bool:
        if train.corpus is test.corpus:
            origin = self._origins(test.corpus).__getitem__
            return not set(map(origin, test.positions)).isdisjoint(map(origin, train.positions))
        keys, text = self._keys(test.corpus), self._text(train)
        if text.sentences.isdisjoint(keys):
            return False
        sizes, documents = self._sizes(test), self._documents(test)
        copied = [len(each) for each in documents if _is_copied(each, sizes, text)]
        return (
            max(copied, default=0) > _NOTICE_SENTENCES
            or sum(copied) >= _NOTICES_SHARE * len(test.positions)
            or _has_a_passage([keys[at] for at in test.positions], text)
        )

    def _documents(self, selection: Selection) -> list[list[int]]:
        keys, documents = (
            self._keys(selection.corpus),
            by_document(selection.corpus, selection.positions),
        )
        return [[keys[at] for at in document] for document in documents]

    def _read_text(self, selection: Selection) -> _Text:
        keys = list(map(self._keys(selection.corpus).__getitem__, selection.positions))
        pairs = chain.from_iterable(map(pairwise, [keys, *self._documents(selection)]))
        ends = map(self._ends(selection.corpus).__getitem__, selection.positions)
        return _Text(frozenset(keys), frozenset(pairs), frozenset(chain.from_iterable(ends)))


def _has_a_passage(keys: Sequence[int], train: _Text) -> bool:
    runs = groupby(pairwise(keys), train.pairs.__contains__)
    return any(is_found and len(set(run)) >= SENTENCES_IN_A_PASSAGE for is_found, run in runs)


def _is_copied(document: Sequence[int], sizes: dict[int, int], train: _Text) -> bool:
    pairs = set(pairwise(document))
    if len(train.pairs & pairs) >= max(_PAIRS_IN_A_DOCUMENT, len(pairs) / 2):
        return True
    long = {key for key in document if sizes[key] >= _LONG_SENTENCE}
    enough = max(_LONG_SENTENCES_IN_A_DOCUMENT, _NEARLY_ALL * len(long))
    return len(long & train.sentences) >= enough or _has_a_passage(document, train)
