"""Features for languages with many word forms, from the training data's own vocabulary.

A training word must look as an unknown one will. So only a frequent word shows its own classes,
and a rare one shows those of another word.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.crf.templates import Property, affixes, lengths_of, ngrams

Lexicon = Mapping[str, Sequence[str]]
"""Lower-cased words in sorted order, each with its usual class and, if it is frequent, all."""

_FREQUENT = 5
_SHORTEST_STEM, _LONG_STEM, _LONG_WORD = 3, 6, 12
_COMPARED = 24
_RARE_READING = 0.05


def lexicon_of(words: Iterable[str], classes: Iterable[str]) -> Lexicon:
    seen = defaultdict[str, dict[str, int]](dict)
    for (word, name), count in Counter(zip(words, classes, strict=True)).items():
        counts = seen[word.lower()]
        counts[name] = counts.get(name, 0) + count
    lexicon = {}
    for word, counts in sorted(seen.items()):
        total, usual, readings = sum(counts.values()), max(counts, key=counts.__getitem__), ""
        if total >= _FREQUENT:
            readings = (
                " ".join(sorted(n for n in counts if counts[n] >= _RARE_READING * total)) or usual
            )
        lexicon[word] = usual, readings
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
    stems = _relatives(rare, lexicon)
    sizes = [f"{name} {min(size, _LONG_STEM)}" for name, size in stems]
    endings = [
        f"{name} {word[size:]}" if name else ""
        for word, (name, size) in zip(rare, stems, strict=True)
    ]
    yield Property("stem", sizes, owners=owners)
    yield Property("stem and ending", endings, owners=owners)


def _relatives(words: Sequence[str], lexicon: Lexicon) -> list[tuple[str, int]]:
    """The class of the other word that starts most like each, and how much they share."""
    order = ["", *lexicon, ""]
    places = [bisect_left(order, word, 1, len(order) - 1) for word in words]
    before = [order[at - 1] for at in places]
    after = [order[at + (order[at] == word != "")] for at, word in zip(places, words, strict=True)]
    own = _letters(words)
    shared = (((_letters(each) == own) & (own > 0)).cumprod(1).sum(1) for each in (before, after))
    found = []
    for one, other, size, rival in zip(before, after, *map(np.ndarray.tolist, shared), strict=True):
        if (rival, len(one)) >= (size, len(other)):
            one, size = other, rival
        found.append((lexicon[one][0], size) if size >= _SHORTEST_STEM else ("", 0))
    return found


def _letters(words: Sequence[str]) -> NDArray[np.uint32]:
    return np.array(words, f"U{_COMPARED}").view(np.uint32).reshape(-1, _COMPARED)
