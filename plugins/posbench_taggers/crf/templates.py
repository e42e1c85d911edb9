"""What the taggers notice about a word. It depends on the word alone, so it is memoised."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

Description = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]
"""A word's properties as they count for itself, for its neighbours and for the words two away."""

BOUNDARY: Description = ((), ("boundary",), ("boundary",))
NGRAM = "ngram="

_memoised = lru_cache(maxsize=2**16)
_REPEATS = re.compile(r"(.)\1{2,}")


class _Shapes(dict[int, str]):
    """A `str.translate` table that fills itself."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.isalpha():
            shape = "X" if letter.isupper() else "x"
        else:
            shape = "9" if letter.isdigit() else letter
        self[code] = shape
        return shape


_SHAPES = _Shapes()


@_memoised
def _collapsed(pattern: str) -> str:
    return "".join(character for character, _ in groupby(pattern))


def shape(word: str) -> str:
    """`Xx-9` for `Covid-19`."""
    return _collapsed(word.translate(_SHAPES))


@_memoised
def _flags(outline: str) -> tuple[str, ...]:
    flags = {"capital": "X" in outline, "digit": "9" in outline, "special": outline.strip("Xx9")}
    return tuple(name for name, present in flags.items() if present)


@_memoised
def paper(word: str) -> Description:
    """Horsmann and Zesch (2016): five words, character n-grams and three flags."""
    marked = f"^{word.lower()}$"
    ngrams = [
        NGRAM + marked[start : start + size]
        for size in (2, 3, 4)
        for start in range(len(marked) - size + 1)
    ]
    identity = ("word=" + word.lower(),)
    return ("bias", *identity, *_flags(shape(word)), *dict.fromkeys(ngrams)), identity, identity


@_memoised
def rich(word: str) -> Description:
    lower, outline = word.lower(), shape(word)
    identity, form = "lower=" + lower, "shape=" + outline
    suffixes = ["suffix=" + lower[-size:] for size in range(1, min(len(lower), 5) + 1)]
    prefixes = ["prefix=" + lower[:size] for size in range(1, min(len(lower), 3) + 1)]
    own = ("bias", "word=" + word, identity, form, *_flags(outline), *suffixes, *prefixes)
    return own, (identity, form, *suffixes[1:3]), (identity, form)


TEMPLATES: Mapping[str, Callable[[str], Description]] = {"rich": rich, "paper": paper}


@_memoised
def _cluster(bits: str | None) -> Description:
    if bits is None:
        return ("cluster=none",), (), ()
    prefixes = tuple(f"cluster{size}={bits[:size]}" for size in (4, 6, 8, 10, 12, 16))
    return prefixes, (prefixes[0], prefixes[2], prefixes[5]), (prefixes[1],)


@_memoised
def _entry(*tags: str) -> Description:
    first, ambiguity = "first=" + "".join(tags[:1]), "tags=" + " ".join(sorted(tags))
    return (first, ambiguity, *("tag=" + tag for tag in tags)), (first, ambiguity), (first,)


def _joined(one: Description, other: Description) -> Description:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]


def describe(
    words: Sequence[str],
    template: str,
    clusters: Mapping[str, str],
    dictionary: Mapping[str, Sequence[str]],
) -> list[Description]:
    descriptions = map(TEMPLATES[template], words)
    if clusters:
        paths = (clusters.get(word) or clusters.get(word.lower()) for word in words)
        descriptions = map(_joined, descriptions, map(_cluster, paths))
    if dictionary:
        entries = (_entry(*dictionary.get(word.lower(), ())) for word in words)
        descriptions = map(_joined, descriptions, entries)
    return list(descriptions)
