"""The `most-frequent` tagger."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from posbench_taggers.baselines.base import PlainDataTagger, Tagged


@dataclass(frozen=True)
class Lookup:
    """Tags by word, then by ending, then by default."""

    words: dict[str, str]
    endings: dict[str, str]
    default: str

    @classmethod
    def learn(cls, sentences: Tagged, endings: bool = False) -> Self:
        tokens = Counter(chain.from_iterable(sentences))
        # Unknown words resemble rare ones, so each word and tag counts once for them.
        by_ending = Counter((_ending(word), tag) for word, tag in tokens if endings)
        [(default, _)] = Counter(tag for _, tag in tokens).most_common(1)
        return cls(_commonest(tokens), _commonest(by_ending), default)

    def tag(self, words: Sequence[str]) -> list[tuple[str, str]]:
        return [
            (word, self.words.get(word) or self.endings.get(_ending(word), self.default))
            for word in words
        ]


class MostFrequent(PlainDataTagger):
    """Each word's most frequent tag. An unknown word gets the tag that most distinct words have."""

    cacheable = True

    def learn(self, sentences: Tagged) -> Any:
        return vars(Lookup.learn(sentences))

    def build(self, learnt: Any) -> Lookup:
        return Lookup(**learnt)


def _ending(word: str) -> str:
    """The last letters of a word that is not capitalised; names have no telling ending."""
    return "A" if word[:1].isupper() else word[-3:].lower()


def _commonest(counts: Counter[tuple[str, str]]) -> dict[str, str]:
    return dict(pair for pair, _ in reversed(counts.most_common()))
