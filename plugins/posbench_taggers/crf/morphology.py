"""Features for languages with many word forms, from the training data's own vocabulary.

A training word must look as an unknown one will. So only a frequent word shows its own classes,
and a rare one shows those of another word.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os.path import commonprefix

import numpy as np

from posbench_taggers.crf.templates import Property, affixes, lengths_of, ngrams

Lexicon = Mapping[str, Sequence[str]]
"""Lower-cased words in sorted order, each with its usual class and, if it is frequent, all."""

_FREQUENT = 5
_SHORTEST_STEM, _LONG_STEM, _LONG_WORD = 3, 6, 12
_RARE_READING = 0.05


def lexicon_of(words: Iterable[str], classes: Iterable[str]) -> Lexicon:
    seen = defaultdict[str, Counter[str]](Counter)
    for (word, name), count in Counter(zip(words, classes, strict=True)).items():
        seen[word.lower()][name] += count
    lexicon = {}
    for word, counts in sorted(seen.items()):
        total, usual = counts.total(), max(counts, key=counts.__getitem__)
        readings = (name for name, count in counts.items() if count >= _RARE_READING * total)
        lexicon[word] = usual, (" ".join(sorted(readings)) or usual) if total >= _FREQUENT else ""
    return lexicon


def properties(words: Sequence[str], lexicon: Lexicon) -> Iterator[Property]:
    lowered = list(map(str.lower, words))
    classes = [lexicon.get(word, ("", ""))[1] for word in lowered]
    yield Property("classes", classes, reach=2)
    yield from affixes("suffix", lowered, lengths_of(lowered), (-6, -7), reaches={})
    yield from affixes("prefix", lowered, lengths_of(lowered), (4, 5), reaches={})
    owners = np.array([at for at, found in enumerate(classes) if not found], np.intp)
    rare = [lowered[at] for at in owners.tolist()]
    yield Property("length", [str(min(len(word), _LONG_WORD)) for word in rare], owners=owners)
    inner = ngrams(rare, longest=3)
    yield inner._replace(name="inner", owners=owners[inner.owners], limit=5000)
    stems = list(_relatives(rare, lexicon))
    sizes = [f"{name} {min(size, _LONG_STEM)}" for name, size in stems]
    endings = [
        f"{name} {word[size:]}" if name else ""
        for word, (name, size) in zip(rare, stems, strict=True)
    ]
    yield Property("stem", sizes, owners=owners)
    yield Property("stem and ending", endings, owners=owners)


def _relatives(words: Iterable[str], lexicon: Lexicon) -> Iterator[tuple[str, int]]:
    """The class of the other word that starts most like each, and how much they share."""
    order = list(lexicon)
    for word in words:
        at = bisect_left(order, word)
        after = at + (word in lexicon)
        beside = order[max(0, at - 1) : at] + order[after : after + 1]
        found = [(len(commonprefix((word, other))), -len(other), other) for other in beside]  # noqa: RUF071
        size, _, other = max(found, default=(0, 0, ""))
        yield (lexicon[other][0], size) if size >= _SHORTEST_STEM else ("", 0)
