"""What the taggers notice about words.

Each property is found for a whole list of word types at once, by loops that run in C.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from operator import add, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posbench.helpers import enumerated

_NO_KIND = "a"
"""No shape has this letter, so it can stand between shapes."""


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
    yield from _flags(*word_shapes(words))
    yield ngrams(lowered, longest=4)._replace(limit=1000)


def rich(words: Sequence[str]) -> Iterator[Property]:
    lowered = list(map(str.lower, words))
    shapes, places = word_shapes(words)
    lengths = lengths_of(lowered)
    yield Property("word", words)
    yield Property("lower", lowered, reach=2)
    yield Property("shape", shapes, reach=1, places=places)
    yield _several("shape pair", list(map(_pairs, shapes)), places)
    yield Property("shape start", (outline[:2] for outline in shapes), places=places)
    yield Property("shape end", (outline[-2:] for outline in shapes), places=places)
    yield from affixes("suffix", lowered, lengths, (-1, -2, -3, -4, -5), reaches={-3: 1})
    yield from affixes("prefix", lowered, lengths, (1, 2, 3), reaches={})


TEMPLATES = {"rich": rich, "paper": paper}


def cluster_properties(words: Sequence[str], clusters: Mapping[str, str]) -> Iterator[Property]:
    """Prefixes of the bit path, which are ever finer word classes."""
    paths = [clusters.get(word) or clusters.get(word.lower(), "") for word in words]
    yield Property("cluster", paths, reach=1)
    sizes = (*range(2, 11), 12)
    yield from affixes("cluster", paths, lengths_of(paths) - 1, sizes, reaches={4: 1, 6: 2, 8: 1})


def dictionary_properties(
    words: Sequence[str], dictionary: Mapping[str, Sequence[str]]
) -> Iterator[Property]:
    entries = [dictionary.get(word.lower(), ()) for word in words]
    yield Property("first tag", (entry[0] if entry else "" for entry in entries), reach=2)
    yield Property("all tags", map(" ".join, map(sorted, entries)), reach=1)
    yield _several("any tag", entries, np.arange(len(words)))


def word_shapes(words: Sequence[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct shapes, such as `Xx-9` for `Covid-19`, and each word's place among them."""
    codes, ends = _code_points(" ".join(words) + " "), np.cumsum(lengths_of(words) + 1) - 1
    table = np.bincount(codes)
    used = np.flatnonzero(table)
    table[used] = [ord(_kind(chr(code))) for code in used.tolist()]
    kinds = table[codes]
    kinds[ends] = ord(_NO_KIND)
    starts_run = np.diff(kinds, prepend=-1) != 0
    starts_run[ends] = True
    runs = kinds[starts_run].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    return enumerated(runs.split(_NO_KIND)[:-1])


def _kind(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "9" if character.isdigit() else character


def _flags(shapes: Sequence[str], places: NDArray[np.intp]) -> Iterator[Property]:
    for name, pattern in (("capital", "X"), ("digit", "9"), ("special", "[^Xx9]")):
        marked = np.fromiter(map(bool, map(re.compile(pattern).search, shapes)), bool)
        owners = np.flatnonzero(marked[places])
        yield Property(name, repeat("", len(owners)), owners=owners)


def affixes(
    name: str,
    words: Sequence[str],
    room: NDArray[np.intp],
    sizes: Sequence[int],
    reaches: Mapping[int, int],
) -> list[Property]:
    """The start of each word that has `room` for it, or its end for a size below zero.

    Each size is cut from the distinct values of the next, which are far fewer than the words.
    """
    found, values, places = [], words, np.arange(len(words))
    for size in reversed(sizes):
        part = slice(size) if size > 0 else slice(size, None)
        values, merged = enumerated(map(itemgetter(part), values))
        places, owners = merged[places], np.flatnonzero(room >= abs(size))
        reach = reaches.get(size, 0)
        found.append(Property(f"{name}{abs(size)}", values, reach, owners, places[owners]))
    return found[::-1]


def _pairs(outline: str) -> list[str]:
    """Adjacent kinds of character, which relate a rare shape such as `9-9xXx9` to common ones."""
    return list(dict.fromkeys(map(add, f"^{outline}", f"{outline}$"))) if outline[1:] else []


def _several(name: str, rows: Sequence[Sequence[str]], chosen: NDArray[np.intp]) -> Property:
    """Word n has every value of the row `chosen[n]`."""
    lengths = lengths_of(rows)
    owners = np.repeat(np.arange(len(chosen)), lengths[chosen])
    shifts = np.cumsum(lengths)[chosen] - np.cumsum(lengths[chosen])
    return Property(
        name, chain.from_iterable(rows), 0, owners, np.arange(len(owners)) + shifts[owners]
    )


def lengths_of(rows: Sequence[Sequence[str]]) -> NDArray[np.intp]:
    return np.fromiter(map(len, rows), np.intp, len(rows))


def _code_points(text: str) -> NDArray[np.intp]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)


def ngrams(words: Sequence[str], longest: int) -> Property:
    """Runs of two or more characters, with ^ and $ for the ends of the word.

    Equal runs are found by their code points, so that each becomes a string only once.
    """
    text = "".join(map("^{}$".format, words))
    codes = _code_points(text)
    owner = np.repeat(np.arange(len(words)), lengths_of(words) + 2)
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
