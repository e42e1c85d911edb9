"""Sentences as examples write them: `a/DT walk/VB>NN`, `the/DT <is/VBZ>`, `u>you`."""

import re
from typing import NamedTuple

from posbench.helpers import UNLABELLED

_MARKED = re.compile(r"<(.[^/]*+/.+)>")
_CHANGED = re.compile(r"(.+)>([^>/]+)")
_TAGGED = re.compile(r"(.+)/([^/]+)")


class Token(NamedTuple):
    word: str
    tag: str = UNLABELLED
    becomes: str | None = None
    objected: bool = False

    def __str__(self) -> str:
        text = self.word if self.tag == UNLABELLED else f"{self.word}/{self.tag}"
        if self.objected:
            return f"<{text}>"
        return f"{text}>{self.becomes}" if self.becomes else text


def read_tokens(text: str, *, tagged: bool = True) -> tuple[Token, ...]:
    return tuple(_read_token(piece, tagged) for piece in text.split())


def _read_token(text: str, tagged: bool) -> Token:
    becomes = None
    if marked := tagged and _MARKED.fullmatch(text):
        text = marked[1]
    elif changed := _CHANGED.fullmatch(text):
        text, becomes = changed.groups()
    parts = tagged and _TAGGED.fullmatch(text)
    word, tag = parts.groups() if parts else (text, UNLABELLED)
    return Token(word, tag, becomes, bool(marked))
