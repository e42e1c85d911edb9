"""From sentences to numbered features.

A feature is a property of a word at an offset from the token, so features are found once for each
word type, and a token only points at five groups of them.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, repeat
from pathlib import Path
from typing import Any, Self

import numpy as np

from posbench_taggers.crf.lexicon import read_clusters, tag_dictionary
from posbench_taggers.crf.options import FeatureOptions
from posbench_taggers.crf.ragged import Indices, Ragged, numbered, starts_of
from posbench_taggers.crf.templates import BOUNDARY, NGRAM, Description, describe

Sentences = Sequence[Sequence[str]]

_OFFSETS = ((0,), (-1, 1), (-2, 2))
"""Where each part of a word's description applies."""
_REACH = 2
_NGRAMS_KEPT = 1000
_FILE = "features.json"
MIN_COUNT = [1, 2, 2]


@dataclass(frozen=True)
class Encoding:
    """Token t has the features of the groups `context[t]`. No feature is in two of them."""

    groups: Ragged
    context: Indices
    bounds: Indices
    """The first token of each sentence, and the number of tokens."""
    size: int
    """The number of features that the extractor knows."""

    def matrix(self) -> Any:
        """A SciPy CSR matrix of ones, with a row for each token and a column for each feature."""
        from scipy.sparse import csr_matrix

        starts, items = self.groups
        shape = len(starts) - 1, self.size
        rows = csr_matrix((np.ones(len(items)), items, starts), shape)[self.context.ravel()]
        merged = np.ascontiguousarray(rows.indptr[:: self.context.shape[1]])
        return csr_matrix((rows.data, rows.indices, merged), (len(self.context), self.size))


@dataclass(frozen=True)
class Extractor:
    """Encodes sentences with the features that were seen in training."""

    template: str
    clusters: Mapping[str, str]
    dictionary: Mapping[str, Sequence[str]]
    vocabularies: Sequence[Mapping[str, int]] = ()
    """The number of each known property, for each part of a description."""

    @classmethod
    def fit(cls, options: FeatureOptions, sentences: Sentences) -> tuple[Self, Encoding]:
        """An extractor for these training sentences, and their encoding."""
        coarse = options.dictionary_level == "coarse"
        dictionary = (
            {} if options.dictionary is None else tag_dictionary(options.dictionary, coarse)
        )
        blank = cls(options.features, _clusters(options), dictionary)
        descriptions, types, bounds = blank._describe(sentences)
        frequencies = np.bincount(types, minlength=len(descriptions))
        frequencies[-1] = len(sentences)
        parts = zip(*descriptions, strict=True)
        vocabularies = [
            _vocabulary(part, frequencies, least)
            for part, least in zip(parts, MIN_COUNT, strict=True)
        ]
        extractor = replace(blank, vocabularies=vocabularies)
        return extractor, extractor._encode(descriptions, types, bounds)

    def encode(self, sentences: Sentences) -> Encoding:
        return self._encode(*self._describe(sentences))

    def save(self, folder: Path) -> None:
        state = {"dictionary": self.dictionary, "properties": list(map(list, self.vocabularies))}
        (folder / _FILE).write_text(json.dumps(state, separators=(",", ":")), encoding="ascii")

    @classmethod
    def load(cls, options: FeatureOptions, folder: Path) -> Self:
        state = json.loads((folder / _FILE).read_bytes())
        vocabularies = list(map(numbered, state["properties"]))
        return cls(options.features, _clusters(options), state["dictionary"], vocabularies)

    def _describe(self, sentences: Sentences) -> tuple[list[Description], Indices, Indices]:
        """Each word type's description and the boundary's, each token's type, and the bounds."""
        words = list(chain.from_iterable(sentences))
        numbers = numbered(words)
        types = np.fromiter(map(numbers.__getitem__, words), np.uint32, len(words))
        descriptions = describe(list(numbers), self.template, self.clusters, self.dictionary)
        return [*descriptions, BOUNDARY], types, starts_of(list(map(len, sentences)))

    def _encode(self, descriptions: list[Description], types: Indices, bounds: Indices) -> Encoding:
        padded, places = _padded(types, bounds, boundary=len(descriptions) - 1)
        lengths, items, columns, size = [], [], [], 0
        parts = zip(*descriptions, strict=True)
        for part, vocabulary, offsets in zip(parts, self.vocabularies, _OFFSETS, strict=True):
            counts, numbers = _look_up(part, vocabulary)
            for offset in offsets:
                columns.append(padded[places + offset] + len(columns) * len(descriptions))
                lengths.append(counts)
                items.append(numbers + size)
                size += len(vocabulary)
        groups = Ragged(starts_of(np.concatenate(lengths)), np.concatenate(items))
        return Encoding(groups, np.stack(columns, axis=1), bounds, size)


def _clusters(options: FeatureOptions) -> Mapping[str, str]:
    return read_clusters(options.clusters) if options.clusters else {}


def _padded(types: Indices, bounds: Indices, boundary: int) -> tuple[Indices, Any]:
    """The tokens' types with boundaries around each sentence, and each token's place in that."""
    gaps = _REACH * np.arange(1, len(bounds))
    places = np.arange(len(types)) + np.repeat(gaps, np.diff(bounds))
    padded = np.full(len(types) + _REACH * len(bounds), boundary, np.uint32)
    padded[places] = types
    return padded, places


def _look_up(rows: Sequence[Sequence[str]], vocabulary: Mapping[str, int]) -> tuple[Any, Indices]:
    """How many of each row's properties are known, and their numbers."""
    starts = starts_of(list(map(len, rows)))
    found = map(vocabulary.get, chain.from_iterable(rows), repeat(-1))
    numbers = np.fromiter(found, np.int32, starts[-1])
    known = numbers >= 0
    return np.diff(starts_of(known)[starts]), numbers[known].astype(np.uint32)


def _vocabulary(rows: Sequence[Sequence[str]], frequencies: Any, least: int) -> dict[str, int]:
    """The properties worth a weight, the most frequent first."""
    seen = numbered(chain.from_iterable(rows))
    lengths, numbers = _look_up(rows, seen)
    counts = np.bincount(numbers, np.repeat(frequencies, lengths))
    names = list(seen)
    ranked = [
        names[number]
        for number in np.argsort(-counts, kind="stable")[: np.sum(counts >= least)].tolist()
    ]
    ngrams = np.array([name.startswith(NGRAM) for name in ranked], bool)
    return numbered(compress(ranked, (~ngrams | (np.cumsum(ngrams) <= _NGRAMS_KEPT)).tolist()))
