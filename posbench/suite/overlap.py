"""Finding test text in training data, whatever the two corpora are called."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

from posbench.core.corpus import Corpus
from posbench.experiments.base import Selection

# Greetings and formulas recur in unrelated documents, so single sentences prove nothing.
# Sentences in the same order do, and so does nearly all of a long document in any order.
_PAIRS_IN_A_DOCUMENT = 2
_PAIRS_IN_A_ROW = 20
_LONG_SENTENCE = 8
_LONG_SENTENCES_IN_A_DOCUMENT = 15
_NEARLY_ALL = 0.9
# A newspaper prints the same short notice on many days, and a stray one is only counted.
_NOTICE_SENTENCES = 5
_NOTICES_SHARE = 0.02


@dataclass(frozen=True)
class _Text:
    sentences: frozenset[int]
    pairs: frozenset[tuple[int, int]]


class Overlaps:
    """Compares sentences by their text without spaces, so tokenising is no disguise."""

    def __init__(self) -> None:
        self._keys = cache(self._read_keys)
        self._text = cache(self._read_text)
        self.same_documents = cache(self._same_documents)

    def shared_sentences(self, train: Sequence[Selection], test: Selection) -> int:
        """How many test sentences also occur in the training data."""
        keys, seen = self._keys(test.corpus), [self._text(part).sentences for part in train]
        tested = [keys[position] for position in test.positions]
        shared = frozenset[int]().union(*(sentences.intersection(tested) for sentences in seen))
        return sum(key in shared for key in tested)

    def _same_documents(self, train: Selection, test: Selection) -> int:
        """How many test documents are in the training data. An unmarked corpus is one document."""
        sentences = test.corpus.sentences
        if train.corpus is test.corpus:
            both = set(train.positions).intersection(test.positions)
            return len({sentences[position].document for position in both})
        keys, text = self._keys(test.corpus), self._text(train)
        if text.sentences.isdisjoint(keys):
            return 0
        documents = [
            [(keys[position], len(sentences[position].words)) for position in document]
            for _, document in groupby(test.positions, key=lambda at: sentences[at].document)
        ]
        if keys == self._keys(train.corpus) and train.indices is None:
            return len(documents)
        copied = [len(document) for document in documents if _is_copied(document, text)]
        are_notices = max(copied, default=0) <= _NOTICE_SENTENCES
        return (
            0 if are_notices and sum(copied) < _NOTICES_SHARE * len(test.positions) else len(copied)
        )

    def _read_keys(self, corpus: Corpus) -> list[int]:
        return [hash("".join(sentence.words)) for sentence in corpus]

    def _read_text(self, selection: Selection) -> _Text:
        every_key = self._keys(selection.corpus)
        keys = [every_key[position] for position in selection.positions]
        return _Text(frozenset(keys), frozenset(pairwise(keys)))


def _is_copied(document: Sequence[tuple[int, int]], train: _Text) -> bool:
    pairs = list(pairwise(key for key, _ in document))
    found = train.pairs.intersection(pairs)
    if len(found) >= max(_PAIRS_IN_A_DOCUMENT, len(set(pairs)) / 2):
        return True
    stretches = (set(run) for is_found, run in groupby(pairs, found.__contains__) if is_found)
    if any(len(stretch) >= _PAIRS_IN_A_ROW for stretch in stretches):
        return True
    long = {key for key, length in document if length >= _LONG_SENTENCE}
    return len(long & train.sentences) >= max(
        _LONG_SENTENCES_IN_A_DOCUMENT, _NEARLY_ALL * len(long)
    )
