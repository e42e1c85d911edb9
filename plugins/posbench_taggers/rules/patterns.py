"""What a pattern compiles to. Nodes compare by identity, so a shared one is matched once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, eq=False, kw_only=True)
class Test:
    """A condition on one token."""

    reads_tags: bool = False
    depth: int = 0


@dataclass(frozen=True)
class Choices:
    """Spellings, each given in full or by how it starts or ends."""

    exact: frozenset[str] = frozenset()
    starts: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()

    def __contains__(self, text: str) -> bool:
        return text in self.exact or text.startswith(self.starts) or text.endswith(self.ends)


Field = Literal["word", "tag", "can", "usually", "stem"]


@dataclass(frozen=True, eq=False)
class Has(Test):
    field: Field
    choices: Choices


@dataclass(frozen=True, eq=False)
class Shape(Test):
    fits: Callable[[str], bool]


@dataclass(frozen=True, eq=False)
class Listed(Test):
    """Each token of an occurrence of an entry, which may be several words long."""

    entries: frozenset[tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class BuiltIn(Test):
    name: Literal["any", "edge", "unknown", "concept", "name"]


@dataclass(frozen=True, eq=False)
class Not(Test):
    part: Test


@dataclass(frozen=True, eq=False)
class AllOf(Test):
    parts: tuple[Test, ...]


@dataclass(frozen=True, eq=False)
class AnyOf(Test):
    parts: tuple[Test, ...]


@dataclass(frozen=True, eq=False)
class Phrase:
    """Any one of several sequences of tokens."""

    alternatives: tuple[tuple["Element", ...], ...]
    reads_tags: bool
    depth: int
    steps: int
    """The work of matching it once, with the phrases inside it written out."""


@dataclass(frozen=True)
class Element:
    item: Test | Phrase
    least: int = 1
    most: int | None = 1


@dataclass(frozen=True, eq=False)
class InContext(Test):
    left: tuple[Element, ...]
    target: Test
    right: tuple[Element, ...]


ANY = BuiltIn("any")
BUILT_INS: dict[str, Test | Phrase] = {
    "Any": ANY,
    "Start": BuiltIn("edge"),
    "End": BuiltIn("edge"),
    "Unknown": BuiltIn("unknown"),
    "Concept": BuiltIn("concept"),
    "KnownName": BuiltIn("name"),
}


def fold(word: str) -> str:
    """The form in which words are compared."""
    return word.lower().replace("’", "'")


def entries(texts: Iterable[str]) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(fold(text).split()) for text in texts) - {()}
