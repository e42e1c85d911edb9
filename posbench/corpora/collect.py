"""From what a reader yields to checked sentences that share their strings."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from posbench.core import limits
from posbench.core.corpus import UNLABELLED, Sentence
from posbench.core.errors import InputError
from posbench.core.features import are_features
from posbench.corpora.readers.base import TOO_LONG
from posbench.corpora.text import BLANKS, TextFile, excerpt, spelt

# No file could hold these in a token, and UTF-8 cannot encode a lone surrogate.
_FORBIDDEN = re.compile("[\0\t\n\r\ud800-\udfff]")

Place = Callable[[str | None], tuple[str | None, str | None]]
"""From the document that a file marks, if any, to the sentence's document and genre."""


class _Memo(dict[Any, str]):
    """Works out each distinct string once, and keeps one copy of the result."""

    def __init__(self, convert: Callable[[Any], str]) -> None:
        self._convert = convert

    def __missing__(self, raw: Any) -> str:
        converted = self[raw] = self._convert(raw)
        return converted


class Collector:
    """Gathers one corpus, from one file or many.

    Where layers are asked for, a token's tags are joined by tabs, so that each set is held once.
    """

    def __init__(self, layers: Sequence[str] = ()) -> None:
        self._layers, self._words = layers, _Memo(_clean_word)
        self._tags = {name: _Memo(partial(self._clean_tag, name)) for name in (*layers, "")}

    @property
    def tags(self) -> set[str]:
        return set(self._tags[""].values())

    def collect(
        self, text: TextFile, read: Iterable[Sentence], place: Place | None = None
    ) -> list[Sentence]:
        memo = _Memo(partial(self._join, text)) if self._layers else self._tags[""]
        word, tag = self._words.__getitem__, memo.__getitem__
        sentences = []
        for words, tags, document, genre, multiwords, written in read:
            if len(words) != len(tags):
                raise text.error(f"there are {len(words)} tokens but {len(tags)} tags")
            if len(words) > limits.SENTENCE_TOKENS:
                raise text.error(TOO_LONG)
            try:
                words, tags = tuple(map(word, words)), tuple(map(tag, tags))
            except InputError as error:
                raise text.error(error.message) from None
            if place:
                document, genre = place(document)
            sentences.append(Sentence(words, tags, document, genre, multiwords, written))
        return sentences

    def _join(self, text: TextFile, raw: str | tuple[str, ...]) -> str:
        cells = zip(text.layers or [""], [raw] if isinstance(raw, str) else raw, strict=True)
        found = {name if name in self._layers else "": cell for name, cell in cells}
        return "\t".join(clean[found.get(name, "")] for name, clean in self._tags.items())

    def _clean_tag(self, layer: str, raw: str) -> str:
        tag = unicodedata.normalize("NFC", raw.strip()) or UNLABELLED
        if " " in tag or _FORBIDDEN.search(tag):
            raise InputError(
                f"{excerpt(tag)}, in the sentence that starts here, cannot be a tag: it has a "
                f"space or a control character inside. Is the right {spelt('column')} being read?"
            )
        # Some treebanks spell out a word's whole morphology in its XPOS.
        is_composite = layer == "xpos" or are_features([tag])
        most = limits.DISTINCT_FEATURE_SETS if is_composite else limits.DISTINCT_TAGS
        if len(self._tags[layer]) >= most and tag != UNLABELLED:
            raise InputError(
                f"more than the limit of {most:,} distinct tags, such as "
                f"{excerpt(tag)}. Was a column of words mistaken for the tags? "
                f"Give the {spelt('column')}"
            )
        return tag


def _clean_word(raw: str) -> str:
    # An accent can be typed in two ways that look the same. CoNLL-U asks for this one.
    word = unicodedata.normalize("NFC", raw.strip(BLANKS))
    if not word:
        raise InputError("the sentence that starts here has an empty token")
    if forbidden := _FORBIDDEN.search(word):
        raise InputError(f"the sentence that starts here has a token with {forbidden[0]!r} in it")
    return word
