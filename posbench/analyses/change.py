"""The note with which a tagger says that a rule rewrote a tag."""

from typing import NamedTuple


class Change(NamedTuple):
    sentence: int
    token: int
    rule: str
    before: str
    after: str
    kind: str = "grammar"
    """`grammar`, or `convention` for a rule that only follows a corpus's annotation habits."""
