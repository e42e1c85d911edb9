"""The keys of a pack file."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from posbench import Options

ANY_WORD = "Any"


def one_or_many(given: Any) -> Any:
    return [given] if isinstance(given, str | Path) else given


def _words_or_list(given: Any) -> Any:
    return given.split() if isinstance(given, str) else given


def _always_or_by_case(given: Any) -> Any:
    return {ANY_WORD: given} if isinstance(given, str) else given


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(one_or_many)]
SomeTexts = Annotated[Texts, Field(min_length=1)]
Words = Annotated[tuple[Text, ...], BeforeValidator(_words_or_list)]
Cases = Annotated[dict[str, Text], BeforeValidator(_always_or_by_case)]


class GrammarEntry(Options):
    name: Text
    reason: Text
    match: SomeTexts
    unless: Texts = ()
    examples: SomeTexts
    assume: dict[str, Words] = Field(default_factory=dict)
    """The tags that words can take in the examples."""


class CorrectionEntry(GrammarEntry):
    kind: Literal["grammar", "convention"] = "grammar"
    then: Annotated[Cases, Field(min_length=1)]


class BeforeEntry(GrammarEntry):
    kind: Literal["grammar", "convention"] = "grammar"
    then: Cases = Field(default_factory=dict)
    respell: Literal["lower", "capitalised", "unstretched"] | None = None
    read_as: Cases = Field(default_factory=dict)


class PackFile(Options):
    description: str = ""
    tagset: Text | None = None
    tuned_on: Texts = ()
    needs: Texts = ()
    """Bundled packs that run before this one."""
    lexicon: dict[str, Words] = Field(default_factory=dict)
    concepts: Texts = ()
    names: Texts = ()
    words: dict[str, Words] = Field(default_factory=dict)
    shapes: dict[str, Text] = Field(default_factory=dict)
    define: dict[str, SomeTexts] = Field(default_factory=dict)
    before: tuple[BeforeEntry, ...] = ()
    corrections: tuple[CorrectionEntry, ...] = ()
    grammar: tuple[GrammarEntry, ...] = ()
