"""What a rendered report is made of. All text here is plain: each format escapes and lays it out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

Tone = Literal["", "better", "worse", "quiet"]


class Entry(NamedTuple):
    """One cell of a table."""

    text: str
    detail: str = ""
    """An interval or the like, set smaller where the format can."""
    mark: str = ""
    best: bool = False
    tone: Tone = ""
    value: float | None = None
    """What a heat map shades it by."""


@dataclass(frozen=True)
class Table:
    kind: ClassVar[str] = "table"
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    labels: int = 1
    """How many leading columns hold words. The rest hold figures."""
    note: str = ""


@dataclass(frozen=True)
class Statement:
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


@dataclass(frozen=True)
class Statements:
    kind: ClassVar[str] = "statements"
    title: str
    items: Sequence[Statement]
    role: Literal["answer", "warning", "note"] = "note"


def entries(*texts: object) -> list[Entry]:
    return [Entry(str(text)) for text in texts]


def table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[Entry]], labels: int, note: str = ""
) -> list[Table]:
    """A table without its empty columns, in a list that is empty if there is no row."""
    rows = list(rows)
    kept = [index for index in range(len(header)) if any(row[index].text for row in rows)]
    if not kept:
        return []
    header = [header[index] for index in kept]
    rows = [[row[index] for index in kept] for row in rows]
    return [Table(title, header, rows, sum(index < labels for index in kept), note)]
