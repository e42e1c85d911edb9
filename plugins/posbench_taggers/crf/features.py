"""From sentences to numbered features.

A feature is a property of a word at an offset from the token. So features are found once for each
word type, and a token only points at five groups of them.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

import posbench
from posbench.helpers import enumerated
from posbench_taggers.crf import cues, morphology, templates
from posbench_taggers.crf.lexicon import read_clusters, tag_dictionary
from posbench_taggers.crf.options import FeatureOptions
from posbench_taggers.crf.ragged import Indices, Ragged, numbered, starts_of
from posbench_taggers.crf.templates import Property

Sentences = Sequence[Sequence[str]]
Integers = NDArray[np.intp]

_REACH = 2
_OFFSETS = range(-_REACH, _REACH + 1)
_FORMAT = 1
"""Of a saved model. A change to the templates needs a new one."""
_FILE = "features.json"


@dataclass(frozen=True)
class Encoding:
    """Token t has the features of the groups `context[t]`."""

    groups: Ragged
    context: Indices
    bounds: Indices
    """The first token of each sentence, and the number of tokens."""
    size: int
    """The number of features that the extractor knows."""

    def extended(self, column: Integers, values: int) -> "Encoding":
        """With one more feature for each token, which `column` picks from `values` new ones."""
        (starts, items), new = self.groups, np.arange(values, dtype=np.uint32)
        groups = Ragged(np.append(starts, new + starts[-1] + 1), np.append(items, new + self.size))
        context = np.column_stack([self.context, (column + len(starts) - 1).astype(np.uint32)])
        return Encoding(groups, context, self.bounds, self.size + values)

    def matrix(self) -> Any:
        """A SciPy CSR matrix with a row for each token and a one for each of its features."""
        from scipy.sparse import csr_matrix

        starts, items = self.groups
        shape = len(starts) - 1, self.size
        rows = csr_matrix((np.ones(len(items)), items, starts), shape)[self.context.ravel()]
        merged = np.ascontiguousarray(rows.indptr[:: self.context.shape[1]])
        return csr_matrix((rows.data, rows.indices, merged), (len(self.context), self.size))


class Vocabulary(NamedTuple):
    """The values of one property, numbered from the most frequent."""

    numbers: Mapping[str, int]
    repeated: int
    """How many were seen more than once. Only those are features of neighbouring tokens."""


class _Text(NamedTuple):
    words: list[str]
    """The distinct words."""
    types: Integers
    """Each token's place in `words`."""
    bounds: Indices


class _Found(NamedTuple):
    """Word `owners[n]` has the value `numbers[n]`, or an unknown one if that is negative."""

    vocabulary: Vocabulary
    reach: int
    owners: Integers
    numbers: Integers


@dataclass(frozen=True)
class Extractor:
    """Encodes sentences with the features that were seen in training."""

    options: FeatureOptions
    clusters: Mapping[str, str]
    dictionary: Mapping[str, Sequence[str]]
    vocabularies: dict[str, Vocabulary]
    lexicon: morphology.Lexicon | None = None

    @classmethod
    def fit(
        cls,
        options: FeatureOptions,
        sentences: Sentences,
        lexicon: morphology.Lexicon | None = None,
    ) -> tuple[Self, Encoding]:
        """An extractor for these training sentences, and their encoding."""
        corpus, coarse = options.dictionary, options.dictionary_level == "coarse"
        dictionary = {} if corpus is None else tag_dictionary(corpus, coarse)
        extractor = cls(options, _clusters(options), dictionary, {}, lexicon)
        text = _text(sentences)
        frequencies = np.bincount(text.types)
        found = {p.name: _learn(p, frequencies) for p in extractor._properties(text.words)}
        extractor.vocabularies.update({name: f.vocabulary for name, f in found.items()})
        return extractor, extractor._encoding(text, list(found.values()))

    def encode(self, sentences: Sentences) -> Encoding:
        text = _text(sentences)
        found = [_look_up(p, self.vocabularies[p.name]) for p in self._properties(text.words)]
        return self._encoding(text, found)

    def save(self, folder: Path) -> None:
        values = {name: (list(v.numbers), v.repeated) for name, v in self.vocabularies.items()}
        saved = {
            "format": _FORMAT,
            "dictionary": self.dictionary,
            "values": values,
            "lexicon": self.lexicon,
        }
        (folder / _FILE).write_text(json.dumps(saved, separators=(",", ":")), encoding="ascii")

    @classmethod
    def load(cls, options: FeatureOptions, folder: Path) -> Self:
        saved = json.loads((folder / _FILE).read_bytes())
        if saved["format"] != _FORMAT:
            raise posbench.InputError(
                "this model is from another version of posbench: train it again"
            )
        vocabularies = {
            name: Vocabulary(numbered(values), repeated)
            for name, (values, repeated) in saved["values"].items()
        }
        return cls(
            options, _clusters(options), saved["dictionary"], vocabularies, saved.get("lexicon")
        )

    def _properties(self, words: Sequence[str]) -> Iterator[Property]:
        yield Property("bias", [""], places=np.zeros(len(words), np.intp))
        yield from templates.TEMPLATES[self.options.features](words)
        if self.lexicon:
            yield from morphology.properties(words, self.lexicon)
        if self.clusters:
            yield from templates.cluster_properties(words, self.clusters)
        if self.dictionary:
            yield from templates.dictionary_properties(words, self.dictionary)

    def _encoding(self, text: _Text, found: Sequence[_Found]) -> Encoding:
        encoding = _window(text, found)
        for column in cues.cue_columns(self.options.cues.values(), *text):
            encoding = encoding.extended(column, cues.VALUES)
        return encoding


def _clusters(options: FeatureOptions) -> Mapping[str, str]:
    return read_clusters(options.clusters) if options.clusters else {}


def _text(sentences: Sentences) -> _Text:
    words, types = enumerated(chain.from_iterable(sentences))
    return _Text(words, types, starts_of(list(map(len, sentences))))


def _occurrences(of: Property, numbers: Integers) -> tuple[Integers, Integers]:
    """The word and the number of each occurrence of a value, given the values' numbers."""
    numbers = numbers if of.places is None else numbers[of.places]
    return np.arange(len(numbers)) if of.owners is None else of.owners, numbers


def _learn(of: Property, frequencies: Integers) -> _Found:
    values, seen = enumerated(of.values)
    owners, seen = _occurrences(of, seen)
    counts = np.bincount(seen, frequencies[owners])
    kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)][: of.limit]
    numbers = np.full(len(values), -1)
    numbers[kept] = np.arange(len(kept))
    repeated = int(np.sum(counts[kept] > 1))
    vocabulary = Vocabulary(numbered(map(values.__getitem__, kept.tolist())), repeated)
    return _Found(vocabulary, of.reach, owners, numbers[seen])


def _look_up(of: Property, vocabulary: Vocabulary) -> _Found:
    numbers = np.fromiter(map(vocabulary.numbers.get, of.values, repeat(-1)), np.intp)
    return _Found(vocabulary, of.reach, *_occurrences(of, numbers))


def _window(text: _Text, found: Sequence[_Found]) -> Encoding:
    """A group for each offset and word type."""
    by_distance = [_seen_from(distance, found, len(text.words)) for distance in range(_REACH + 1)]
    lengths, items, sizes = zip(*(by_distance[abs(offset)] for offset in _OFFSETS), strict=True)
    firsts = starts_of(sizes)
    shifted = np.concatenate(list(map(np.add, items, firsts)))
    groups = Ragged(starts_of(np.concatenate(lengths)), shifted)
    return Encoding(groups, _context(text), text.bounds, int(firsts[-1]))


def _seen_from(distance: int, found: Sequence[_Found], words: int) -> tuple[Integers, Indices, int]:
    """How many features each word shows at this distance, which ones, and how many exist.

    One more word, with the first feature alone, stands beyond a sentence's ends.
    """
    owners, features, size = [np.array([words])], [np.array([0])], 1
    for vocabulary, reach, owner, numbers in found:
        if distance <= reach:
            available = vocabulary.repeated if distance else len(vocabulary.numbers)
            known = np.flatnonzero((numbers >= 0) & (numbers < available))
            owners.append(owner[known])
            features.append(numbers[known] + size)
            size += available
    owner = np.concatenate(owners)
    # NumPy sorts narrow integers by radix.
    order = np.argsort(owner.astype(np.min_scalar_type(words)), kind="stable")
    return np.bincount(owner), np.concatenate(features)[order].astype(np.uint32), size


def _context(text: _Text) -> Indices:
    """Token by offset: the group of the word that stands there."""
    boundary = len(text.words)
    gaps = _REACH * np.arange(1, len(text.bounds))
    places = np.arange(len(text.types)) + np.repeat(gaps, np.diff(text.bounds))
    padded = np.full(len(text.types) + _REACH * len(text.bounds), boundary, np.uint32)
    padded[places] = text.types
    columns = [(padded + (boundary + 1) * n).take(places + o) for n, o in enumerate(_OFFSETS)]
    return np.stack(columns, axis=1)
