"""What is known about words: the tags that they can take, and the user's own lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from posbench import Sentence
from posbench_taggers.rules.patterns import fold

WordTags = Mapping[str, tuple[str, ...]]
"""A folded word's tags, the most frequent first."""

# Annotators slip too: a tag on under one in this many of a word's uses does not count.
_SLIP = 50
_ENDINGS = ("s", "es", "ed", "ing", "er", "est", "ly")
_STRETCH = re.compile(r"([^\W\d])\1{2,}")


@dataclass(frozen=True)
class Lexicon:
    tags: WordTags = field(default_factory=dict)
    concepts: frozenset[tuple[str, ...]] = frozenset()
    names: frozenset[tuple[str, ...]] = frozenset()

    def joined(self, others: Sequence["Lexicon"]) -> "Lexicon":
        return Lexicon(
            merged(self.tags, *(other.tags for other in others)),
            self.concepts.union(*(other.concepts for other in others)),
            self.names.union(*(other.names for other in others)),
        )

    def stem_tags(self, word: str) -> tuple[str, ...]:
        """The tags of the words that this one could be an English inflection of."""
        if not word.endswith(_ENDINGS):
            return ()
        return tuple(tag for stem in _stems(word) for tag in self.tags.get(stem, ()))

    def unstretched(self, word: str) -> str:
        """`good` for `gooood` and `so` for `sooo`, if those are known."""
        shorter = (_STRETCH.sub(run, word) for run in (r"\1\1", r"\1"))
        return next((spelling for spelling in shorter if fold(spelling) in self.tags), word)


def count_tags(sentences: Iterable[Sentence]) -> WordTags:
    pairs = Counter(pair for words, tags, *_ in sentences for pair in zip(words, tags, strict=True))
    counts: dict[str, Counter[str]] = {}
    for (word, tag), count in pairs.items():
        counts.setdefault(fold(word), Counter())[tag] += count
    return {
        word: tuple(tag for tag, count in tags.most_common() if count * _SLIP >= tags.total())
        for word, tags in counts.items()
    }


def merged(*sources: WordTags) -> WordTags:
    """Each word with its tags from all sources, those of the first in front."""
    tags = dict(sources[0])
    for source in sources[1:]:
        for word, more in source.items():
            tags[word] = tuple(dict.fromkeys(tags.get(word, ()) + more))
    return tags


def _stems(word: str) -> Iterator[str]:
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            yield stem
            if ending[0] in "ei":
                yield stem + "e"
                if stem[-1] == stem[-2]:
                    yield stem[:-1]
            if stem[-1] == "i":
                yield stem[:-1] + "y"
