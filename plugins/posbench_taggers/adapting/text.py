"""Words and tags in the forms that other programs can take."""

import re
import string
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import quote

Sentences = Sequence[Sequence[str]]

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")
_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_SAFE_IN_TAGS = "".join(mark for mark in string.punctuation if mark not in "%</")


def unbroken(words: Sequence[str]) -> list[str]:
    """The words with `_` for whatever a program would split or drop: blanks, spaces, controls."""
    if all(words) and not _BREAKS.search("".join(words)):
        return list(words)
    return [_BREAKS.sub("_", word) or "_" for word in words]


def penn_quoted(words: Sequence[str]) -> list[str]:
    """The words with each double quote spelt as an opening or a closing one."""
    spelt = list(words)
    quotes = [position for position, word in enumerate(words) if word == '"']
    # An odd quote at the very end closes what an earlier sentence opened.
    starts_inside = len(quotes) % 2 == 1 and quotes[-1] == len(words) - 1
    for number, position in enumerate(quotes, start=starts_inside):
        spelt[position] = "''" if number % 2 else "``"
    return spelt


def penn_escaped(words: Sequence[str]) -> list[str]:
    """The words with brackets and double quotes spelt as in the Penn Treebank."""
    return [_BRACKETS.get(word, word) for word in penn_quoted(words)]


def escape_tag(tag: str) -> str:
    """A tag that no library takes for a blank, a separator or padding. `unquote` undoes it."""
    return "%4F" if tag == "O" else quote(tag, safe=_SAFE_IN_TAGS).replace("_", "%5F")


def skipping_empty(
    tag: Callable[[Sentences], Iterable[list[str]]], sentences: Sentences
) -> list[list[str]]:
    """`tag` on the sentences that have words, and no tags for the rest."""
    with_words = [words for words in sentences if words]
    rows = iter(tag(with_words) if with_words else ())
    return [next(rows) if words else [] for words in sentences]
