"""Figures for each tag, derived from a cell's confusion matrix."""

from collections import Counter
from typing import Any

from posbench.report.records import Cell, Report, TagScore

BLANK = "(blank)"


def is_placeholder(tag: str) -> bool:
    """Whether a label of a confusion matrix stands for something that it does not name."""
    return len(tag) > 2 and tag.startswith("(") and tag.endswith(")")


def tag_scores(cell: Cell) -> list[TagScore]:
    """A row for each tag that is gold or predicted somewhere, the commonest gold tag first."""
    gold: Counter[str] = Counter()
    predicted: Counter[str] = Counter()
    for tag, row in cell.confusion.items():
        gold[tag] = sum(row.values())
        predicted.update(row)
    return [
        TagScore.of(tag, gold[tag], predicted[tag], cell.confusion.get(tag, {}).get(tag, 0))
        for tag in sorted(gold + predicted, key=lambda tag: (-gold[tag], tag))
    ]


def per_tag_records(report: Report, features: bool = False) -> list[dict[str, Any]]:
    """Every cell's tag scores, or those of its features, as dictionaries for a data frame."""
    return [
        {**cell.setting._asdict(), "tagger": cell.tagger, "level": cell.level, **dict(score)}
        for cell in report.cells
        for score in (cell.features if features else tag_scores(cell))
    ]
