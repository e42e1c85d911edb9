"""What the taggers notice about words.

Each property is found for a whole list of word types at once, by loops that run in C.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, compress, groupby, repeat
from operator import add, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.crf.ragged import enumerated


class Property(NamedTuple):
    """Word `owners[n]` has `values[places[n]]`. By default word n has value n."""

    name: str
    values: Iterable[str]
    reach: int = 0
    """How many tokens on each side of the word see it too."""
    owners: NDArray[np.intp] | None = None
    places: NDArray[np.intp] | None = None
    limit: int | None = None
    """How many of the most frequent values are kept."""


def paper(words: Sequence[str]) -> Iterator[Property]:
    """Horsmann and Zesch (2016): five words, 1,000 character n-grams and three flags."""
    lowered = list(map(str.lower, words))
    yield Property("lower", lowered, reach=2)
    yield from _flags(list(map(shape, words)))
    yield _ngrams(lowered, longest=4)._replace(limit=1000)


def rich(words: Sequence[str]) -> Iterator[Property]:
    lowered = list(map(str.lower, words))
    shapes, places = enumerated(map(shape, words))
    lengths = _lengths(lowered)
    yield Property("word", words)
    yield Property("lower", lowered, reach=2)
    yield Property("shape", shapes, reach=1, places=places)
    yield _several("shape pair", list(map(_pairs, shapes)), places)
    yield Property("shape start", (outline[:2] for outline in shapes), places=places)
    yield Property("shape end", (outline[-2:] for outline in shapes), places=places)
    for size, reach in ((1, 0), (2, 0), (3, 1), (4, 0), (5, 0)):
        yield _affix(f"suffix{size}", lowered, lengths >= size, slice(-size, None), reach)
    for size in (1, 2, 3):
        yield _affix(f"prefix{size}", lowered, lengths >= size, slice(size), 0)


TEMPLATES = {"rich": rich, "paper": paper}


def cluster_properties(words: Sequence[str], clusters: Mapping[str, str]) -> Iterator[Property]:
    """Prefixes of the bit path, which are ever finer word classes."""
    paths = [clusters.get(word) or clusters.get(word.lower(), "") for word in words]
    lengths, reaches = _lengths(paths), {4: 1, 6: 2, 8: 1}
    yield Property("cluster", paths, reach=1)
    for size in (*range(2, 11), 12):
        yield _affix(f"cluster{size}", paths, lengths > size, slice(size), reaches.get(size, 0))


def dictionary_properties(
    words: Sequence[str], dictionary: Mapping[str, Sequence[str]]
) -> Iterator[Property]:
    entries = [dictionary.get(word.lower(), ()) for word in words]
    yield Property("first tag", (entry[0] if entry else "" for entry in entries), reach=2)
    yield Property("all tags", map(" ".join, map(sorted, entries)), reach=1)
    yield _several("any tag", entries, np.arange(len(words)))


class _Kinds(dict[int, str]):
    """A `str.translate` table, filled on demand, that keeps all but letters and digits."""

    def __missing__(self, code: int) -> str:
        kind = chr(code)
        if kind.isalpha():
            kind = "X" if kind.isupper() else "x"
        elif kind.isdigit():
            kind = "9"
        self[code] = kind
        return kind


_KINDS = _Kinds()


def shape(word: str) -> str:
    """`Xx-9` for `Covid-19`."""
    return "x" if word.isalpha() and word.islower() else _without_repeats(word.translate(_KINDS))


@lru_cache(maxsize=4096)
def _without_repeats(text: str) -> str:
    return "".join(character for character, _ in groupby(text))


def _flags(shapes: Sequence[str]) -> Iterator[Property]:
    for name, pattern in (("capital", "X"), ("digit", "9"), ("special", "[^Xx9]")):
        marked = set(filter(re.compile(pattern).search, set(shapes)))
        owners = np.flatnonzero(np.fromiter(map(marked.__contains__, shapes), bool))
        yield Property(name, repeat("", len(owners)), owners=owners)


def _affix(
    name: str, words: Sequence[str], long_enough: NDArray[np.bool_], part: slice, reach: int
) -> Property:
    values = map(itemgetter(part), compress(words, long_enough.tolist()))
    return Property(name, values, reach, np.flatnonzero(long_enough))


def _pairs(outline: str) -> list[str]:
    """Adjacent kinds of character, which relate a rare shape such as `9-9xXx9` to common ones."""
    return list(dict.fromkeys(map(add, f"^{outline}", f"{outline}$"))) if outline[1:] else []


def _several(name: str, rows: Sequence[Sequence[str]], chosen: NDArray[np.intp]) -> Property:
    """Word n has every value of the row `chosen[n]`."""
    lengths = _lengths(rows)
    owners = np.repeat(np.arange(len(chosen)), lengths[chosen])
    shifts = np.cumsum(lengths)[chosen] - np.cumsum(lengths[chosen])
    return Property(
        name, chain.from_iterable(rows), 0, owners, np.arange(len(owners)) + shifts[owners]
    )


def _lengths(rows: Sequence[Sequence[str]]) -> NDArray[np.intp]:
    return np.fromiter(map(len, rows), np.intp, len(rows))


def _ngrams(words: Sequence[str], longest: int) -> Property:
    """Runs of two or more characters, with ^ and $ for the ends of the word.

    Equal runs are found by their code points, so that each becomes a string only once.
    """
    text = "".join(map("^{}$".format, words))
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    owner = np.repeat(np.arange(len(words)), _lengths(words) + 2)
    starts, runs = np.arange(len(text)), codes
    values: list[str] = []
    owners, places = [], []
    for size in range(2, longest + 1):
        extends = np.append(owner, -1)[starts + size - 1] == owner[starts]
        starts = starts[extends]
        keys = runs[extends] * (sys.maxunicode + 1) + codes[starts + size - 1]
        distinct, runs = np.unique(keys, return_inverse=True)
        examples = np.empty_like(distinct)
        examples[runs] = starts
        owners.append(owner[starts])
        places.append(runs + len(values))
        values += [text[start : start + size] for start in examples.tolist()]
    return Property("ngram", values, 0, np.concatenate(owners), np.concatenate(places))
