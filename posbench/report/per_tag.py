"""Figures for each tag, derived from a cell's confusion matrix."""

from collections import Counter
from typing import Any, NamedTuple

from posbench.report.records import Cell, Report

BLANK = "(blank)"


class TagScore(NamedTuple):
    """Precision or recall is None where it has no token to go by."""

    tag: str
    precision: float | None
    recall: float | None
    f1: float
    gold: int
    predicted: int
    correct: int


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
    scores = []
    for tag in sorted(gold + predicted, key=lambda tag: (-gold[tag], tag)):
        correct = cell.confusion.get(tag, {}).get(tag, 0)
        precision = correct / predicted[tag] if predicted[tag] else None
        recall = correct / gold[tag] if gold[tag] else None
        f1 = 2 * correct / (gold[tag] + predicted[tag])
        scores.append(TagScore(tag, precision, recall, f1, gold[tag], predicted[tag], correct))
    return scores


def per_tag_records(report: Report) -> list[dict[str, Any]]:
    """Every cell's tag scores as flat dictionaries, ready for a data frame."""
    return [
        {**cell.setting._asdict(), "tagger": cell.tagger, "level": cell.level, **score._asdict()}
        for cell in report.cells
        for score in tag_scores(cell)
    ]
