"""What a rendered report is made of. Its text is plain: each format escapes and lays it out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple

from posbench.summary.marks import explained
from posbench.summary.wording import sentences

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
    heat: Literal["", "scores", "errors"] = ""
    """What its entries' values are, if it is also a heat map."""
    summary: int = 0
    """How many leading rows sum up the rest."""

    @property
    def has_marks(self) -> bool:
        return any(entry.mark for row in self.rows for entry in row)

    def shades(self) -> list[list[float | None]]:
        """Each entry's value on a scale from 0 to 1."""
        values = [entry.value for row in self.rows for entry in row if entry.value is not None]
        low = min(values, default=0) if self.heat == "scores" else 0
        span = max(values, default=0) - low or 1
        return [
            [None if entry.value is None else (entry.value - low) / span for entry in row]
            for row in self.rows
        ]


@dataclass(frozen=True)
class Statement:
    subject: str
    text: str
    headline: str = ""
    """Words that go before the text, with emphasis."""

    def __str__(self) -> str:
        return f"{self.subject}: {sentences(self.headline, self.text)}"


@dataclass(frozen=True)
class Statements:
    kind: ClassVar[str] = "statements"
    title: str
    items: Sequence[Statement]
    role: Literal["answer", "warning", "note"] = "note"


class Interval(NamedTuple):
    label: str
    entry: Entry
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Forest:
    """Differences with their intervals, in points, on a panel for each test set."""

    kind: ClassVar[str] = "forest"
    title: str
    panels: Mapping[str, Sequence[Interval]]
    note: str


class Point(NamedTuple):
    x: float
    y: float
    interval: tuple[float, float] | None = None


class Series(NamedTuple):
    label: str
    colour: int
    """The tagger's place in its experiment, so that it looks the same in every plot."""
    shape: Literal["curve", "points", "ring", "dashes"]
    points: Sequence[Point]


@dataclass(frozen=True)
class Plot:
    kind: ClassVar[str] = "plot"
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    note: str = ""


@dataclass(frozen=True)
class Ranks:
    """A critical-difference diagram."""

    kind: ClassVar[str] = "ranks"
    title: str
    taggers: Sequence[tuple[str, float]]
    """Each label with its mean rank, the best first."""
    bars: Sequence[tuple[float, float]]
    """The lowest and highest rank of each group that cannot be told apart."""
    note: str


@dataclass(frozen=True)
class Section:
    kind: ClassVar[str] = "section"
    title: str
    blocks: Sequence["Block"]
    folded: bool = False
    """Detail that a page shows only when asked."""
    proviso: str = ""
    """What a table or figure must say when it is taken out of the report."""


Block = Table | Statements | Forest | Plot | Ranks | Section


def section(title: str, blocks: Iterable[Block], folded: bool = False) -> list[Section]:
    """A section, in a list that is empty if there is nothing to put in it."""
    blocks = list(blocks)
    return [Section(title, blocks, folded)] if blocks else []


def heat_maps(tables: Iterable[Table], heat: Literal["scores", "errors"] = "scores") -> list[Table]:
    return [replace(table, heat=heat) for table in tables]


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
    marks = {mark for row in rows for entry in row for mark in entry.mark if f"{mark}:" not in note}
    note = sentences(note, explained(marks))
    return [Table(title, header, rows, sum(index < labels for index in kept), note)]
